// One place in a game's files that uses a part of a module, with the keys that it gives.
#ifndef RP_MODULE_USE_H
#define RP_MODULE_USE_H

#include "module/links.h"
#include "module/part.h"

typedef union {
    rp_expression number; // a constant, unless its key is RP_KEY_VALUE
    const char *text;
    rp_vec3 vector;
    uint32_t id;
} rp_argument;

typedef struct {
    const rp_argument *items;
    uint32_t count;
    rp_place place;
} rp_key_arguments;

typedef struct rp_module_use {
    const rp_module_link *link; // NULL after an error
    rp_module_part part;        // without a table if the program lacks the module
    const rp_key_arguments *keys;
    uint32_t key_count;
} rp_module_use;

// From the "module" and the "with" of an object. Never NULL.
const rp_module_use *rp_module_use_compile(rp_compiler *compiler, rp_part_kind kind,
                                           const rp_value *object);

// How a module knows a tag, an effect, an attribute or a pawn. Events and cues are tags.
static inline uint32_t rp_module_id(rp_key_kind kind, uint16_t number) {
    return number != RP_NONE ? (uint32_t)kind << 16 | number : 0;
}

#endif
