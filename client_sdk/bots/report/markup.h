// Writing HTML.
#ifndef RP_BOTS_REPORT_MARKUP_H
#define RP_BOTS_REPORT_MARKUP_H

#include <stdio.h>

// Writes the markup, in which each $ stands for the next of the texts. Those are escaped, for an
// element's content or a quoted attribute.
#define RP_MARKUP(file, markup, ...) \
    rp_markup_write(file, markup, (const char *const[]){__VA_ARGS__})

void rp_markup_write(FILE *file, const char *markup, const char *const *texts);

#endif
