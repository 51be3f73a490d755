#include "cutscene/lists.h"

#include "content/text.h"
#include "cutscene/cast_cells.h"
#include "cutscene/frame_numbers.h"
#include "cutscene/headings.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 4096 };

#define CAMERA_WORDS "camera|cam|cameras|カメラ"
#define STILL_WORDS                                                                  \
    "prop|props|set|static|environment|background|bg|scenery|stage|light|effect|fx|" \
    "vfx|sound|audio|小道具|背景"

typedef struct {
    rp_shot_lists *lists;
    rp_arena *arena;
    rp_report *report;
    bool knows_assets;
} list_reader;

uint32_t rp_listed_asset_find(const rp_shot_lists *lists, const char *name) {
    for (uint32_t index = 0; index < lists->asset_count; index++) {
        if (rp_agree_loosely(lists->assets[index].name, name)) {
            return index;
        }
    }
    return RP_NO_NAME;
}

uint32_t rp_listed_cut_find(const rp_shot_lists *lists, const char *name) {
    for (uint32_t index = 0; index < lists->cut_count; index++) {
        if (rp_agree_loosely(lists->cuts[index].name, name)) {
            return index;
        }
    }
    return RP_NO_NAME;
}

bool rp_check_cutscene_name(rp_report *report, rp_place place, const char *name, const char *noun) {
    size_t length = strlen(name);
    bool is_good = length > 0 && length <= RP_MOST_LISTED_NAME_BYTES &&
                   strchr(".#~", name[0]) == NULL && strchr(".~ ", name[length - 1]) == NULL &&
                   strpbrk(name, "/\\:*?\"<>|") == NULL;
    for (const char *at = name; *at != '\0'; at++) {
        is_good = is_good && (unsigned char)*at >= ' ';
    }
    if (!is_good) {
        rp_report_error(
            report, place,
            "\"%.80s\" cannot name a %s: it must do as a file's name, in at most %d bytes", name,
            noun, RP_MOST_LISTED_NAME_BYTES);
    }
    return is_good;
}

const char *rp_find_list(rp_transaction *transaction, const char *stem) {
    rp_paths paths = {0};
    rp_transaction_list(transaction, &paths);
    const char *found = NULL;
    bool has_outermost = false;
    const char *const extensions[] = {".txt", ".tsv", ".csv"};
    for (size_t kind = 0; kind < RP_COUNT_OF(extensions); kind++) {
        const char *name = rp_arena_format(&transaction->arena, "%s%s", stem, extensions[kind]);
        for (uint32_t index = 0; index < paths.count; index++) {
            const char *path = paths.items[index];
            bool is_outermost = rp_last_name(path) == path;
            if ((is_outermost || !has_outermost) &&
                rp_name_compare(rp_last_name(path), name) == 0) {
                found = path;
                has_outermost = is_outermost;
            }
        }
    }
    rp_free((void *)paths.items);
    return found;
}

static uint32_t score_asset_header(const rp_value *row) {
    uint32_t columns[RP_ASSET_COLUMNS];
    uint32_t points = rp_find_columns(row, rp_asset_headings, RP_ASSET_COLUMNS, columns);
    // In "hero,character" the second cell is a kind.
    const rp_value *name = rp_table_cell(row, columns[RP_COLUMN_NAME]);
    bool is_kind = points > 0 && points < 100 && columns[RP_COLUMN_NAME] > 0 &&
                   rp_word_rank("character|actor|char|キャラクター|キャラ", name->text) > 0;
    return is_kind ? 0 : points;
}

static uint32_t score_cut_header(const rp_value *row) {
    uint32_t columns[RP_CUT_COLUMNS];
    return rp_find_columns(row, rp_cut_headings, RP_CUT_COLUMNS, columns);
}

// Returns how many rows it has, or RP_NO_NAME after an error.
static uint32_t open_list(rp_list *list, rp_transaction *transaction, const char *stem,
                          rp_header_score score) {
    rp_report *report = transaction->report;
    list->path = rp_find_list(transaction, stem);
    if (list->path == NULL) {
        const char *path = rp_arena_format(&transaction->arena, "%s.csv", stem);
        rp_report_error(report, rp_transaction_place(transaction, path),
                        "the list of %s is missing", stem);
        return RP_NO_NAME;
    }
    const rp_file *file = rp_transaction_read(transaction, list->path);
    if (file == NULL || !rp_sheet_read(&list->sheet, file, score, &transaction->arena, report)) {
        return RP_NO_NAME;
    }
    uint32_t count = 0;
    for (const rp_value *row = list->sheet.first_row; row != NULL; row = row->next) {
        if (++count > MOST_ROWS) {
            rp_report_error(report, row->place, "a list has at most %d rows", MOST_ROWS);
            return RP_NO_NAME;
        }
    }
    return count;
}

// Without a header, the first three kinds stand in their order.
static void find_columns(rp_list *list, const char *const *headings, uint32_t kind_count) {
    rp_find_columns(list->sheet.table.header, headings, kind_count, list->columns);
    for (uint32_t kind = 0; list->sheet.table.header == NULL && kind < 3; kind++) {
        list->columns[kind] = kind;
    }
}

bool rp_is_total(const char *name) {
    return rp_word_rank("total|合計", name) > 0;
}

// False for a remark, or after a mistake. The first cell names the row.
static bool read_cells(list_reader *reader, const rp_list *list, const rp_value *row,
                       const rp_value **cells, uint32_t kind_count, const char *noun) {
    for (uint32_t kind = 0; kind < kind_count; kind++) {
        cells[kind] = rp_table_cell(row, list->columns[kind]);
    }
    if (row->first->text[0] == '#' || strncmp(row->first->text, "//", 2) == 0) {
        return false;
    }
    if (cells[0] != NULL) {
        return !rp_is_total(cells[0]->text) &&
               rp_check_cutscene_name(reader->report, cells[0]->place, cells[0]->text, noun);
    }
    for (uint32_t kind = 1; kind < kind_count; kind++) {
        if (cells[kind] != NULL) {
            rp_report_error(reader->report, row->place, "this row names no %s", noun);
            break;
        }
    }
    return false;
}

static void read_asset(list_reader *reader, const rp_value *row) {
    rp_shot_lists *lists = reader->lists;
    rp_listed_asset asset = {.row = row};
    if (!read_cells(reader, &lists->asset_list, row, asset.cells, RP_ASSET_COLUMNS, "role")) {
        return;
    }
    const rp_value *name = asset.cells[RP_COLUMN_NAME];
    const char *kind = asset.cells[RP_COLUMN_KIND] != NULL ? asset.cells[RP_COLUMN_KIND]->text : "";
    uint32_t earlier = rp_listed_asset_find(lists, name->text);
    asset.name = name->text;
    asset.needs_motion = rp_word_rank(STILL_WORDS, kind) == 0;
    if (rp_word_rank(CAMERA_WORDS, kind) > 0 || rp_name_compare(name->text, "camera") == 0) {
        lists->camera_name = name->text;
    } else if (earlier != RP_NO_NAME) {
        rp_report_error(reader->report, name->place, "\"%s\" is listed already, in row %u",
                        name->text, lists->assets[earlier].cells[RP_COLUMN_NAME]->place.line);
    } else {
        lists->assets[lists->asset_count++] = asset;
    }
}

static bool read_frame(list_reader *reader, const rp_value *cell, int32_t *frame,
                       const char *expected) {
    const char *end = cell != NULL ? rp_scan_frame(cell->text, frame) : NULL;
    if (cell != NULL && (end == NULL || *end != '\0')) {
        rp_report_error(reader->report, cell->place, "expected %s, not \"%s\"", expected,
                        cell->text);
        *frame = 0;
        return false;
    }
    return cell != NULL;
}

static void read_length(list_reader *reader, rp_listed_cut *cut) {
    const rp_value *frames = cut->cells[RP_COLUMN_FRAMES];
    int32_t end = 0;
    int32_t count = 0;
    bool has_count = false;
    bool has_end = frames != NULL && rp_scan_frame_range(frames->text, &cut->start, &end);
    cut->has_start = has_end;
    if (!has_end) {
        const char *expected = "a frame's number";
        has_count = read_frame(reader, frames, &count, "a count of frames or a range such as 1-48");
        cut->has_start = read_frame(reader, cut->cells[RP_COLUMN_START], &cut->start, expected);
        has_end = read_frame(reader, cut->cells[RP_COLUMN_END], &end, expected);
    }
    rp_place place = frames != NULL ? frames->place : cut->row->place;
    int32_t spanned = end - cut->start + 1;
    bool has_span = cut->has_start && has_end;
    if (has_span && spanned < 1) {
        rp_report_error(reader->report, cut->row->place,
                        "cut %s ends at frame %d, before its start, %d", cut->name, end,
                        cut->start);
    } else if (has_count && count < 1) {
        rp_report_error(reader->report, place, "a cut has at least one frame");
    } else if (has_span && has_count && count != spanned) {
        rp_report_error(reader->report, place,
                        "cut %s is said to have %d frames, but %d to %d is %d", cut->name, count,
                        cut->start, end, spanned);
    } else {
        cut->frames = (uint32_t)(has_span ? spanned : count);
    }
}

static void report_stranger(list_reader *reader, const char *name, const rp_value *cell) {
    rp_names names = {0};
    for (uint32_t index = 0; index < reader->lists->asset_count; index++) {
        rp_names_add(&names, reader->lists->assets[index].name);
    }
    const char *nearest = rp_names_nearest(&names, name);
    rp_report_error(
        reader->report, cell->place, "unknown character \"%s\": %s does not list it%s", name,
        reader->lists->asset_list.path,
        nearest != NULL ? rp_arena_format(reader->arena, "; did you mean \"%s\"?", nearest) : "");
    rp_names_release(&names);
}

static void read_member(list_reader *reader, rp_listed_cut *cut, const rp_value *cell,
                        const rp_cast_member *member) {
    const char *word =
        rp_arena_copy(reader->arena, member->start, (size_t)(member->end - member->start));
    const char *camera = reader->lists->camera_name;
    if (member->asset != RP_NO_NAME) {
        cut->cast[member->asset] = cell;
    } else if (rp_word_rank(CAMERA_WORDS "|and", word) == 0 && reader->knows_assets &&
               (camera == NULL || !rp_agree_loosely(camera, word))) {
        report_stranger(reader, word, cell);
    }
}

static void read_members(list_reader *reader, rp_listed_cut *cut, const rp_value *cell) {
    bool is_nobody = rp_cast_is_nobody(reader->lists, cell->text);
    rp_cast_member member = {.end = cell->text};
    while (!is_nobody && rp_cast_next(reader->lists, reader->arena, &member)) {
        read_member(reader, cut, cell, &member);
    }
}

// A cast that was not put in quotes runs on into cells without a heading. A column headed by an
// asset's name has a tick for each cut that it is in.
static void read_cast(list_reader *reader, rp_listed_cut *cut) {
    const rp_list *list = &reader->lists->cut_list;
    uint32_t column = 0;
    bool is_cast = false;
    RP_EACH_VALUE (cell, cut->row) {
        const rp_value *heading = rp_table_cell(list->sheet.table.header, column);
        uint32_t asset =
            heading != NULL ? rp_listed_asset_find(reader->lists, heading->text) : RP_NO_NAME;
        is_cast = heading != NULL ? rp_word_rank(rp_cut_headings[RP_COLUMN_CAST], heading->text) > 0
                                  : is_cast || column == list->columns[RP_COLUMN_CAST];
        if (is_cast) {
            read_members(reader, cut, cell);
        } else if (asset != RP_NO_NAME && cell->text[0] != '\0' && strcmp(cell->text, "-") != 0 &&
                   strcmp(cell->text, "0") != 0 && rp_word_rank("no|n|false|×", cell->text) == 0) {
            cut->cast[asset] = cell;
        }
        reader->lists->lists_casts |= is_cast || asset != RP_NO_NAME;
        column++;
    }
}

static void read_cut(list_reader *reader, const rp_value *row) {
    rp_shot_lists *lists = reader->lists;
    rp_listed_cut cut = {.row = row};
    if (!read_cells(reader, &lists->cut_list, row, cut.cells, RP_CUT_COLUMNS, "cut")) {
        return;
    }
    cut.name = cut.cells[RP_COLUMN_CUT]->text;
    cut.cast = RP_ARENA_NEW(reader->arena, const rp_value *, lists->asset_count);
    read_length(reader, &cut);
    read_cast(reader, &cut);
    uint32_t earlier = rp_listed_cut_find(lists, cut.name);
    if (earlier != RP_NO_NAME) {
        rp_report_error(reader->report, cut.cells[RP_COLUMN_CUT]->place,
                        "cut %s is listed already, in row %u", cut.name,
                        lists->cuts[earlier].row->place.line);
    } else {
        lists->cuts[lists->cut_count++] = cut;
    }
}

static int compare_starts(const void *first_item, const void *second_item) {
    const rp_listed_cut *first = first_item;
    const rp_listed_cut *second = second_item;
    return first->start != second->start
               ? first->start - second->start
               : (int)first->row->place.line - (int)second->row->place.line;
}

// Lengths under a heading that is not known would go unchecked.
static void warn_of_unread_numbers(const list_reader *reader, const rp_list *list) {
    uint32_t column = 0;
    if (list->columns[RP_COLUMN_FRAMES] != RP_NO_NAME ||
        list->columns[RP_COLUMN_END] != RP_NO_NAME) {
        return;
    }
    RP_EACH_VALUE (heading, list->sheet.table.header) {
        const rp_value *cell = rp_table_cell(list->sheet.first_row, column++);
        bool is_known = rp_listed_asset_find(reader->lists, heading->text) != RP_NO_NAME;
        for (rp_cut_column kind = 0; kind < RP_CUT_COLUMNS; kind++) {
            is_known = is_known || rp_word_rank(rp_cut_headings[kind], heading->text) > 0;
        }
        if (!is_known && cell != NULL && rp_is_digit(cell->text[0])) {
            rp_report_warning(
                reader->report, heading->place,
                "the column \"%s\" is not read; if it gives lengths, head it \"frames\"",
                heading->text);
        }
    }
}

static void read_cuts(list_reader *reader) {
    rp_shot_lists *lists = reader->lists;
    const rp_sheet *sheet = &lists->cut_list.sheet;
    rp_place start = (sheet->table.header != NULL ? sheet->table.header : sheet->first_row)->place;
    const rp_value *frames = rp_table_cell(sheet->first_row, RP_COLUMN_FRAMES);
    if (sheet->table.header == NULL && (frames == NULL || !rp_is_digit(frames->text[0]))) {
        rp_report_error(reader->report, start,
                        "no row has the heading \"cut\"; the header is like cut,frames,cast, "
                        "below at most %d other rows",
                        RP_MAX_ROWS_ABOVE_HEADER);
        return;
    }
    uint32_t earlier_errors = reader->report->error_count;
    find_columns(&lists->cut_list, rp_cut_headings, RP_CUT_COLUMNS);
    warn_of_unread_numbers(reader, &lists->cut_list);
    lists->lists_casts =
        sheet->table.header != NULL && lists->cut_list.columns[RP_COLUMN_CAST] != RP_NO_NAME;
    for (const rp_value *row = sheet->first_row; row != NULL; row = row->next) {
        read_cut(reader, row);
    }
    bool all_have_starts = true;
    for (uint32_t index = 0; index < lists->cut_count; index++) {
        all_have_starts = all_have_starts && lists->cuts[index].has_start;
    }
    if (all_have_starts) {
        qsort(lists->cuts, lists->cut_count, sizeof *lists->cuts, compare_starts);
    }
    if (lists->cut_count == 0 && reader->report->error_count == earlier_errors) {
        rp_report_error(reader->report, start, "no cuts are listed");
    }
}

bool rp_shot_lists_read(rp_shot_lists *lists, rp_transaction *transaction) {
    *lists = (rp_shot_lists){0};
    list_reader reader = {lists, &transaction->arena, transaction->report, false};
    uint32_t asset_rows = open_list(&lists->asset_list, transaction, "assets", score_asset_header);
    uint32_t cut_rows = open_list(&lists->cut_list, transaction, "cuts", score_cut_header);
    if (asset_rows != RP_NO_NAME) {
        reader.knows_assets = true;
        lists->assets = RP_ARENA_NEW(reader.arena, rp_listed_asset, asset_rows);
        find_columns(&lists->asset_list, rp_asset_headings, RP_ASSET_COLUMNS);
        for (const rp_value *row = lists->asset_list.sheet.first_row; row != NULL;
             row = row->next) {
            read_asset(&reader, row);
        }
    }
    if (cut_rows != RP_NO_NAME) {
        lists->cuts = RP_ARENA_NEW(reader.arena, rp_listed_cut, cut_rows);
        read_cuts(&reader);
    }
    return reader.knows_assets && lists->cut_count > 0;
}
