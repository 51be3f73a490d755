#include "scene/camera.h"

static const float steepest_pitch = 1.4F;
static const float clearance_metres = 0.22F; // more than the way to the near plane's corners

rp_camera rp_camera_start(void) {
    return (rp_camera){
        .pitch = -0.2F, .boom_metres = INFINITY, .framing.boom = 5, .anchor = rp_xyz(0, 12, 0)};
}

void rp_camera_turn(rp_camera *camera, float left_radians, float up_radians) {
    camera->yaw = remainderf(camera->yaw + left_radians, 2 * GLM_PIf);
    camera->pitch = glm_clamp(camera->pitch + up_radians, -steepest_pitch, steepest_pitch);
}

void rp_camera_fly(rp_camera *camera, float forward_metres, float right_metres) {
    vec3s ahead = rp_moved(camera->eye, camera->ahead, forward_metres);
    camera->anchor = rp_moved(ahead, camera->right, right_metres);
    camera->framing = (rp_framing){0};
    camera->is_framed = false;
}

// It stops short of touching, so that the next trace starts in the clear.
static float room(const rp_client *client, vec3s from, vec3s direction, float metres) {
    rp_vector to = rp_to_sdk(rp_moved(from, direction, metres));
    float fraction = rp_client_trace(client, rp_to_sdk(from), to, clearance_metres);
    return fraction < 1 ? fmaxf(fraction * metres - 0.02F, 0) : metres;
}

static float eased(float from, float to, float per_second, float seconds) {
    return glm_lerp(to, from, expf(-per_second * seconds));
}

// Over the shoulder of a person; straight behind and above whatever would block that view.
static rp_framing framing_for(const rp_actor_info *body) {
    float size = fmaxf(body->height, 2 * body->radius);
    float headroom = body->height - body->aim_height;
    switch (body->movement) {
    case RP_MOVEMENT_FLOAT:
        return (rp_framing){rp_xyz(0, headroom + 0.6F, 0), 0, 2.5F + 2 * size};
    case RP_MOVEMENT_CLIMB: {
        vec3s outward = rp_turned(body->rotation, rp_xyz(0, headroom + 0.3F * size, 0));
        return (rp_framing){rp_raised(outward, 0.6F * size), 0, 2 + 2.5F * size};
    }
    case RP_MOVEMENT_TANK:
        return (rp_framing){rp_xyz(0, headroom + 0.35F * size, 0), 0, 3.2F * size};
    case RP_MOVEMENT_MECH:
        return (rp_framing){rp_xyz(0, headroom + 0.2F * size, 0), 0.4F * size, 2.3F * size};
    default:
        return (rp_framing){rp_xyz(0, headroom + 0.15F * size, 0), 0.45F * size,
                            (body->movement == RP_MOVEMENT_JET ? 3.4F : 3) * size};
    }
}

static void frame(rp_camera *camera, const rp_actor_info *body, float seconds) {
    rp_framing wanted = framing_for(body);
    rp_framing *framing = &camera->framing;
    float share = camera->is_framed ? eased(0, 1, 4, seconds) : 1;
    framing->lift = glms_vec3_lerp(framing->lift, wanted.lift, share);
    framing->shoulder = glm_lerp(framing->shoulder, wanted.shoulder, share);
    framing->boom = glm_lerp(framing->boom, wanted.boom, share);
}

// Height is eased, so that stairs do not shake the picture.
static void place_anchor(rp_camera *camera, const rp_scene *scene, vec3s origin) {
    vec3s wanted = glms_vec3_add(origin, camera->framing.lift);
    if (camera->is_framed) {
        float slack = camera->framing.boom / 12;
        float height = eased(camera->anchor.y, wanted.y, 18, scene->frame_seconds);
        wanted.y = glm_clamp(height, wanted.y - slack, wanted.y + slack);
    }
    vec3s way = glms_vec3_sub(wanted, origin);
    vec3s direction = glms_vec3_normalize(way);
    camera->anchor =
        rp_moved(origin, direction, room(scene->client, origin, direction, glms_vec3_norm(way)));
}

void rp_camera_hear(rp_camera *camera, const rp_event *event) {
    if (event->kind == RP_EVENT_ACTOR_ENTERED && event->actor.is_new_life) {
        *camera = rp_camera_start();
        camera->yaw = event->actor.yaw;
    }
}

void rp_camera_follow(rp_camera *camera, const rp_scene *scene, float aspect) {
    const rp_actor_info *followed = rp_scene_followed_body(scene);
    const rp_actor_info *body = followed != NULL ? followed : rp_scene_own_body(scene);
    if (followed != NULL && !camera->is_framed) {
        camera->yaw = followed->yaw;
        camera->boom_metres = INFINITY;
    }
    if (body != NULL) {
        frame(camera, body, scene->frame_seconds);
        place_anchor(camera, scene,
                     followed != NULL ? rp_from_sdk(followed->aim_origin) : scene->anchor);
        camera->is_framed = true;
    }
    vec3s right = rp_right_of(camera->yaw);
    vec3s back = glms_vec3_negate(rp_heading(camera->yaw, camera->pitch));
    camera->pivot = rp_moved(camera->anchor, right,
                             room(scene->client, camera->anchor, right, camera->framing.shoulder));

    // It comes in at once and goes out gently.
    float most = room(scene->client, camera->pivot, back, camera->framing.boom);
    camera->boom_metres = eased(fminf(camera->boom_metres, most), most, 5, scene->frame_seconds);
    camera->eye = rp_moved(camera->pivot, back, camera->boom_metres);

    float yaw = camera->yaw + scene->recoil.x;
    float pitch = camera->pitch + scene->recoil.y;
    camera->ahead = rp_heading(yaw, pitch);
    camera->right = rp_right_of(yaw);
    camera->up = rp_heading(yaw, pitch + GLM_PI_2f);
    camera->world_to_clip =
        glms_mat4_mul(glms_perspective(RP_FIELD_OF_VIEW, aspect, RP_NEAR_METRES, RP_FAR_METRES),
                      glms_look(camera->eye, camera->ahead, camera->up));
    glms_frustum_planes(camera->world_to_clip, camera->planes);
}

bool rp_camera_project(const rp_camera *camera, vec3s point, vec2s *place) {
    vec4s clip = glms_mat4_mulv(camera->world_to_clip, glms_vec4(point, 1));
    if (clip.w < RP_NEAR_METRES || fabsf(clip.x) > clip.w || fabsf(clip.y) > clip.w) {
        return false;
    }
    *place = (vec2s){{(1 + clip.x / clip.w) / 2, (1 - clip.y / clip.w) / 2}};
    return true;
}
