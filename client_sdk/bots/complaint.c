#include "complaint.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool rp_bots_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("riposte-bots: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

bool rp_bots_check_writable(const char *path) {
    if (path == NULL) {
        return true;
    }
    FILE *file = fopen(path, "a");
    return (file != NULL && fclose(file) == 0) ||
           rp_bots_complain("cannot write %s: %s", path, strerror(errno));
}

void rp_bots_make_printable(char *text) {
    for (char *at = text; *at != '\0'; at++) {
        if (*at < ' ' || *at > '~') {
            *at = '?';
        }
    }
}
