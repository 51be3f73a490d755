// Making values. A finished value never changes, so values may share their entries.
#ifndef RP_CONTENT_BUILD_H
#define RP_CONTENT_BUILD_H

#include "content/value.h"

rp_value *rp_value_new(rp_arena *arena, rp_value_kind kind, rp_place place);
rp_value *rp_value_new_number(rp_arena *arena, double number, rp_place place);
rp_value *rp_value_new_text(rp_arena *arena, const char *text, size_t length, rp_place place);

// A copy that belongs to no container. It shares the entries, so nothing may be appended to it.
rp_value *rp_value_share(rp_arena *arena, const rp_value *value);

void rp_value_append(rp_value *container, rp_value *entry);
void rp_value_put(rp_value *object, const char *key, rp_place key_place, rp_value *member);

// Changes what a value says, but not its key or its position in its container.
void rp_value_assign(rp_value *value, const rp_value *source);

// "a number", "a list"
const char *rp_value_kind_name(rp_value_kind kind);

#endif
