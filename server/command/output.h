// What the subcommands print. Control characters in users' text never reach the terminal.
#ifndef RP_COMMAND_OUTPUT_H
#define RP_COMMAND_OUTPUT_H

#include "content/names.h"

#include <stdio.h>

// One line, to which the line break is added.
void rp_print_line(FILE *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));

// "riposte: message", on standard error.
void rp_complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Finds a name that the user typed, or complains with the nearest and gives RP_NO_NAME.
uint32_t rp_find_or_complain(const rp_names *names, const char *name, const char *noun);

// Tidies the report, and prints a line for each finding.
void rp_print_findings(FILE *stream, rp_report *report);

// Returns the status to exit with: `status`, unless standard output could not be written.
int rp_finish_output(int status);

#endif
