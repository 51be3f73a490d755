// How riposte-bots says that something is wrong.
#ifndef RP_BOTS_COMPLAINT_H
#define RP_BOTS_COMPLAINT_H

#include <stdbool.h>

enum { RP_BOTS_EXIT_USAGE = 2 };

// Writes a line to standard error, and returns false.
bool rp_bots_complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

// So that a long run does not end with nowhere to put its figures. What the file has is kept.
// Accepts NULL.
bool rp_bots_check_writable(const char *path);

// Makes text from a server safe for a terminal.
void rp_bots_make_printable(char *text);

#endif
