// A list as a spreadsheet saves it, in any of the usual encodings, perhaps under a title.
#ifndef RP_DISK_SHEET_H
#define RP_DISK_SHEET_H

#include "content/csv.h"

enum { RP_MAX_ROWS_ABOVE_HEADER = 32 };

typedef struct {
    rp_table table;            // its header is NULL if no row looks like one
    const rp_value *first_row; // after any header
    const char *text;          // all of it in UTF-8, with its own line ends and byte order mark
    const char *encoding;      // as iconv names it
    char separator;
} rp_sheet;

// How much a row looks like the header; 0 if not at all. The first of the best is taken.
typedef uint32_t (*rp_header_score)(const rp_value *row);

// False after reporting why it cannot be read.
bool rp_sheet_read(rp_sheet *sheet, const rp_file *file, rp_header_score score, rp_arena *arena,
                   rp_report *report);

// The first step of that: the file in UTF-8. It sets only `encoding`.
rp_file rp_sheet_decode(rp_sheet *sheet, const rp_file *file, rp_arena *arena);

// The bytes in another encoding, followed by a NUL. They are NULL if that cannot be done.
rp_file rp_file_recode(rp_arena *arena, rp_file file, const char *from, const char *to);

#endif
