// The SDK's lists, read once a frame.
#ifndef RP_VIEWER_SCENE_SCENE_H
#define RP_VIEWER_SCENE_SCENE_H

#include "scene/space.h"

enum { RP_SCENE_ACTORS = 1024, RP_SCENE_PLAYERS = 4096, RP_SCENE_PROJECTILES = 1024 };

typedef struct {
    const rp_client *client;
    double now_seconds;
    float frame_seconds;
    rp_match_info match;
    size_t actor_count;
    size_t player_count;
    size_t projectile_count;
    rp_actor_info actors[RP_SCENE_ACTORS];
    rp_player_info players[RP_SCENE_PLAYERS];
    rp_projectile_info projectiles[RP_SCENE_PROJECTILES];
} rp_scene;

void rp_scene_read(rp_scene *scene, const rp_client *client, double now_seconds);

// Each gives NULL if there is none.
const rp_actor_info *rp_scene_own_body(const rp_scene *scene);
const rp_actor_info *rp_scene_actor(const rp_scene *scene, rp_actor_id id);
const rp_player_info *rp_scene_player(const rp_scene *scene, rp_player_id id);

#endif
