#include "scene/camera.h"

static const float steepest_pitch = 1.4F;
static const float clearance_metres = 0.22F; // more than the way to the near plane's corners
static const float lock_per_second = 9;
static const float chase_per_second = 2.5F;
static const float chase_waits_seconds = 3;
static const float glide_per_second = 5;

rp_camera rp_camera_start(void) {
    return (rp_camera){.pitch = -0.2F,
                       .field_of_view = RP_FIELD_OF_VIEW,
                       .untouched_seconds = INFINITY,
                       .boom_metres = INFINITY,
                       .framing.boom = 5,
                       .anchor = rp_xyz(0, 12, 0)};
}

void rp_camera_turn(rp_camera *camera, float left_radians, float up_radians) {
    camera->yaw = remainderf(camera->yaw + left_radians, 2 * GLM_PIf);
    camera->pitch = glm_clamp(camera->pitch + up_radians, -steepest_pitch, steepest_pitch);
    camera->untouched_seconds = 0;
}

void rp_camera_fly(rp_camera *camera, vec3s metres) {
    vec3s ahead = rp_moved(camera->eye, camera->ahead, metres.z);
    camera->anchor = rp_raised(rp_moved(ahead, camera->right, metres.x), metres.y);
    camera->glide = glms_vec3_zero();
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

// How far an eased value is from a goal that has moved evenly by `travel` in these seconds.
static float lag_after(float lag, float travel, float per_second, float seconds) {
    float span = per_second * seconds;
    return span > 0 ? lag * expf(-span) + travel * expm1f(-span) / span : lag - travel;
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
        float lag = lag_after(camera->height_lag, wanted.y - camera->wanted_height, 18,
                              scene->frame_seconds);
        camera->height_lag = glm_clamp(lag, -slack, slack);
    } else {
        camera->height_lag = 0;
    }
    camera->wanted_height = wanted.y;
    wanted.y += camera->height_lag;
    vec3s way = glms_vec3_sub(wanted, origin);
    vec3s direction = glms_vec3_normalize(way);
    camera->anchor =
        rp_moved(origin, direction, room(scene->client, origin, direction, glms_vec3_norm(way)));
}

void rp_camera_hear(rp_camera *camera, const rp_event *event) {
    if (event->kind == RP_EVENT_ACTOR_ENTERED && event->actor.is_new_life) {
        float field_of_view = camera->field_of_view;
        *camera = rp_camera_start();
        camera->field_of_view = field_of_view;
        camera->yaw = event->actor.yaw;
    }
}

// `goal` is that of the frame before, or NAN if there was none, and becomes `wanted`.
static float chased(float angle, float *goal, float wanted, float per_second, float seconds) {
    float earlier = isnan(*goal) ? wanted : *goal;
    float lag = lag_after(remainderf(angle - earlier, 2 * GLM_PIf),
                          remainderf(wanted - earlier, 2 * GLM_PIf), per_second, seconds);
    *goal = wanted;
    return remainderf(wanted + lag, 2 * GLM_PIf);
}

// It looks along the line from the body to the target, and from so far above that the target stands
// a little over the middle of the picture. A target overhead gives no bearing worth turning to.
static void face_target(rp_camera *camera, const rp_actor_info *target, float seconds) {
    const float above_middle = 0.07F;
    const float least_metres = 4;
    vec3s way = glms_vec3_sub(rp_from_sdk(target->aim_origin), camera->anchor);
    float across = hypotf(way.x, way.z);
    camera->yaw = chased(camera->yaw, &camera->wanted_yaw, atan2f(way.x, way.z),
                         lock_per_second * fminf(across, 1), seconds);
    across = fmaxf(across, least_metres);
    float parallax = above_middle * camera->framing.boom / hypotf(across, way.y);
    float pitch = atan2f(way.y, across) - above_middle - parallax;
    camera->pitch =
        chased(camera->pitch, &camera->wanted_pitch,
               glm_clamp(pitch, -steepest_pitch, steepest_pitch), lock_per_second, seconds);
}

// A spectator's camera swings in behind the body, unless it has lately been turned.
static void steer(rp_camera *camera, const rp_scene *scene, const rp_actor_info *followed) {
    const rp_actor_info *target = rp_scene_actor(scene, camera->target);
    float seconds = scene->frame_seconds;
    rp_actor_id chased_actor = target != NULL ? target->id : followed != NULL ? followed->id : 0;
    if (chased_actor != camera->chased) {
        camera->chased = chased_actor;
        camera->wanted_yaw = NAN;
        camera->wanted_pitch = NAN;
    }
    camera->untouched_seconds += seconds;
    if (target != NULL) {
        face_target(camera, target, seconds);
    } else if (followed != NULL) {
        float chasing = glm_clamp(camera->untouched_seconds - chase_waits_seconds, 0, seconds);
        camera->yaw =
            chased(camera->yaw, &camera->wanted_yaw, followed->yaw, chase_per_second, chasing);
    }
}

static void place_eye(rp_camera *camera, const rp_scene *scene) {
    vec3s right = rp_right_of(camera->yaw);
    vec3s back = glms_vec3_negate(rp_heading(camera->yaw, camera->pitch));
    camera->pivot = rp_moved(camera->anchor, right,
                             room(scene->client, camera->anchor, right, camera->framing.shoulder));

    // It comes in at once and goes out gently.
    float most = room(scene->client, camera->pivot, back, camera->framing.boom);
    camera->boom_metres = eased(fminf(camera->boom_metres, most), most, 5, scene->frame_seconds);
    camera->eye = rp_moved(camera->pivot, back, camera->boom_metres);
}

static void look(rp_camera *camera, const rp_scene *scene, float aspect) {
    camera->field_of_view = camera->field_of_view > 0 ? camera->field_of_view : RP_FIELD_OF_VIEW;
    float yaw = camera->yaw + scene->recoil.x;
    float pitch = camera->pitch + scene->recoil.y;
    camera->ahead = rp_heading(yaw, pitch);
    camera->right = rp_right_of(yaw);
    camera->up = rp_heading(yaw, pitch + GLM_PI_2f);
    camera->world_to_clip = glms_mat4_mul(
        glms_perspective(camera->field_of_view, aspect, RP_NEAR_METRES, RP_FAR_METRES),
        glms_look(camera->eye, camera->ahead, camera->up));
    glms_frustum_planes(camera->world_to_clip, camera->planes);
}

void rp_camera_follow(rp_camera *camera, const rp_scene *scene, float aspect) {
    const rp_actor_info *followed = rp_scene_followed_body(scene);
    const rp_actor_info *body = followed != NULL ? followed : rp_scene_own_body(scene);
    bool is_new = followed != NULL && (followed->id != camera->followed || !camera->is_framed);
    vec3s last_eye = camera->eye;
    if (is_new) {
        camera->yaw = camera->has_view ? camera->yaw : followed->yaw;
        camera->followed = followed->id;
        camera->untouched_seconds = INFINITY;
        camera->boom_metres = INFINITY;
        camera->is_framed = false;
    }
    if (body != NULL) {
        frame(camera, body, scene->frame_seconds);
        place_anchor(camera, scene,
                     followed != NULL ? rp_from_sdk(followed->aim_origin) : scene->anchor);
        camera->is_framed = true;
    }
    steer(camera, scene, followed);
    place_eye(camera, scene);
    if (is_new && camera->has_view) {
        camera->glide = glms_vec3_sub(last_eye, camera->eye);
    }
    camera->glide =
        glms_vec3_scale(camera->glide, eased(1, 0, glide_per_second, scene->frame_seconds));
    camera->eye = glms_vec3_add(camera->eye, camera->glide);
    camera->has_view |= body != NULL;
    look(camera, scene, aspect);
}

rp_lens rp_camera_lens(const rp_camera *camera, float aspect) {
    vec3s ahead = rp_moved(camera->ahead, camera->right, -tanf(camera->shake.x));
    ahead = glms_vec3_normalize(rp_moved(ahead, camera->up, tanf(camera->shake.y)));
    vec3s up = glms_vec3_rotate(camera->up, camera->shake.z, camera->ahead);
    return rp_lens_at(camera->eye, ahead, up, camera->field_of_view, aspect);
}

void rp_camera_take_lens(rp_camera *camera, const rp_lens *lens) {
    camera->eye = lens->eye;
    camera->ahead = lens->ahead;
    camera->right = lens->right;
    camera->up = lens->up;
    camera->yaw = atan2f(lens->ahead.x, lens->ahead.z);
    camera->pitch = asinf(glm_clamp(lens->ahead.y, -1, 1));
    camera->field_of_view = lens->field_of_view;
    camera->world_to_clip = lens->world_to_clip;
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
