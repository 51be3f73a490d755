#include "content/parameters.h"

#include "base/limits.h"
#include "content/build.h"
#include "content/names.h"
#include "content/text.h"

#include <string.h>

typedef enum { UNUSED, EXPANDING, SOUND, FAULTY } parameter_state;

typedef struct {
    const rp_value *value;
    parameter_state state;
} parameter;

// A parameter is expanded anew at each use, so that the limits see the asset's full size and depth.
typedef struct {
    rp_folder *folder;
    rp_place asset_place;
    rp_names names;
    parameter *parameters;
    uint32_t value_count;
    bool is_too_large;
} expansion;

static rp_value *expand(expansion *work, const rp_value *value, uint32_t depth);

// Other alphabets count as letters.
static bool starts_name(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           character == '_' || (unsigned char)character >= 0x80;
}

// The length of the "$name" that starts the text, or 0.
static size_t reference_length(const char *text) {
    if (text[0] != '$' || !starts_name(text[1])) {
        return 0;
    }
    size_t length = 2;
    while (starts_name(text[length]) || rp_is_digit(text[length])) {
        length++;
    }
    return length;
}

static rp_value *expand_parameter(expansion *work, const char *name, rp_place use, uint32_t depth) {
    uint32_t number = rp_names_resolve(&work->names, name, "parameter", use, work->folder->report);
    if (number == RP_NO_NAME || work->parameters[number].state == FAULTY) {
        return NULL;
    }
    parameter *used = &work->parameters[number];
    if (used->state == EXPANDING) {
        rp_report_error(work->folder->report, use,
                        "the parameter \"%s\" depends on itself, in a cycle", name);
        return NULL;
    }
    used->state = EXPANDING;
    rp_value *value = expand(work, used->value, depth + 1);
    used->state = value != NULL ? SOUND : FAULTY;
    return value;
}

static bool add_operand(expansion *work, rp_text *text, const char *name, rp_place use,
                        uint32_t depth) {
    const rp_value *value = expand_parameter(work, name, use, depth);
    if (value == NULL) {
        return false;
    }
    rp_text_add(text, "(");
    if (value->kind == RP_VALUE_NUMBER) {
        rp_text_add_number(text, value->number);
    } else if (value->kind == RP_VALUE_FLAG) {
        rp_text_add(text, value->flag ? "1" : "0");
    } else if (value->kind == RP_VALUE_TEXT) {
        rp_text_add(text, value->text);
    } else {
        rp_report_error(work->folder->report, use,
                        "the parameter \"%s\" is %s, which cannot be part of an expression", name,
                        rp_value_kind_name(value->kind));
        return false;
    }
    rp_text_add(text, ")");
    return true;
}

static rp_value *expand_expression(expansion *work, const rp_value *value, uint32_t depth) {
    rp_folder *folder = work->folder;
    rp_text text = {0};
    bool is_sound = true;
    for (const char *at = value->text; *at != '\0' && text.count <= RP_MAX_EXPANDED_TEXT_BYTES;) {
        size_t length = reference_length(at);
        if (length > 0) {
            const char *name = rp_arena_copy(folder->arena, at + 1, length - 1);
            is_sound = add_operand(work, &text, name, value->place, depth) && is_sound;
        } else {
            length = 1 + strcspn(at + 1, "$");
            rp_text_add_bytes(&text, at, length);
        }
        at += length;
    }
    if (text.count > RP_MAX_EXPANDED_TEXT_BYTES) {
        rp_report_error(folder->report, value->place,
                        "with its parameters, this string is longer than %d bytes",
                        RP_MAX_EXPANDED_TEXT_BYTES);
        is_sound = false;
    }
    rp_value *result =
        is_sound ? rp_value_new_text(folder->arena, text.items, text.count, value->place) : NULL;
    rp_free(text.items);
    return result;
}

static rp_value *expand_text(expansion *work, const rp_value *value, uint32_t depth) {
    const char *text = value->text;
    if (strchr(text, '$') == NULL) {
        return rp_value_share(work->folder->arena, value);
    }
    if (text[0] == '$' && (text[reference_length(text)] == '\0' ||
                           rp_names_find(&work->names, text + 1) != RP_NO_NAME)) {
        return expand_parameter(work, text + 1, value->place, depth);
    }
    return expand_expression(work, value, depth);
}

// Text counts as the values that would take the same memory.
static bool make_room(expansion *work, const rp_value *value, uint32_t depth) {
    if (work->is_too_large) {
        return false;
    }
    rp_report *report = work->folder->report;
    size_t text_bytes = value->kind == RP_VALUE_TEXT ? strlen(value->text) : 0;
    work->is_too_large = true;
    if (++work->value_count > RP_MAX_ASSET_VALUES) {
        rp_report_error(report, work->asset_place,
                        "with its parents and parameters, this asset has more than %d values",
                        RP_MAX_ASSET_VALUES);
    } else if (depth > RP_MAX_NESTING) {
        rp_report_error(report, value->place,
                        "lists, objects and parameters are nested more than %d deep",
                        RP_MAX_NESTING);
    } else {
        work->is_too_large =
            !rp_folder_spend(work->folder, 1 + text_bytes / sizeof(rp_value), work->asset_place);
    }
    return !work->is_too_large;
}

static bool is_comment(const rp_value *entry) {
    return entry->key != NULL && strcmp(entry->key, "about") == 0;
}

static bool has_dollar(const rp_value *value) {
    RP_EACH_VALUE (entry, value) {
        if (!is_comment(entry) && has_dollar(entry)) {
            return true;
        }
    }
    return value->kind == RP_VALUE_TEXT && strchr(value->text, '$') != NULL;
}

// What is shared counts against the limits like a copy.
static bool make_room_for_entries(expansion *work, const rp_value *container, uint32_t depth) {
    RP_EACH_VALUE (entry, container) {
        if (!is_comment(entry) && (!make_room(work, entry, depth + 1) ||
                                   !make_room_for_entries(work, entry, depth + 1))) {
            return false;
        }
    }
    return true;
}

static rp_value *expand_entries(expansion *work, const rp_value *value, uint32_t depth) {
    rp_arena *arena = work->folder->arena;
    rp_value *container = rp_value_new(arena, value->kind, value->place);
    for (const rp_value *entry = value->first; entry != NULL && !work->is_too_large;
         entry = entry->next) {
        rp_value *result =
            is_comment(entry) ? rp_value_share(arena, entry) : expand(work, entry, depth + 1);
        if (result != NULL) {
            rp_value_put(container, entry->key, entry->key_place, result);
        }
    }
    return container->count == value->count ? container : NULL;
}

static rp_value *expand(expansion *work, const rp_value *value, uint32_t depth) {
    rp_arena *arena = work->folder->arena;
    if (!make_room(work, value, depth)) {
        return NULL;
    }
    if (value->kind == RP_VALUE_TEXT) {
        rp_value *result = expand_text(work, value, depth);
        bool has_grown = rp_value_is(result, RP_VALUE_TEXT) && result->text != value->text;
        return !has_grown || rp_folder_spend(work->folder, strlen(result->text) / sizeof(rp_value),
                                             value->place)
                   ? result
                   : NULL;
    }
    if (!has_dollar(value)) {
        return make_room_for_entries(work, value, depth) ? rp_value_share(arena, value) : NULL;
    }
    return expand_entries(work, value, depth);
}

static void declare(expansion *work, const rp_value *parameters) {
    RP_EACH_VALUE (member, parameters) {
        if (is_comment(member)) {
            continue;
        }
        parameter *declared = &work->parameters[rp_names_add(&work->names, member->key)];
        if (declared->value != NULL) {
            rp_report_redefinition(work->folder->report, "parameter", member->key,
                                   member->key_place, declared->value->key_place);
        }
        declared->value = member;
    }
}

const rp_value *rp_parameters_expand(rp_folder *folder, const rp_value *asset,
                                     const rp_value *parameters) {
    if (!rp_folder_spend(folder, rp_value_count(parameters), asset->place)) {
        return NULL;
    }
    expansion work = {.folder = folder, .asset_place = asset->place};
    work.parameters = rp_allocate(rp_value_count(parameters), sizeof *work.parameters);
    declare(&work, parameters);
    const rp_value *expanded = make_room(&work, asset, 0) ? expand_entries(&work, asset, 0) : NULL;
    for (uint32_t number = 0; number < work.names.list.count; number++) {
        if (work.parameters[number].state == UNUSED &&
            expand_parameter(&work, work.names.list.items[number].text, asset->place, 0) == NULL) {
            expanded = NULL;
        }
    }
    rp_names_release(&work.names);
    rp_free(work.parameters);
    return expanded;
}
