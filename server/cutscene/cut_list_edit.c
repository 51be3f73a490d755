#include "cutscene/cut_list_edit.h"

#include "content/text.h"
#include "cutscene/cast_cells.h"
#include "cutscene/headings.h"
#include "cutscene/list_edit.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

// Keeps what stands around the digits at `at`, and their leading zeros.
static const char *with_number(rp_arena *arena, const char *text, const char *at, int32_t number) {
    size_t length = strspn(at, DIGITS);
    bool has_sign =
        at > text && at[-1] == '-' && (at - 1 == text || strchr("-~:.", at[-2]) != NULL);
    return rp_arena_format(arena, "%.*s%0*d%s", (int)(at - text) - has_sign, text,
                           *at == '0' ? (int)length : 0, number, at + length);
}

static const char *first_number(const char *text) {
    return text + strcspn(text, DIGITS);
}

// The end of a range, or the empty end of the text. The zero of "48.0" is not one.
static const char *second_number(const char *text) {
    const char *at = first_number(text);
    at += strspn(at, DIGITS);
    if ((*at == '.' || *at == ',') && at[1] == '0') {
        at += 1 + strspn(at + 1, "0");
    }
    return first_number(at);
}

static void write_number(rp_list_edit *edit, const rp_value *row, uint32_t column, const char *like,
                         int32_t number) {
    rp_list_edit_set(edit, row, column,
                     with_number(&edit->transaction->arena, like, first_number(like), number));
}

// Fills the cells of `row` that the cut `like` has.
static void write_span(rp_list_edit *edit, const rp_value *row, const rp_listed_cut *like,
                       int32_t start, int32_t frames) {
    const rp_value *length = like->cells[RP_COLUMN_FRAMES];
    const char *end = length != NULL ? second_number(length->text) : "";
    const int32_t numbers[RP_CUT_COLUMNS] = {[RP_COLUMN_FRAMES] = frames,
                                             [RP_COLUMN_START] = start,
                                             [RP_COLUMN_END] = start + frames - 1};
    const rp_cut_column kinds[] = {RP_COLUMN_FRAMES, RP_COLUMN_START, RP_COLUMN_END};
    for (size_t index = 0; index < RP_COUNT_OF(kinds); index++) {
        rp_cut_column kind = kinds[index];
        bool is_known = kind != RP_COLUMN_END || like->has_start;
        if (like->cells[kind] != NULL && is_known) {
            write_number(edit, row, edit->list->columns[kind], like->cells[kind]->text,
                         numbers[kind]);
        }
    }
    if (*end != '\0') {
        const char *range =
            with_number(&edit->transaction->arena, length->text, end, numbers[RP_COLUMN_END]);
        write_number(edit, row, edit->list->columns[RP_COLUMN_FRAMES], range, start);
    }
}

static void write_length(rp_list_edit *edit, const rp_value *row, const rp_listed_cut *like,
                         int32_t start, uint32_t frames) {
    write_span(edit, row, like, start, (int32_t)frames);
    if (like->frames == 0) {
        uint32_t column =
            rp_list_edit_column(edit, edit->list->columns[RP_COLUMN_FRAMES], "frames");
        write_number(edit, row, column, "", (int32_t)frames);
    }
}

// Not so if each cut counts from the same frame, such as 1001.
static bool has_one_timeline(const rp_shot_lists *lists) {
    bool starts_differ = lists->cut_count == 1;
    for (uint32_t index = 1; index < lists->cut_count; index++) {
        starts_differ = starts_differ || lists->cuts[index].start != lists->cuts[0].start;
    }
    return starts_differ;
}

static void move_cuts(rp_list_edit *edit, const rp_shot_lists *lists, uint32_t first, uint32_t end,
                      int32_t change) {
    end = has_one_timeline(lists) ? end : 0;
    for (const rp_listed_cut *cut = lists->cuts + first; cut < lists->cuts + end; cut++) {
        if (cut->has_start) {
            write_span(edit, cut->row, cut, cut->start + change, (int32_t)cut->frames);
        }
    }
}

static void move_later_cuts(rp_list_edit *edit, const rp_shot_lists *lists, uint32_t first,
                            int32_t change) {
    move_cuts(edit, lists, first, lists->cut_count, change);
    const uint32_t *columns = edit->list->columns;
    for (const rp_value *row = edit->list->sheet.first_row; row != NULL; row = row->next) {
        const rp_value *name = rp_table_cell(row, columns[RP_COLUMN_CUT]);
        const rp_value *sum = rp_table_cell(row, columns[RP_COLUMN_FRAMES]);
        if (name != NULL && sum != NULL && rp_is_total(name->text) &&
            strspn(sum->text, DIGITS) == strlen(sum->text) &&
            strlen(sum->text) < sizeof "1000000") {
            write_number(edit, row, columns[RP_COLUMN_FRAMES], sum->text,
                         (int32_t)strtol(sum->text, NULL, 10) + change);
        }
    }
}

void rp_cut_list_resize(rp_transaction *transaction, const rp_shot_lists *lists, uint32_t cut,
                        uint32_t frames, uint32_t built_frames) {
    rp_list_edit edit = {.transaction = transaction, .list = &lists->cut_list};
    const rp_listed_cut *listed = &lists->cuts[cut];
    write_length(&edit, listed->row, listed, listed->start, frames);
    move_later_cuts(&edit, lists, cut + 1,
                    (int32_t)frames -
                        (int32_t)(listed->frames != 0 ? listed->frames : built_frames));
    rp_list_edit_finish(&edit);
}

static int32_t start_of_new_cut(const rp_shot_lists *lists, uint32_t cut, uint32_t frames_before) {
    if (cut == 0 || !has_one_timeline(lists)) {
        return lists->cuts[0].start;
    }
    return lists->cuts[cut - 1].start + (int32_t)frames_before;
}

void rp_cut_list_insert(rp_transaction *transaction, const rp_shot_lists *lists, uint32_t cut,
                        const char *name, uint32_t frames, uint32_t frames_before) {
    const rp_listed_cut *like = &lists->cuts[cut > 0 ? cut - 1 : 0];
    const uint32_t *columns = lists->cut_list.columns;
    rp_list_edit edit = {.transaction = transaction,
                         .list = &lists->cut_list,
                         .neighbour = like->row,
                         .precedes_neighbour = cut == 0};
    rp_list_edit_set(&edit, NULL, columns[RP_COLUMN_CUT], name);
    for (uint32_t kind = RP_COLUMN_SCENE; kind <= RP_COLUMN_RATE; kind++) {
        if (like->cells[kind] != NULL) {
            rp_list_edit_set(&edit, NULL, columns[kind], like->cells[kind]->text);
        }
    }
    write_length(&edit, NULL, like, start_of_new_cut(lists, cut, frames_before), frames);
    move_later_cuts(&edit, lists, cut, (int32_t)frames);
    rp_list_edit_finish(&edit);
}

void rp_cut_list_remove(rp_transaction *transaction, const rp_shot_lists *lists, uint32_t cut,
                        uint32_t frames) {
    rp_list_edit edit = {
        .transaction = transaction, .list = &lists->cut_list, .removed_row = lists->cuts[cut].row};
    move_later_cuts(&edit, lists, cut + 1, -(int32_t)frames);
    rp_list_edit_finish(&edit);
}

void rp_cut_list_move(rp_transaction *transaction, const rp_shot_lists *lists,
                      const rp_cut_move *move) {
    const rp_listed_cut *cut = &lists->cuts[move->from];
    const rp_listed_cut *passed = &lists->cuts[move->to];
    bool goes_earlier = move->to < move->from;
    int32_t frames = (int32_t)move->frames;
    rp_list_edit edit = {.transaction = transaction,
                         .list = &lists->cut_list,
                         .neighbour = passed->row,
                         .precedes_neighbour = goes_earlier,
                         .removed_row = cut->row};
    uint32_t column = 0;
    RP_EACH_VALUE (cell, cut->row) {
        rp_list_edit_set(&edit, NULL, column++, cell->text);
    }
    if (cut->has_start && has_one_timeline(lists)) {
        int32_t lead = goes_earlier ? 0 : (int32_t)move->passed_frames - frames;
        write_span(&edit, NULL, cut, passed->start + lead, frames);
    }
    if (goes_earlier) {
        move_cuts(&edit, lists, move->to, move->from, frames);
    } else {
        move_cuts(&edit, lists, move->from + 1, move->to + 1, -frames);
    }
    rp_list_edit_finish(&edit);
}

static uint32_t column_of_ticks(const rp_shot_lists *lists, uint32_t asset) {
    uint32_t column = 0;
    RP_EACH_VALUE (heading, lists->cut_list.sheet.table.header) {
        if (rp_listed_asset_find(lists, heading->text) == asset &&
            rp_word_rank(rp_cut_headings[RP_COLUMN_CAST], heading->text) == 0) {
            return column;
        }
        column++;
    }
    return RP_NO_NAME;
}

// What the list puts between two names.
static const char *mark_between_names(const rp_shot_lists *lists) {
    for (uint32_t cut = 0; cut < lists->cut_count; cut++) {
        const rp_value *cast = lists->cuts[cut].cells[RP_COLUMN_CAST];
        for (const char *const *mark =
                 RP_WORDS(", ", ",", "; ", ";", "、", " / ", "/", "|", " + ", "+");
             cast != NULL && *mark != NULL; mark++) {
            if (strstr(cast->text, *mark) != NULL) {
                return *mark;
            }
        }
    }
    return " ";
}

void rp_cut_list_cast(rp_transaction *transaction, const rp_shot_lists *lists, uint32_t cut,
                      uint32_t asset) {
    const rp_listed_cut *listed = &lists->cuts[cut];
    if (!lists->lists_casts || listed->cast[asset] != NULL) {
        return;
    }
    rp_list_edit edit = {.transaction = transaction, .list = &lists->cut_list};
    const char *name = lists->assets[asset].name;
    const rp_value *cast = listed->cells[RP_COLUMN_CAST];
    uint32_t names_column = lists->cut_list.columns[RP_COLUMN_CAST];
    uint32_t ticks_column = column_of_ticks(lists, asset);
    if (ticks_column != RP_NO_NAME || names_column == RP_NO_NAME) {
        rp_list_edit_set(&edit, listed->row, rp_list_edit_column(&edit, ticks_column, name), "x");
    } else if (cast == NULL || rp_cast_is_nobody(lists, cast->text)) {
        rp_list_edit_set(&edit, listed->row, names_column, name);
    } else {
        rp_list_edit_set(&edit, listed->row, names_column,
                         rp_arena_format(&transaction->arena, "%s%s%s", cast->text,
                                         mark_between_names(lists), name));
    }
    rp_list_edit_finish(&edit);
}

void rp_cut_list_dismiss(rp_transaction *transaction, const rp_shot_lists *lists, uint32_t asset) {
    rp_list_edit edit = {.transaction = transaction, .list = &lists->cut_list};
    uint32_t ticks_column = column_of_ticks(lists, asset);
    for (const rp_listed_cut *cut = lists->cuts; cut < lists->cuts + lists->cut_count; cut++) {
        uint32_t column = 0;
        RP_EACH_VALUE (cell, cut->row) {
            if (cell == cut->cast[asset]) {
                rp_list_edit_set(
                    &edit, cut->row, column,
                    column == ticks_column
                        ? ""
                        : rp_cast_without(lists, &transaction->arena, cell->text, asset));
            }
            column++;
        }
    }
    rp_list_edit_finish(&edit);
}
