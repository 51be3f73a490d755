#include "voice/script.h"

#include "content/build.h"
#include "disk/walk.h"
#include "face/track.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    rp_script script;
    rp_arena *arena;
    rp_report *report;
    const char *folder; // that the lines' names are relative to
    const char *out;
} script_reader;

static bool has_extension(const char *path, const char *const *extensions) {
    while (*extensions != NULL && !rp_file_has_extension(&(rp_file){.path = path}, *extensions)) {
        extensions++;
    }
    return *extensions != NULL;
}

bool rp_is_batch(const char *path) {
    return rp_path_is_folder(path) || has_extension(path, RP_WORDS(".csv", ".tsv", ".txt"));
}

// What follows the last "..", so that no track is written outside the folder that was given.
static const char *downward_part(const char *name) {
    for (const char *up = strstr(name, "../"); up != NULL; up = strstr(name, "../")) {
        name = up + strlen("../");
    }
    return name + strspn(name, "/");
}

static rp_script_line *add_line(script_reader *reader, const char *name) {
    rp_arena *arena = reader->arena;
    const char *path = rp_path_from(arena, reader->folder, name);
    const char *stem =
        reader->out != NULL ? rp_path_join(arena, reader->out, downward_part(name)) : path;
    rp_script_line *line = RP_LIST_PUSH(reader->script.lines);
    *line = (rp_script_line){.name = name,
                             .place = {path, 1, 1},
                             .recording_path = path,
                             .track_path = rp_with_extension(arena, stem, RP_TRACK_EXTENSION)};
    return line;
}

static void read_folder(script_reader *reader) {
    rp_paths paths = {0};
    rp_disk_walk(reader->arena, reader->folder, &paths, reader->report);
    for (uint32_t index = 0; index < paths.count; index++) {
        if (has_extension(paths.items[index], RP_WORDS(".wav", ".ogg", ".flac"))) {
            add_line(reader, paths.items[index]);
        }
    }
    free((void *)paths.items);
}

// NULL if the table has no such column. Unlike rp_table_cell, this tells that from an empty cell.
static const rp_value *cell_or_empty(script_reader *reader, const rp_table *table,
                                     const rp_value *row, const char *heading) {
    uint32_t column = rp_table_column(table, heading);
    if (column == RP_NO_NAME) {
        return NULL;
    }
    const rp_value *cell = rp_table_cell(row, column);
    return cell != NULL ? cell : rp_value_new_text(reader->arena, "", 0, row->place);
}

static bool is_too_wide(rp_table table, const rp_value *row) {
    rp_report report = {0};
    table.report = &report;
    rp_table_check_width(&table, row);
    bool is_too_wide = report.error_count > 0;
    rp_report_release(&report);
    return is_too_wide;
}

static void read_row(script_reader *reader, const rp_table *table, const rp_value *row) {
    const char *file = rp_sheet_file(table, row, reader->arena);
    rp_script_line *line = add_line(reader, file);
    line->place = row->place;
    line->wishes = (rp_line_wishes){
        .text = cell_or_empty(reader, table, row, "text"),
        .language = rp_table_cell(row, rp_table_column(table, "language")),
        .override = rp_table_cell(row, rp_table_column(table, "override")),
    };
    if (file[0] == '\0') {
        line->name = rp_arena_format(reader->arena, "row %u", row->place.line);
        line->fault = "this row names no \"file\"";
    } else if (is_too_wide(*table, row)) {
        line->fault = "this row has more cells than the header; put a text with commas in quotes";
    }
}

static void read_table(script_reader *reader, const char *path) {
    rp_table table;
    if (!rp_recording_list_read(&table, path, reader->arena, reader->report)) {
        return;
    }
    if (rp_table_column(&table, "text") == RP_NO_NAME) {
        rp_report_warning(reader->report, table.header->place, "there is no column \"text\"");
    }
    for (const rp_value *row = table.header->next; row != NULL; row = row->next) {
        read_row(reader, &table, row);
    }
}

static void read_one(script_reader *reader, const char *path) {
    const char *out = reader->out;
    rp_script_line *line = add_line(reader, rp_last_name(path));
    line->name = path;
    if (out != NULL && !rp_path_is_folder(out) && rp_last_name(out)[0] != '\0') {
        line->track_path = out;
    }
}

rp_script rp_script_read(const char *path, const char *out, rp_arena *arena, rp_report *report) {
    script_reader reader = {
        {.is_batch = rp_is_batch(path)}, arena, report, rp_folder_of(arena, path), out};
    if (rp_path_is_folder(path)) {
        reader.folder = path;
        read_folder(&reader);
    } else if (reader.script.is_batch) {
        read_table(&reader, path);
    } else {
        read_one(&reader, path);
    }
    if (reader.script.lines.count == 0 && report->error_count == 0) {
        rp_report_error(report, (rp_place){path, 1, 1}, "there are no recordings here");
    }
    return reader.script;
}

void rp_script_refuse_repeats(rp_script *script, rp_arena *arena) {
    rp_names tracks = {0};
    for (uint32_t index = 0; index < script->lines.count; index++) {
        rp_script_line *line = &script->lines.items[index];
        if (line->fault != NULL) {
            continue;
        }
        if (rp_names_find(&tracks, line->track_path) != RP_NO_NAME) {
            line->fault =
                rp_arena_format(arena, "an earlier line has the same track, %s", line->track_path);
        } else {
            rp_names_add(&tracks, line->track_path);
        }
    }
    rp_names_release(&tracks);
}
