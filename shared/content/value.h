// What a game file says, whatever its format, with the place of every key and value.
#ifndef RP_CONTENT_VALUE_H
#define RP_CONTENT_VALUE_H

#include "content/report.h"

typedef enum {
    RP_VALUE_NULL,
    RP_VALUE_FLAG,
    RP_VALUE_NUMBER,
    RP_VALUE_TEXT,
    RP_VALUE_LIST,
    RP_VALUE_OBJECT
} rp_value_kind;

typedef struct rp_value {
    rp_value_kind kind;
    bool flag;
    double number;    // finite, also as a float
    const char *text; // valid UTF-8
    rp_place place;   // of its first character, which for a JSON string is the quote

    const char *key; // in its object, else NULL
    rp_place key_place;
    struct rp_value *next;

    struct rp_value *first; // of a list or an object, in the file's order
    struct rp_value *last;
    uint32_t count;
} rp_value;

// Visits the entries of a list or an object. NULL has none.
#define RP_EACH_VALUE(entry, container)                                        \
    for (const rp_value *(entry) = rp_value_first(container); (entry) != NULL; \
         (entry) = (entry)->next)

static inline const rp_value *rp_value_first(const rp_value *container) {
    return container != NULL ? container->first : NULL;
}

static inline uint32_t rp_value_count(const rp_value *container) {
    return container != NULL ? container->count : 0;
}

static inline bool rp_value_is(const rp_value *value, rp_value_kind kind) {
    return value != NULL && value->kind == kind;
}

// Whether it is exactly this string.
bool rp_value_says(const rp_value *value, const char *text);

// By exact key. NULL if there is none, or if `object` is NULL or no object.
const rp_value *rp_value_member(const rp_value *object, const char *key);

// Whether they say the same in the same order, wherever they stand. Either may be NULL.
bool rp_value_equal(const rp_value *first, const rp_value *second);

// As indented JSON, with short lists and objects on one line.
const char *rp_value_print(rp_arena *arena, const rp_value *value);

#endif
