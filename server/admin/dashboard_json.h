// What the dashboard shows of a session, as the API words it. None of this touches a world.
#ifndef RP_ADMIN_DASHBOARD_JSON_H
#define RP_ADMIN_DASHBOARD_JSON_H

#include "admin/json.h"
#include "sim/inspection/inspection.h"

enum { RP_MAX_LEVEL_SHAPES = 16384 }; // of its triangles, and as many again of its structures

// dashboard_actors.c
cJSON *rp_json_sketched_actor(const rp_game *game, const rp_sketched_actor *actor);
cJSON *rp_json_portrait(const rp_portrait *portrait);

// dashboard_shapes.c: seen from above. The level may be NULL.
cJSON *rp_json_level(const rp_game *game, const rp_level *level);
cJSON *rp_json_wrecks(const rp_sketch *sketch);

// It changes whenever rp_json_wrecks would, and costs far less.
uint64_t rp_wrecks_revision(const rp_sketch *sketch);

#endif
