#include "content/build.h"
#include "content/csv.h"
#include "content/json.h"
#include "content/layers.h"
#include "content/merge.h"
#include "content/read.h"

typedef struct {
    rp_table table;
    uint32_t base_column;
    uint32_t minimum_column;
    uint32_t maximum_column;
} attribute_table;

static void put_number(rp_value *definition, const char *key, rp_value *number) {
    if (number != NULL) {
        rp_value_put(definition, key, number->place, number);
    }
}

// Unreal ignores the limits, so its tables are full of the defaults and of zeros.
static bool means_no_limits(const rp_value *minimum, const rp_value *maximum) {
    return minimum != NULL && maximum != NULL &&
           (maximum->number <= minimum->number || (minimum->number == 0 && maximum->number == 1));
}

static void read_row(rp_layers *attributes, const attribute_table *source, const rp_value *row) {
    rp_folder *folder = attributes->folder;
    const char *dot = strrchr(row->first->text, '.');
    const char *name = dot != NULL ? dot + 1 : row->first->text;
    if (*name == '\0') {
        rp_report_error(folder->report, row->place, "the first cell must name an attribute");
        return;
    }
    rp_table_check_width(&source->table, row);
    char mark = source->table.decimal_mark;
    rp_value *base = rp_table_number(folder, rp_table_cell(row, source->base_column), mark);
    rp_value *minimum = rp_table_number(folder, rp_table_cell(row, source->minimum_column), mark);
    rp_value *maximum = rp_table_number(folder, rp_table_cell(row, source->maximum_column), mark);
    rp_value *definition = rp_layers_define(attributes, name, row->first->place);
    if (definition == NULL) {
        return;
    }
    definition->kind = RP_VALUE_OBJECT;
    put_number(definition, "base", base);
    if (!means_no_limits(minimum, maximum)) {
        put_number(definition, "min", minimum);
        put_number(definition, "max", maximum);
    }
}

// Other columns are ignored, so a misspelt heading would lose its limits in silence.
static void check_headings(const attribute_table *source) {
    static const char *const headings[] = {"BaseValue", "MinValue", "MaxValue"};
    const rp_table *table = &source->table;
    RP_EACH_VALUE (cell, table->header) {
        for (size_t index = 0; index < RP_COUNT_OF(headings); index++) {
            size_t edits = rp_name_distance(cell->text, headings[index]);
            if (edits == 0 && cell == table->header->first) {
                rp_report_error(table->report, cell->place,
                                "the first column must hold the attributes' names");
            } else if (edits == 1 && rp_table_column(table, headings[index]) == RP_NO_NAME) {
                rp_report_error(table->report, cell->place,
                                "unknown column \"%s\"; did you mean \"%s\"?", cell->text,
                                headings[index]);
            }
        }
    }
}

static void read_table(rp_layers *attributes, const rp_file *file) {
    attribute_table source;
    if (!rp_table_read(attributes->folder, file, &source.table)) {
        return;
    }
    source.base_column = rp_table_column(&source.table, "BaseValue");
    source.minimum_column = rp_table_column(&source.table, "MinValue");
    source.maximum_column = rp_table_column(&source.table, "MaxValue");
    check_headings(&source);
    if (source.base_column == RP_NO_NAME) {
        rp_report_error(source.table.report, source.table.header->place,
                        "an attribute table needs a column headed \"BaseValue\" in its first row");
    }
    for (const rp_value *row = source.table.header->next; row != NULL; row = row->next) {
        read_row(attributes, &source, row);
    }
}

static void read_json(rp_layers *attributes, const rp_value *root) {
    if (root != NULL && root->kind != RP_VALUE_OBJECT) {
        rp_report_error(attributes->folder->report, root->place,
                        "attributes must be an object of name: definition");
        return;
    }
    RP_EACH_VALUE (member, root) {
        if (rp_value_is_remark(member)) {
            continue;
        }
        rp_value *definition = rp_layers_define(attributes, member->key, member->key_place);
        if (definition != NULL) {
            rp_value_assign(definition, rp_value_merge(attributes->folder, definition, member));
        }
    }
}

const rp_value *rp_content_attributes(const rp_content *content) {
    rp_folder folder = rp_folder_open(content, "attributes");
    rp_layers attributes = rp_layers_begin(&folder, "attribute", (rp_place){"attributes", 1, 1});
    for (uint32_t index = 0; index < folder.files.count; index++) {
        if (rp_file_has_extension(&folder.files.items[index], ".csv")) {
            read_table(&attributes, &folder.files.items[index]);
        }
    }
    attributes.layer++;
    for (uint32_t index = 0; index < folder.files.count; index++) {
        if (rp_file_has_extension(&folder.files.items[index], ".json")) {
            read_json(&attributes, rp_json_read(&folder, &folder.files.items[index]));
        }
    }
    attributes.layer++;
    read_json(&attributes, folder.defined);
    rp_folder_close(&folder);
    return rp_layers_finish(&attributes);
}
