// Reading a command line. A mistake ends the program, with its cause.
#ifndef RP_BOTS_ARGUMENTS_H
#define RP_BOTS_ARGUMENTS_H

#include <getopt.h>
#include <stdint.h>

// The flag of a word that is no option.
enum { RP_BOTS_OPERAND = 1 };

void rp_bots_read_flags(int count, char **arguments, const struct option *flags,
                        void (*take)(void *context, int flag, const char *value), void *context);

_Noreturn void rp_bots_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Returns the text after the number, or NULL if it does not begin with one in the range.
const char *rp_bots_scan_number(const char *text, double least, double most, double *number);

double rp_bots_read_number(const char *flag, const char *text, double least, double most);
uint32_t rp_bots_read_whole(const char *flag, const char *text, uint32_t least, uint32_t most);

#endif
