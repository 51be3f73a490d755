#include "content/build.h"

#include "base/effort.h"

#include <string.h>

bool rp_value_says(const rp_value *value, const char *text) {
    return rp_value_is(value, RP_VALUE_TEXT) && strcmp(value->text, text) == 0;
}

const rp_value *rp_value_member(const rp_value *object, const char *key) {
    if (!rp_value_is(object, RP_VALUE_OBJECT)) {
        return NULL;
    }
    rp_effort_spend((uint64_t)object->count * RP_EFFORT_OF_COMPARISON);
    RP_EACH_VALUE (member, object) {
        if (strcmp(member->key, key) == 0) {
            return member;
        }
    }
    return NULL;
}

rp_value *rp_value_new(rp_arena *arena, rp_value_kind kind, rp_place place) {
    rp_value *value = RP_ARENA_NEW(arena, rp_value, 1);
    value->kind = kind;
    value->place = place;
    return value;
}

rp_value *rp_value_new_number(rp_arena *arena, double number, rp_place place) {
    rp_value *value = rp_value_new(arena, RP_VALUE_NUMBER, place);
    value->number = number;
    return value;
}

rp_value *rp_value_new_text(rp_arena *arena, const char *text, size_t length, rp_place place) {
    rp_value *value = rp_value_new(arena, RP_VALUE_TEXT, place);
    value->text = rp_arena_copy(arena, text, length);
    return value;
}

rp_value *rp_value_share(rp_arena *arena, const rp_value *value) {
    rp_value *copy = RP_ARENA_NEW(arena, rp_value, 1);
    rp_value_assign(copy, value);
    return copy;
}

void rp_value_append(rp_value *container, rp_value *entry) {
    if (container->last == NULL) {
        container->first = entry;
    } else {
        container->last->next = entry;
    }
    entry->next = NULL;
    container->last = entry;
    container->count++;
}

void rp_value_put(rp_value *object, const char *key, rp_place key_place, rp_value *member) {
    member->key = key;
    member->key_place = key_place;
    rp_value_append(object, member);
}

void rp_value_assign(rp_value *value, const rp_value *source) {
    rp_value assigned = *source;
    assigned.key = value->key;
    assigned.key_place = value->key_place;
    assigned.next = value->next;
    *value = assigned;
}

const char *rp_value_kind_name(rp_value_kind kind) {
    static const char *const names[] = {
        [RP_VALUE_NULL] = "null",       [RP_VALUE_FLAG] = "true or false",
        [RP_VALUE_NUMBER] = "a number", [RP_VALUE_TEXT] = "a string",
        [RP_VALUE_LIST] = "a list",     [RP_VALUE_OBJECT] = "an object",
    };
    return names[kind];
}

static bool is_same_text(const char *first, const char *second) {
    return first == NULL || second == NULL ? first == second : strcmp(first, second) == 0;
}

// The limit on a file's depth bounds the recursion.
bool rp_value_equal(const rp_value *first, const rp_value *second) {
    if (first == NULL || second == NULL) {
        return first == second;
    }
    if (first->kind != second->kind || first->flag != second->flag ||
        first->number != second->number || first->count != second->count ||
        !is_same_text(first->text, second->text)) {
        return false;
    }
    const rp_value *other = second->first;
    RP_EACH_VALUE (entry, first) {
        if (!is_same_text(entry->key, other->key) || !rp_value_equal(entry, other)) {
            return false;
        }
        other = other->next;
    }
    return true;
}
