// Reads a member of an object by its key, while a game is compiled.
#ifndef RP_ABILITY_MEMBERS_H
#define RP_ABILITY_MEMBERS_H

#include "ability/compiler.h"

// From 0 to `maximum`.
static inline float rp_member_number(rp_compiler *compiler, const rp_value *object, const char *key,
                                     float maximum, float fallback) {
    return rp_expect_number(compiler->report, rp_value_member(object, key), 0, maximum, fallback);
}

static inline uint16_t rp_member_tag(rp_compiler *compiler, const rp_value *object, const char *key,
                                     rp_mention_kind use) {
    return rp_compile_tag(compiler, rp_value_member(object, key), use);
}

#endif
