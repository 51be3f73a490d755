// The chunks that are JSON objects.
#ifndef RP_REPLAY_JSON_H
#define RP_REPLAY_JSON_H

#include "replay/spool.h"

#include <cjson/cJSON.h>

// Adds its text, and deletes it.
void rp_body_from_json(cJSON *object, rp_bytes *body);

// NULL if it is malformed.
cJSON *rp_body_to_json(const rp_bytes *body);

// Each gives 0 or NULL for a member that is missing, or of another type.
uint32_t rp_member_whole(const cJSON *object, const char *key);
const char *rp_member_text(const cJSON *object, const char *key);

#endif
