#include "report/markup.h"

#include <string.h>

static void write_escaped(FILE *file, const char *text) {
    for (; *text != '\0'; text++) {
        if (strchr("&<>\"'", *text) != NULL) {
            fprintf(file, "&#%d;", *text);
        } else {
            fputc(*text, file);
        }
    }
}

void rp_markup_write(FILE *file, const char *markup, const char *const *texts) {
    for (; *markup != '\0'; markup++) {
        if (*markup == '$') {
            write_escaped(file, *texts++);
        } else {
            fputc(*markup, file);
        }
    }
}
