#include "input/spectating.h"

static const float flying_speed = 12;
static const float easing_per_second = 6;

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
    *spectating = (rp_spectating){0};
}

// The velocity eases, and the way is its integral, so the path is the same at any frame rate.
static void fly(rp_spectating *spectating, rp_camera *camera, vec3s thrust, float seconds) {
    vec3s wanted = glms_vec3_scale(thrust, flying_speed);
    vec3s excess = glms_vec3_sub(spectating->velocity, wanted);
    float kept = expf(-easing_per_second * seconds);
    spectating->velocity = rp_moved(wanted, excess, kept);
    rp_camera_fly(
        camera, rp_moved(glms_vec3_scale(wanted, seconds), excess, (1 - kept) / easing_per_second));
}

void rp_spectating_update(rp_spectating *spectating, rp_scene *scene, rp_camera *camera,
                          vec3s thrust) {
    if (!rp_scene_is_onlooking(scene)) {
        *spectating = (rp_spectating){0};
        return;
    }
    spectating->is_flying |= glms_vec3_norm2(thrust) > 0;
    if (spectating->is_flying) {
        fly(spectating, camera, thrust, scene->frame_seconds);
    }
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
