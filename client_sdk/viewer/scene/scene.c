#include "scene/scene.h"

static void read_own_body(rp_scene *scene) {
    const rp_client *client = scene->client;
    size_t abilities = rp_client_abilities(client, scene->abilities, RP_SCENE_ABILITIES);
    size_t weapons = rp_client_weapons(client, scene->weapons, RP_SCENE_WEAPONS);
    scene->ability_count = rp_at_most(abilities, RP_SCENE_ABILITIES);
    scene->weapon_count = rp_at_most(weapons, RP_SCENE_WEAPONS);
    if (rp_client_targeting(client, &scene->targeting) != RP_OK) {
        scene->targeting = (rp_targeting_info){0};
    }
    rp_vector anchor;
    if (rp_client_camera_anchor(client, &anchor) == RP_OK) {
        scene->anchor = rp_from_sdk(anchor);
    }
    scene->recoil = glms_vec2_zero();
    for (size_t index = 0; index < scene->weapon_count; index++) {
        vec2s recoil = {{scene->weapons[index].recoil_yaw, scene->weapons[index].recoil_pitch}};
        if (glms_vec2_norm(recoil) > glms_vec2_norm(scene->recoil)) {
            scene->recoil = recoil;
        }
    }
}

// Without a body to watch, only what slows the whole session counts.
static void read_slowing(rp_scene *scene) {
    const float change_in_second = 6;
    const rp_vector nowhere = {0, 1e6F, 0};
    const rp_actor_info *body = rp_scene_own_body(scene);
    body = body != NULL ? body : rp_scene_followed_body(scene);
    float scale = rp_client_time_scale_at(scene->client, body != NULL ? body->position : nowhere);
    float most = change_in_second * scene->frame_seconds;
    scene->slowing += glm_clamp((scale > 0 ? 1 - scale : 0) - scene->slowing, -most, most);
    scene->lost_seconds += (double)(scene->slowing * scene->frame_seconds);
}

void rp_scene_read(rp_scene *scene, rp_client *client, double now_seconds) {
    scene->frame_seconds = scene->client == NULL ? 0 : (float)(now_seconds - scene->now_seconds);
    scene->now_seconds = now_seconds;
    scene->client = client;
    if (rp_client_match(client, &scene->match) != RP_OK) {
        scene->match = (rp_match_info){0};
    }
    if (rp_client_mode(client, &scene->mode) != RP_OK) {
        scene->mode = (rp_mode_info){0};
    }
    size_t actors = rp_client_actors(client, scene->actors, RP_SCENE_ACTORS);
    size_t players = rp_client_players(client, scene->players, RP_SCENE_PLAYERS);
    size_t projectiles = rp_client_projectiles(client, scene->projectiles, RP_SCENE_PROJECTILES);
    size_t strikes = rp_client_strikes(client, scene->strikes, RP_SCENE_STRIKES);
    scene->actor_count = rp_at_most(actors, RP_SCENE_ACTORS);
    scene->player_count = rp_at_most(players, RP_SCENE_PLAYERS);
    scene->projectile_count = rp_at_most(projectiles, RP_SCENE_PROJECTILES);
    scene->strike_count = rp_at_most(strikes, RP_SCENE_STRIKES);
    read_own_body(scene);
    read_slowing(scene);
}

const rp_actor_info *rp_scene_own_body(const rp_scene *scene) {
    return scene->actor_count > 0 && scene->actors[0].is_own ? &scene->actors[0] : NULL;
}

const rp_actor_info *rp_scene_followed_body(const rp_scene *scene) {
    for (size_t index = 0; index < scene->actor_count && scene->followed != 0; index++) {
        if (scene->actors[index].player == scene->followed) {
            return &scene->actors[index];
        }
    }
    return NULL;
}

bool rp_scene_is_onlooking(const rp_scene *scene) {
    return rp_client_is_spectator(scene->client) || scene->match.phase == RP_MATCH_LOBBY ||
           scene->match.phase == RP_MATCH_COUNTDOWN;
}

const rp_actor_info *rp_scene_actor(const rp_scene *scene, rp_actor_id id) {
    for (size_t index = 0; index < scene->actor_count; index++) {
        if (scene->actors[index].id == id) {
            return &scene->actors[index];
        }
    }
    return NULL;
}

const rp_player_info *rp_scene_player(const rp_scene *scene, rp_player_id id) {
    for (size_t index = 0; index < scene->player_count; index++) {
        if (scene->players[index].id == id) {
            return &scene->players[index];
        }
    }
    return NULL;
}

bool rp_scene_is_spirit(const rp_scene *scene, const rp_actor_info *actor) {
    rp_pawn_info pawn;
    return rp_client_pawn(scene->client, actor->pawn, &pawn) == RP_OK && pawn.is_spirit;
}

bool rp_scene_is_downed(const rp_scene *scene, const rp_actor_info *actor) {
    rp_condition_info condition;
    return rp_client_condition(scene->client, actor->id, &condition) == RP_OK &&
           condition.is_downed;
}

bool rp_scene_can_be_hit(const rp_scene *scene, const rp_actor_info *actor) {
    rp_pawn_info pawn;
    return !actor->is_dead && !actor->is_stowed &&
           rp_client_pawn(scene->client, actor->pawn, &pawn) == RP_OK && pawn.is_solid;
}

size_t rp_scene_boxes(const rp_scene *scene, const rp_actor_info *actor,
                      rp_hit_box_info boxes[RP_SCENE_BOXES]) {
    return rp_at_most(rp_client_hit_boxes(scene->client, actor->id, boxes, RP_SCENE_BOXES),
                      RP_SCENE_BOXES);
}

rp_id rp_scene_ready_ability(const rp_scene *scene, rp_id button) {
    const rp_ability_info *best = NULL;
    for (size_t index = 0; index < scene->ability_count; index++) {
        const rp_ability_info *each = &scene->abilities[index];
        if (each->button == button && (best == NULL || each->priority > best->priority) &&
            rp_client_obstacle(scene->client, each->ability).reason == RP_REASON_NONE) {
            best = each;
        }
    }
    return best != NULL ? best->ability : 0;
}

const rp_actor_info *rp_scene_watched_body(const rp_scene *scene) {
    const rp_actor_info *own = rp_scene_own_body(scene);
    return own != NULL ? own : rp_scene_followed_body(scene);
}
