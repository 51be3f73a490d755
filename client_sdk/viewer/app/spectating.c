#include "app/spectating.h"

static const float flying_speed = 12;
static const float fast_factor = 4;

void rp_spectating_step(rp_spectating *spectating, rp_scene *scene, bool is_forward) {
    rp_player_id chosen = 0;
    uint32_t least_gap = UINT32_MAX;
    for (size_t index = 0; index < scene->player_count; index++) {
        rp_player_id id = scene->players[index].id;
        uint32_t gap = (is_forward ? id - scene->followed : scene->followed - id) - 1;
        if (gap <= least_gap) {
            chosen = id;
            least_gap = gap;
        }
    }
    scene->followed = chosen;
    spectating->is_flying = false;
}

// False if no key asks for it.
static bool fly(rp_camera *camera, const bool *is_down, float seconds) {
    int forward = is_down[RP_KEY_FORWARD] - is_down[RP_KEY_BACK];
    int right = is_down[RP_KEY_RIGHT] - is_down[RP_KEY_LEFT];
    float metres = flying_speed * (is_down[SDL_SCANCODE_LSHIFT] ? fast_factor : 1) * seconds;
    if (forward != 0 || right != 0) {
        rp_camera_fly(camera, metres * (float)forward, metres * (float)right);
    }
    return forward != 0 || right != 0;
}

void rp_spectating_update(rp_spectating *spectating, rp_scene *scene, rp_camera *camera,
                          const bool *is_down) {
    if (!rp_scene_is_onlooking(scene)) {
        return;
    }
    spectating->is_flying |= fly(camera, is_down, scene->frame_seconds);
    if (!rp_client_is_spectator(scene->client)) {
        return;
    }
    if (spectating->is_flying) {
        scene->followed = 0;
        rp_client_roam(scene->client, rp_to_sdk(camera->anchor));
        return;
    }
    // A replay that has jumped has no players for a moment.
    if (scene->player_count == 0 && rp_client_playback(scene->client, &(rp_playback_info){0})) {
        return;
    }
    if (rp_scene_player(scene, scene->followed) == NULL) {
        rp_spectating_step(spectating, scene, true);
    }
    if (scene->followed != 0) {
        rp_client_follow(scene->client, scene->followed);
    }
}
