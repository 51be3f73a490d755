#include "content/text.h"
#include "content/value.h"

enum { LINE_BYTES = 100 };

static void print_string(rp_text *text, const char *string) {
    rp_text_add(text, "\"");
    rp_text_add_escaped(text, string, "\"\\");
    rp_text_add(text, "\"");
}

static void print_key(rp_text *text, const rp_value *container, const rp_value *entry) {
    if (container->kind == RP_VALUE_OBJECT) {
        print_string(text, entry->key);
        rp_text_add(text, ": ");
    }
}

// Gives up on the entries once the text is longer than `limit`.
static void print_flat(rp_text *text, const rp_value *value, size_t limit) {
    if (value == NULL || value->kind == RP_VALUE_NULL) {
        rp_text_add(text, "null");
    } else if (value->kind == RP_VALUE_FLAG) {
        rp_text_add(text, value->flag ? "true" : "false");
    } else if (value->kind == RP_VALUE_NUMBER) {
        rp_text_add_number(text, value->number);
    } else if (value->kind == RP_VALUE_TEXT) {
        print_string(text, value->text);
    } else {
        rp_text_add(text, value->kind == RP_VALUE_LIST ? "[" : "{");
        RP_EACH_VALUE (entry, value) {
            if (text->count > limit) {
                return;
            }
            print_key(text, value, entry);
            print_flat(text, entry, limit);
            rp_text_add(text, entry->next != NULL ? ", " : "");
        }
        rp_text_add(text, value->kind == RP_VALUE_LIST ? "]" : "}");
    }
}

// Returns where the line starts.
static uint32_t start_line(rp_text *text, uint32_t depth) {
    rp_text_add(text, "\n");
    uint32_t start = text->count;
    for (uint32_t level = 0; level < depth; level++) {
        rp_text_add(text, "  ");
    }
    return start;
}

static void print_value(rp_text *text, const rp_value *value, uint32_t depth, uint32_t line_start) {
    uint32_t start = text->count;
    print_flat(text, value, line_start + LINE_BYTES);
    if (text->count < line_start + LINE_BYTES || rp_value_count(value) == 0) {
        return;
    }
    text->count = start;
    rp_text_add(text, value->kind == RP_VALUE_LIST ? "[" : "{");
    RP_EACH_VALUE (entry, value) {
        uint32_t entry_line_start = start_line(text, depth + 1);
        print_key(text, value, entry);
        print_value(text, entry, depth + 1, entry_line_start);
        rp_text_add(text, entry->next != NULL ? "," : "");
    }
    start_line(text, depth);
    rp_text_add(text, value->kind == RP_VALUE_LIST ? "]" : "}");
}

const char *rp_value_print(rp_arena *arena, const rp_value *value) {
    rp_text text = {0};
    print_value(&text, value, 0, 0);
    return rp_text_finish(&text, arena);
}
