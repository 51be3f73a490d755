#include "content/build.h"
#include "content/csv.h"
#include "content/json.h"
#include "content/layers.h"
#include "content/read.h"

#include <stdlib.h>

typedef struct {
    const rp_value *x;
    const rp_value *y;
    uint32_t position;
} curve_point;

typedef struct {
    rp_folder folder;
    rp_layers curves;
    RP_LIST(curve_point) points; // of the curve being read
    bool has_lost_point;
} curve_reader;

// NULL stands for a number whose fault has been reported.
static void add_point(curve_reader *reader, const rp_value *x, const rp_value *y) {
    if (x == NULL || y == NULL) {
        reader->has_lost_point = true;
        return;
    }
    curve_point point = {x, y, reader->points.count};
    *RP_LIST_PUSH(reader->points) = point;
}

// As floats, since a curve is sampled in floats.
static int compare_points(const void *first_item, const void *second_item) {
    const curve_point *first = first_item;
    const curve_point *second = second_item;
    if ((float)first->x->number != (float)second->x->number) {
        return first->x->number < second->x->number ? -1 : 1;
    }
    return (first->position > second->position) - (first->position < second->position);
}

static rp_value *sort_points(curve_reader *reader, const char *name, rp_place place) {
    rp_arena *arena = reader->folder.arena;
    curve_point *points = reader->points.items;
    qsort(points, reader->points.count, sizeof *points, compare_points);
    rp_value *list = rp_value_new(arena, RP_VALUE_LIST, place);
    for (uint32_t index = 0; index < reader->points.count; index++) {
        const rp_value *x = points[index].x;
        if (index > 0 && (float)x->number == (float)points[index - 1].x->number) {
            rp_report_error(reader->folder.report, x->place,
                            "the curve \"%s\" has two points at x = %s", name,
                            rp_value_print(arena, x));
            continue;
        }
        rp_value *pair = rp_value_new(arena, RP_VALUE_LIST, x->place);
        rp_value_append(pair, rp_value_share(arena, x));
        rp_value_append(pair, rp_value_share(arena, points[index].y));
        rp_value_append(list, pair);
    }
    return list;
}

static void finish_curve(curve_reader *reader, const char *name, rp_place place) {
    if (reader->points.count == 0) {
        if (!reader->has_lost_point) {
            rp_report_error(reader->folder.report, place, "the curve \"%s\" has no points", name);
        }
        // The name stays known, so that its uses are not errors too.
        const rp_value *zero = rp_value_new_number(reader->folder.arena, 0, place);
        add_point(reader, zero, zero);
    }
    const rp_value *points = sort_points(reader, name, place);
    rp_value *curve = rp_layers_define(&reader->curves, name, place);
    if (curve != NULL) {
        rp_value_assign(curve, points);
    }
    reader->points.count = 0;
    reader->has_lost_point = false;
}

// Unreal exports a curve that has no keys yet, and spreadsheets have rows that are only headings.
static void finish_row(curve_reader *reader, const rp_value *name) {
    if (reader->points.count == 0 && !reader->has_lost_point) {
        rp_report_warning(reader->folder.report, name->place,
                          "the row \"%s\" has no points, so it is no curve", name->text);
    } else {
        finish_curve(reader, name->text, name->place);
    }
}

static void read_pairs(curve_reader *reader, const rp_value *member) {
    rp_report *report = reader->folder.report;
    reader->has_lost_point = member->kind != RP_VALUE_LIST;
    RP_EACH_VALUE (pair, rp_expect_list(report, member)) {
        if (pair->kind == RP_VALUE_LIST && pair->count == 2 &&
            pair->first->kind == RP_VALUE_NUMBER && pair->last->kind == RP_VALUE_NUMBER) {
            add_point(reader, pair->first, pair->last);
        } else {
            rp_report_error(report, pair->place,
                            "a point of the curve \"%s\" must be two numbers, [x, y]", member->key);
            reader->has_lost_point = true;
        }
    }
    finish_curve(reader, member->key, member->key_place);
}

static void read_exported_row(curve_reader *reader, const rp_value *row) {
    rp_report *report = reader->folder.report;
    const rp_value *name = rp_expect_member(report, rp_expect_object(report, row), "Name");
    if (!rp_expect_kind(report, name, RP_VALUE_TEXT)) {
        return;
    }
    RP_EACH_VALUE (member, row) {
        if (member != name) {
            rp_value key = {.kind = RP_VALUE_TEXT, .text = member->key, .place = member->key_place};
            const rp_value *x = rp_table_number(&reader->folder, &key, '.');
            add_point(reader, x, rp_expect_kind(report, member, RP_VALUE_NUMBER) ? member : NULL);
        }
    }
    finish_row(reader, name);
}

static void read_json(curve_reader *reader, const rp_value *root) {
    if (root == NULL) {
        return;
    }
    if (root->kind != RP_VALUE_OBJECT && root->kind != RP_VALUE_LIST) {
        rp_report_error(reader->folder.report, root->place,
                        "curves must be an object of name: [[x, y], ...]");
        return;
    }
    RP_EACH_VALUE (entry, root) {
        if (root->kind == RP_VALUE_LIST) {
            read_exported_row(reader, entry);
        } else if (!rp_value_is_remark(entry)) {
            read_pairs(reader, entry);
        }
    }
}

// `xs` has an entry for each heading after the first: its number, or else the heading itself.
static void read_row(curve_reader *reader, const rp_table *table, const rp_value *xs,
                     const rp_value *row) {
    const rp_value *name = row->first;
    if (name->text[0] == '\0') {
        rp_report_error(table->report, row->place, "the first cell must name a curve");
        return;
    }
    rp_table_check_width(table, row);
    const rp_value *cell = name->next;
    for (const rp_value *x = xs->first; x != NULL && cell != NULL; x = x->next, cell = cell->next) {
        if (cell->text[0] == '\0') {
            continue;
        }
        if (rp_value_says(x, "")) {
            rp_report_error(table->report, cell->place, "the header gives no x for this cell");
        }
        add_point(reader, x->kind == RP_VALUE_NUMBER ? x : NULL,
                  rp_table_number(&reader->folder, cell, table->decimal_mark));
    }
    finish_row(reader, name);
}

static bool has_any_x(const rp_value *header) {
    const rp_value *cell = header->first->next;
    while (cell != NULL && cell->text[0] == '\0') {
        cell = cell->next;
    }
    return cell != NULL;
}

static void read_table(curve_reader *reader, const rp_file *file) {
    rp_table table;
    if (!rp_table_read(&reader->folder, file, &table)) {
        return;
    }
    if (table.header->next != NULL && !has_any_x(table.header)) {
        rp_report_error(table.report, table.header->place,
                        "the first row of a curve table must give x, from its second cell on");
        return;
    }
    rp_value xs = {0};
    for (const rp_value *cell = table.header->first->next; cell != NULL; cell = cell->next) {
        rp_value *x = rp_table_number(&reader->folder, cell->text[0] != '\0' ? cell : NULL,
                                      table.decimal_mark);
        rp_value_append(&xs, x != NULL ? x : rp_value_share(reader->folder.arena, cell));
    }
    for (const rp_value *row = table.header->next; row != NULL; row = row->next) {
        read_row(reader, &table, &xs, row);
    }
}

const rp_value *rp_content_curves(const rp_content *content) {
    curve_reader reader = {.folder = rp_folder_open(content, "curves")};
    reader.curves = rp_layers_begin(&reader.folder, "curve", (rp_place){"curves", 1, 1});
    for (uint32_t index = 0; index < reader.folder.files.count; index++) {
        const rp_file *file = &reader.folder.files.items[index];
        if (rp_file_has_extension(file, ".json")) {
            read_json(&reader, rp_json_read(&reader.folder, file));
        } else if (rp_file_has_extension(file, ".csv")) {
            read_table(&reader, file);
        }
    }
    reader.curves.layer++;
    read_json(&reader, reader.folder.defined);
    rp_free(reader.points.items);
    rp_folder_close(&reader.folder);
    return rp_layers_finish(&reader.curves);
}
