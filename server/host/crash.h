// Says which session and tick a crash happened in, and then lets it take its course.
#ifndef RP_HOST_CRASH_H
#define RP_HOST_CRASH_H

#include <stdbool.h>
#include <stdint.h>

// For the process, once.
void rp_crash_watch(bool is_json);

// For a thread, so that running out of stack is reported too. The first returns what the second
// takes.
void *rp_crash_enter_thread(void);
void rp_crash_leave_thread(void *stack);

// What this thread is working on from now on. `session` may be NULL, and must last.
void rp_crash_note(const char *session, uint32_t tick);

#endif
