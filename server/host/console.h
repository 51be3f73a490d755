// Writes lines to a descriptor from a thread of its own, so that a slow disk, a paused terminal or
// a pipe that nobody reads cannot hold up a tick. What finds no room is dropped and counted.
#ifndef RP_HOST_CONSOLE_H
#define RP_HOST_CONSOLE_H

typedef struct rp_console rp_console;

// The line that says how many were dropped. These must outlive the console.
typedef struct {
    const char *before_count;
    const char *after_count;
    const char *ending;
} rp_drop_notice;

// Returns NULL if no thread can start.
rp_console *rp_console_open(int descriptor, rp_drop_notice notice);

// Adds the line break.
void rp_console_print(rp_console *console, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Waits until the line is written, however long it is, unless the reader has stopped.
void rp_console_insist(rp_console *console, const char *line);

// Waits for what is left to be written, but not for a reader who has stopped. Accepts NULL.
void rp_console_close(rp_console *console);

#endif
