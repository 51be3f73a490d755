// The JSON that the tool reads from disk, and that which it makes, which has no places.
#ifndef RP_VOICE_VALUES_H
#define RP_VOICE_VALUES_H

#include "content/build.h"

// NULL after reporting why it cannot be read.
const rp_value *rp_json_from_disk(rp_arena *arena, rp_report *report, const char *path);

rp_value *rp_new_object(rp_arena *arena);
rp_value *rp_new_flag(rp_arena *arena, bool flag);

// `entries` end with NULL.
rp_value *rp_new_list(rp_arena *arena, rp_value *const *entries);
#define RP_NEW_LIST(arena, ...) rp_new_list(arena, (rp_value *const[]){__VA_ARGS__, NULL})

// To three decimals.
rp_value *rp_new_number(rp_arena *arena, float number);

// Made valid UTF-8, which a path need not be.
rp_value *rp_new_text(rp_arena *arena, const char *text);

void rp_put(rp_value *object, const char *key, rp_value *member);

// NULL unless the object has a string of that key.
const char *rp_text_in(const rp_value *object, const char *key);

#endif
