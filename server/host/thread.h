// Threads that make or run sessions need more stack than some C libraries give by default.
#ifndef RP_HOST_THREAD_H
#define RP_HOST_THREAD_H

#include <pthread.h>
#include <stdbool.h>

// False if it cannot start.
bool rp_session_thread_start(pthread_t *thread, void *(*run)(void *context), void *context);

#endif
