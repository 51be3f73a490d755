#include "disk/sheet.h"

#include <iconv.h>
#include <string.h>

rp_file rp_file_recode(rp_arena *arena, rp_file file, const char *from, const char *to) {
    iconv_t converter = iconv_open(to, from);
    char *input = rp_arena_copy(arena, file.bytes, file.size);
    size_t room = 3 * file.size;
    char *start = rp_arena_take(arena, room + 1);
    char *output = start;
    file.bytes = NULL;
    if ((intptr_t)converter != -1) {
        if (iconv(converter, &input, &file.size, &output, &room) != (size_t)-1) {
            file.bytes = (const uint8_t *)start;
        }
        iconv_close(converter);
    }
    file.size = (size_t)(output - start);
    return file;
}

// Without a mark it shows by the zero halves of its separators and line ends. NULL if it is not.
static const char *kind_of_utf16(const rp_file *file) {
    if (file->size >= 2 && (file->bytes[0] ^ file->bytes[1]) == 1 && file->bytes[0] >= 0xfe) {
        return file->bytes[0] == 0xff ? "UTF-16LE" : "UTF-16BE";
    }
    size_t little = 0;
    size_t big = 0;
    for (size_t index = 0; index + 1 < file->size; index += 2) {
        little += file->bytes[index + 1] == 0;
        big += file->bytes[index] == 0;
    }
    if (file->size % 2 != 0 || little == big) {
        return NULL;
    }
    return little > big ? "UTF-16LE" : "UTF-16BE";
}

static bool is_letter(uint8_t byte) {
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

// Much Western text is valid Shift-JIS too, but its accents stand among plain letters.
static bool looks_japanese(const rp_file *file) {
    int64_t lead = 0;
    bool follows_letter = false;
    for (size_t index = 0; index < file->size;) {
        uint8_t byte = file->bytes[index++];
        if (byte < 0x80) {
            follows_letter = is_letter(byte);
            continue;
        }
        index += (byte < 0xa0 || byte >= 0xe0) && index < file->size;
        bool is_kana_or_mark = byte >= 0x81 && byte <= 0x83;
        lead += is_kana_or_mark || !(follows_letter || is_letter(file->bytes[index])) ? 1 : -1;
        follows_letter = false;
    }
    return lead > 0;
}

rp_file rp_sheet_decode(rp_sheet *sheet, const rp_file *file, rp_arena *arena) {
    const char *utf16 = kind_of_utf16(file);
    const char *candidates[] = {utf16 != NULL ? utf16 : "UTF-8",
                                utf16 == NULL && looks_japanese(file) ? "CP932" : NULL,
                                utf16 == NULL ? "CP1252" : NULL};
    for (size_t index = 0; index < RP_COUNT_OF(candidates); index++) {
        sheet->encoding = candidates[index];
        rp_file decoded = sheet->encoding != NULL
                              ? rp_file_recode(arena, *file, sheet->encoding, "UTF-8")
                              : (rp_file){0};
        if (decoded.bytes != NULL) {
            return decoded;
        }
    }
    sheet->encoding = "UTF-8";
    return *file;
}

// Returns the score of the header.
static uint32_t split(rp_sheet *sheet, const rp_file *file, rp_header_score score,
                      rp_folder folder) {
    uint32_t best = 0;
    sheet->first_row = NULL;
    if (!rp_table_read_with(&folder, file, &sheet->separator, &sheet->table)) {
        return 0;
    }
    const rp_value *row = sheet->table.header;
    sheet->first_row = row;
    sheet->table.header = NULL;
    for (uint32_t count = 0; row != NULL && count <= RP_MAX_ROWS_ABOVE_HEADER; count++) {
        if (score(row) > best) {
            best = score(row);
            sheet->table.header = row;
            sheet->first_row = row->next;
        }
        row = row->next;
    }
    return best;
}

// A title may hold any mark, so each is tried. 0 if none finds a header.
static char choose_separator(const rp_file *file, rp_header_score score) {
    char chosen = 0;
    uint32_t best = 0;
    for (const char *separator = ",;\t|"; *separator != '\0'; separator++) {
        rp_report ignored = {0};
        rp_sheet trial = {.separator = *separator};
        uint32_t points =
            split(&trial, file, score, (rp_folder){.arena = &ignored.arena, .report = &ignored});
        if (points > best) {
            best = points;
            chosen = *separator;
        }
        rp_report_release(&ignored);
    }
    return chosen;
}

bool rp_sheet_read(rp_sheet *sheet, const rp_file *file, rp_header_score score, rp_arena *arena,
                   rp_report *report) {
    if (file->size >= 4 && (memcmp(file->bytes, "PK\3\4", 4) == 0 ||
                            memcmp(file->bytes, "\xd0\xcf\x11\xe0", 4) == 0)) {
        rp_report_error(report, rp_file_place(arena, file), "this is a workbook; save it as CSV");
        return false;
    }
    uint32_t earlier_errors = report->error_count;
    rp_file decoded = rp_sheet_decode(sheet, file, arena);
    sheet->text = rp_arena_copy(arena, decoded.bytes, decoded.size);
    sheet->separator = choose_separator(&decoded, score);
    split(sheet, &decoded, score, (rp_folder){.arena = arena, .report = report});
    return report->error_count == earlier_errors;
}
