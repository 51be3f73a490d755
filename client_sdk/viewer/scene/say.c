#include "scene/say.h"

#include "hud/utf8.h"

#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_BYTES = 4096 };

static void print(FILE *stream, const char *text) {
    fputs("riposte-view: ", stream);
    while (*text != '\0') {
        const char *start = text;
        if (rp_utf8_take_printable(&text) == RP_REPLACEMENT_CHARACTER) {
            fputs(*start == '\n' ? "\n  " : "?", stream);
        } else {
            fwrite(start, 1, (size_t)(text - start), stream);
        }
    }
    fputc('\n', stream);
    fflush(stream);
}

bool rp_say_failure(const char *format, ...) {
    char text[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    print(stderr, text);
    return false;
}

void rp_say_news(const char *text) {
    print(stdout, text);
}
