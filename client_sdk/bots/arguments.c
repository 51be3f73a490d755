#include "arguments.h"

#include "complaint.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void rp_bots_refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("riposte-bots: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\nTry riposte-bots --help.\n", stderr);
    va_end(arguments);
    exit(RP_BOTS_EXIT_USAGE);
}

const char *rp_bots_scan_number(const char *text, double least, double most, double *number) {
    char *rest = NULL;
    *number = strtod(text, &rest);
    return rest != text && *number >= least && *number <= most ? rest : NULL;
}

static bool is_end(const char *rest) {
    return rest != NULL && *rest == '\0';
}

double rp_bots_read_number(const char *flag, const char *text, double least, double most) {
    double number = 0;
    if (!is_end(rp_bots_scan_number(text, least, most, &number))) {
        rp_bots_refuse("%s takes a number from %.10g to %.10g, not \"%s\"", flag, least, most,
                       text);
    }
    return number;
}

uint32_t rp_bots_read_whole(const char *flag, const char *text, uint32_t least, uint32_t most) {
    double number = 0;
    if (!is_end(rp_bots_scan_number(text, least, most, &number)) || number != floor(number)) {
        rp_bots_refuse("%s takes a whole number from %u to %u, not \"%s\"", flag, least, most,
                       text);
    }
    return (uint32_t)number;
}

void rp_bots_read_flags(int count, char **arguments, const struct option *flags,
                        void (*take)(void *context, int flag, const char *value), void *context) {
    // The leading dash keeps the arguments in order, so the word at fault is the next one.
    for (int next = optind, flag; (flag = getopt_long(count, arguments, "-:h", flags, NULL)) != -1;
         next = optind) {
        if (flag == ':') {
            rp_bots_refuse("%s needs a value", arguments[next]);
        }
        if (flag == '?') {
            rp_bots_refuse("unknown option \"%s\"", arguments[next]);
        }
        take(context, flag, optarg);
    }
    for (int index = optind; index < count; index++) {
        take(context, RP_BOTS_OPERAND, arguments[index]);
    }
}
