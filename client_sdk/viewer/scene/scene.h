// The SDK's lists, read once a frame.
#ifndef RP_VIEWER_SCENE_SCENE_H
#define RP_VIEWER_SCENE_SCENE_H

#include "scene/space.h"
#include "scene/workers.h"

enum {
    RP_SCENE_ACTORS = 1024,
    RP_SCENE_PLAYERS = 4096,
    RP_SCENE_PROJECTILES = 1024,
    RP_SCENE_STRIKES = 512,
    RP_SCENE_ABILITIES = 256,
    RP_SCENE_WEAPONS = 32,
    RP_SCENE_BOXES = 32
};

typedef struct {
    rp_client *client;
    rp_workers *workers; // or NULL
    double now_seconds;
    float frame_seconds;
    float slowing; // the share of time that slow motion takes where the watched body is; eased
    double lost_seconds; // to that, so far
    rp_match_info match;
    rp_mode_info mode;
    rp_targeting_info targeting;
    rp_player_id followed; // by a spectator; or 0
    vec3s anchor;          // where the player's body aims from, gliding after a handover
    vec2s recoil;          // yaw and pitch, of the held weapon that has the most
    size_t actor_count;
    size_t player_count;
    size_t projectile_count;
    size_t strike_count;
    size_t ability_count;
    size_t weapon_count;
    rp_actor_info actors[RP_SCENE_ACTORS];
    rp_player_info players[RP_SCENE_PLAYERS];
    rp_projectile_info projectiles[RP_SCENE_PROJECTILES];
    rp_strike_info strikes[RP_SCENE_STRIKES];
    rp_ability_info abilities[RP_SCENE_ABILITIES];
    rp_weapon_info weapons[RP_SCENE_WEAPONS];
} rp_scene;

void rp_scene_read(rp_scene *scene, rp_client *client, double now_seconds);

// The clock that cues play by.
static inline double rp_scene_slowed_seconds(const rp_scene *scene) {
    return scene->now_seconds - scene->lost_seconds;
}

// Each gives NULL if there is none.
const rp_actor_info *rp_scene_own_body(const rp_scene *scene);
const rp_actor_info *rp_scene_followed_body(const rp_scene *scene);
const rp_actor_info *rp_scene_watched_body(const rp_scene *scene); // either of those
const rp_actor_info *rp_scene_actor(const rp_scene *scene, rp_actor_id id);
const rp_player_info *rp_scene_player(const rp_scene *scene, rp_player_id id);

// Whether the player is not meant to have a body: it is a spectator, or the match has yet to start.
bool rp_scene_is_onlooking(const rp_scene *scene);

bool rp_scene_is_spirit(const rp_scene *scene, const rp_actor_info *actor);
bool rp_scene_is_downed(const rp_scene *scene, const rp_actor_info *actor);
bool rp_scene_can_be_hit(const rp_scene *scene, const rp_actor_info *actor);
size_t rp_scene_boxes(const rp_scene *scene, const rp_actor_info *actor,
                      rp_hit_box_info boxes[RP_SCENE_BOXES]);

// The ability that a press of the button would start now, or 0.
rp_id rp_scene_ready_ability(const rp_scene *scene, rp_id button);

#endif
