// A transaction's changes, for a person to read.
#include "cutscene/transaction.h"

#include "command/output.h"
#include "disk/sheet.h"

#include <string.h>

enum { MOST_LINES_SHOWN = 40, MOST_LINES_SEARCHED = 200 };

typedef struct {
    rp_paths before;
    rp_paths after;
    FILE *stream;
    uint32_t differing_count;
} comparison;

// Tabs would be printed as escapes, and line ends say nothing.
static rp_paths lines_of(rp_arena *arena, const rp_file *file) {
    rp_paths lines = {0};
    for (const char *at = file != NULL ? (const char *)file->bytes : ""; *at != '\0';) {
        size_t length = strcspn(at, "\n");
        char *line = rp_arena_copy(arena, at, length - (length > 0 && at[length - 1] == '\r'));
        for (char *tab = strchr(line, '\t'); tab != NULL; tab = strchr(tab, '\t')) {
            *tab = ' ';
        }
        *RP_LIST_PUSH(lines) = line;
        at += length + (at[length] != '\0');
    }
    return lines;
}

static bool agree(const comparison *files, uint32_t before, uint32_t after) {
    if (before >= files->before.count || after >= files->after.count) {
        return before == files->before.count && after == files->after.count;
    }
    return strcmp(files->before.items[before], files->after.items[after]) == 0;
}

// Moves on to the nearest pair of lines that agree.
static void find_agreement(const comparison *files, uint32_t *before, uint32_t *after) {
    for (uint32_t distance = 1; distance <= MOST_LINES_SEARCHED; distance++) {
        for (uint32_t removed = 0; removed <= distance; removed++) {
            if (agree(files, *before + removed, *after + distance - removed)) {
                *before += removed;
                *after += distance - removed;
                return;
            }
        }
    }
    *before = files->before.count;
    *after = files->after.count;
}

static void print_lines(comparison *files, char mark, const rp_paths *lines, uint32_t first,
                        uint32_t end) {
    for (uint32_t line = first; line < end; line++) {
        if (files->differing_count++ < MOST_LINES_SHOWN) {
            rp_print_line(files->stream, "%6u %c %s", line + 1, mark, lines->items[line]);
        }
    }
}

static bool is_text(const rp_file *file) {
    return file == NULL || strlen((const char *)file->bytes) == file->size;
}

// A list may be in any encoding of a spreadsheet.
static const rp_file *readable(rp_arena *arena, const rp_file *file) {
    bool is_list = file != NULL &&
                   (rp_file_has_extension(file, ".csv") || rp_file_has_extension(file, ".tsv") ||
                    rp_file_has_extension(file, ".txt"));
    if (!is_list) {
        return file;
    }
    rp_file decoded = rp_sheet_decode(&(rp_sheet){0}, file, arena);
    return rp_arena_copy(arena, &decoded, sizeof decoded);
}

static void print_difference(rp_arena *arena, const rp_file *old, const rp_file *new,
                             FILE *stream) {
    if (!is_text(old) || !is_text(new)) {
        fprintf(stream, "         %zu bytes\n", new->size);
        return;
    }
    comparison files = {lines_of(arena, old), lines_of(arena, new), stream, 0};
    for (uint32_t before = 0, after = 0; before < files.before.count || after < files.after.count;
         before++, after++) {
        if (!agree(&files, before, after)) {
            uint32_t first_removed = before;
            uint32_t first_added = after;
            find_agreement(&files, &before, &after);
            print_lines(&files, '-', &files.before, first_removed, before);
            print_lines(&files, '+', &files.after, first_added, after);
        }
    }
    if (files.differing_count > MOST_LINES_SHOWN) {
        fprintf(stream, "         and %u more lines\n", files.differing_count - MOST_LINES_SHOWN);
    }
    rp_free((void *)files.before.items);
    rp_free((void *)files.after.items);
}

static bool has_moved(const rp_transaction *transaction, const rp_change *change) {
    for (uint32_t index = 0; index < transaction->changes.count; index++) {
        if (transaction->changes.items[index]->moved_from == change) {
            return true;
        }
    }
    return false;
}

// False if another's line tells of it.
static bool print_change(rp_transaction *transaction, const rp_change *change, FILE *stream,
                         bool shows_lines) {
    const rp_change *source = change->moved_from != NULL ? change->moved_from : change;
    if (change->after == NULL && has_moved(transaction, change)) {
        return false;
    }
    const char *path =
        change->path[0] == '/' ? rp_transaction_on_disk(transaction, change->path) : change->path;
    if (change->after == NULL) {
        rp_print_line(stream, "remove %s", path);
        return true;
    }
    if (source != change) {
        rp_print_line(stream, "rename %s -> %s", source->path, path);
    } else {
        rp_print_line(stream, "%s %s", change->stamp != NULL ? "change" : "create", path);
    }
    if (shows_lines && !rp_file_has_same_bytes(source->before, change->after)) {
        rp_arena *arena = &transaction->arena;
        print_difference(arena, readable(arena, source->before), readable(arena, change->after),
                         stream);
    }
    return true;
}

uint32_t rp_transaction_print(rp_transaction *transaction, FILE *stream, bool shows_lines) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < transaction->changes.count; index++) {
        const rp_change *change = transaction->changes.items[index];
        count +=
            rp_change_is_real(change) && print_change(transaction, change, stream, shows_lines);
    }
    return count;
}
