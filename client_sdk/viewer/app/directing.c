#include "app/directing.h"

// The sharp range, as shares of the subject's distance.
static const float sharp_from = 0.6F;
static const float sharp_to = 1.5F;

void rp_directing_release(rp_directing *directing) {
    rp_director_destroy(directing->director);
    *directing = (rp_directing){0};
}

void rp_directing_load(rp_directing *directing, const rp_client *client, rp_art *art) {
    rp_directing_release(directing);
    directing->director = rp_director_create(client, art, "art/cameras.json");
}

static rp_actor_id subject_of(const rp_scene *scene) {
    const rp_actor_info *followed = rp_scene_followed_body(scene);
    return followed != NULL ? followed->id : rp_client_body(scene->client);
}

void rp_directing_turn(rp_directing *directing, rp_camera *camera, const rp_scene *scene) {
    if (rp_scene_own_body(scene) != NULL && (directing->turn.x != 0 || directing->turn.y != 0)) {
        rp_camera_turn(camera, directing->turn.x, directing->turn.y);
    }
    directing->turn = (vec2s){0};
}

void rp_directing_apply(rp_directing *directing, rp_camera *shown, const rp_scene *scene,
                        float aspect) {
    rp_director_view play = {.eye = rp_to_sdk(shown->eye),
                             .yaw = atan2f(shown->ahead.x, shown->ahead.z),
                             .pitch = asinf(glm_clamp(shown->ahead.y, -1, 1)),
                             .field_of_view = shown->field_of_view};
    rp_director_view view;
    if (directing->director == NULL ||
        rp_director_update(directing->director, subject_of(scene), scene->frame_seconds, &play,
                           &view) != RP_OK) {
        return;
    }
    directing->turn = (vec2s){{view.turn_yaw, view.turn_pitch}};
    directing->hides_hud = view.hides_hud;
    directing->hides_crosshair = !view.keeps_aim;
    directing->focus =
        (rp_focus){sharp_from * view.focus_metres, sharp_to * view.focus_metres, view.blur, 1};
    rp_lens lens = rp_lens_turned(rp_from_sdk(view.eye), rp_xyz(view.yaw, view.pitch, view.roll),
                                  view.field_of_view, aspect);
    rp_camera_take_lens(shown, &lens);
}
