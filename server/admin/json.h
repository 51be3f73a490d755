// What answers need beyond cJSON. Every text goes through here, since one that is not UTF-8 would
// spoil the whole answer.
#ifndef RP_ADMIN_JSON_H
#define RP_ADMIN_JSON_H

#include "base/arena.h"

#include <cJSON.h>
#include <stdint.h>

// NULL gives null.
cJSON *rp_json_text(const char *text);
void rp_json_add_text(cJSON *object, const char *key, const char *text);

// "" gives null too.
void rp_json_add_text_or_null(cJSON *object, const char *key, const char *text);

void rp_json_add_count(cJSON *object, const char *key, uint64_t count);

// To three decimals. What is not finite gives null.
void rp_json_add_rounded(cJSON *object, const char *key, double number);

// Adds an empty object to the list, and returns it.
cJSON *rp_json_append_object(cJSON *list);

// {key: value}
cJSON *rp_json_wrap(const char *key, cJSON *value);

// Prints it on one line, and deletes it.
const char *rp_json_finish(rp_arena *arena, cJSON *json);

#endif
