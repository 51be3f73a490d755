#include "scene/camera.h"

static const float field_of_view = 0.98F;
static const float steepest_pitch = 1.4F;
static const float near_metres = 0.1F;
static const float far_metres = 1500;
static const float clearance_metres = 0.22F; // more than the way to the near plane's corners
static const float longest_aim_metres = 100;

// A point right beside the body would spin it round.
static const float shortest_aim_metres = 1;

// The crosshair is off to one side of the body, so it often misses a foe that is within a lunge.
static const float lunge_metres = 4.5F;
static const float least_lunge_cosine = 0.7F;

rp_camera rp_camera_start(void) {
    return (rp_camera){.pitch = -0.2F, .boom_metres = INFINITY, .anchor = rp_xyz(0, 12, 0)};
}

void rp_camera_turn(rp_camera *camera, float left_radians, float up_radians) {
    camera->yaw = remainderf(camera->yaw + left_radians, 2 * GLM_PIf);
    camera->pitch = glm_clamp(camera->pitch + up_radians, -steepest_pitch, steepest_pitch);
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

// Height is eased, so that stairs do not shake the picture.
static void place_anchor(rp_camera *camera, const rp_scene *scene, const rp_actor_info *body) {
    vec3s middle = rp_raised(rp_from_sdk(body->position), body->height / 2);
    float wanted = body->position.y + 1.15F * body->height;
    float height = eased(camera->anchor.y, wanted, 18, scene->frame_seconds);
    height = glm_clamp(height, wanted - body->height / 4, wanted + body->height / 4);
    float rise = room(scene->client, middle, rp_xyz(0, 1, 0), height - middle.y);
    camera->anchor = rp_raised(middle, rise);
}

void rp_camera_follow(rp_camera *camera, const rp_scene *scene, float aspect) {
    const rp_actor_info *body = rp_scene_own_body(scene);
    float size = body != NULL ? body->height : 1.8F;
    if (body != NULL) {
        place_anchor(camera, scene, body);
    }
    vec3s right = rp_right_of(camera->yaw);
    vec3s ahead = rp_heading(camera->yaw, camera->pitch);
    vec3s back = glms_vec3_negate(ahead);
    camera->pivot =
        rp_moved(camera->anchor, right, room(scene->client, camera->anchor, right, 0.45F * size));

    // It comes in at once and goes out gently.
    float most = room(scene->client, camera->pivot, back, 3 * size);
    camera->boom_metres = eased(fminf(camera->boom_metres, most), most, 5, scene->frame_seconds);
    camera->eye = rp_moved(camera->pivot, back, camera->boom_metres);
    camera->world_to_clip =
        glms_mat4_mul(glms_perspective(field_of_view, aspect, near_metres, far_metres),
                      glms_look(camera->eye, ahead, rp_xyz(0, 1, 0)));
}

bool rp_camera_project(const rp_camera *camera, vec3s point, vec2s *place) {
    vec4s clip = glms_mat4_mulv(camera->world_to_clip, glms_vec4(point, 1));
    if (clip.w < near_metres || fabsf(clip.x) > clip.w || fabsf(clip.y) > clip.w) {
        return false;
    }
    *place = (vec2s){{(1 + clip.x / clip.w) / 2, (1 - clip.y / clip.w) / 2}};
    return true;
}

// How far along the line it passes nearest to the actor's axis, or INFINITY if it misses.
static float distance_to_actor(vec3s from, vec3s ahead, const rp_actor_info *actor) {
    vec3s offset = glms_vec3_sub(rp_from_sdk(actor->position), from);
    float metres =
        (offset.x * ahead.x + offset.z * ahead.z) / (ahead.x * ahead.x + ahead.z * ahead.z);
    vec3s passing = glms_vec3_sub(glms_vec3_scale(ahead, metres), offset);
    bool hits = metres > 0 && hypotf(passing.x, passing.z) <= actor->radius && passing.y >= 0 &&
                passing.y <= actor->height;
    return hits ? metres : INFINITY;
}

// Starting at the pivot leaves out what lies between the camera and the body.
static vec3s point_under_crosshair(const rp_camera *camera, const rp_scene *scene,
                                   rp_actor_id *target) {
    vec3s ahead = rp_heading(camera->yaw, camera->pitch);
    rp_vector end = rp_to_sdk(rp_moved(camera->pivot, ahead, longest_aim_metres));
    float metres =
        longest_aim_metres * rp_client_trace(scene->client, rp_to_sdk(camera->pivot), end, 0);
    for (size_t index = 0; index < scene->actor_count; index++) {
        const rp_actor_info *actor = &scene->actors[index];
        float to_actor = distance_to_actor(camera->pivot, ahead, actor);
        if (!actor->is_own && !actor->is_dead && to_actor < metres) {
            metres = to_actor;
            *target = actor->id;
        }
    }
    return rp_moved(camera->pivot, ahead, fmaxf(metres, shortest_aim_metres));
}

// 0 if there is none.
static rp_actor_id nearest_foe_ahead(const rp_camera *camera, const rp_scene *scene,
                                     const rp_actor_info *body) {
    rp_actor_id nearest = 0;
    float least_metres = lunge_metres;
    for (size_t index = 0; index < scene->actor_count; index++) {
        const rp_actor_info *actor = &scene->actors[index];
        vec3s offset = glms_vec3_sub(rp_from_sdk(actor->position), rp_from_sdk(body->position));
        float metres = glms_vec3_norm(offset);
        bool is_ally = body->team != 0 && actor->team == body->team;
        bool is_ahead =
            glms_vec3_dot(offset, rp_heading(camera->yaw, 0)) > least_lunge_cosine * metres;
        if (!actor->is_dead && !is_ally && is_ahead && metres < least_metres) {
            nearest = actor->id;
            least_metres = metres;
        }
    }
    return nearest;
}

rp_input rp_camera_input(const rp_camera *camera, const rp_scene *scene, float forward,
                         float right) {
    rp_input input = {.yaw = camera->yaw, .pitch = camera->pitch};
    const rp_actor_info *body = rp_scene_own_body(scene);
    if (body != NULL) {
        vec3s muzzle = rp_raised(rp_from_sdk(body->position), body->aim_height);
        vec3s aim = glms_vec3_sub(point_under_crosshair(camera, scene, &input.target), muzzle);
        input.yaw = atan2f(aim.x, aim.z);
        input.pitch = atan2f(aim.y, hypotf(aim.x, aim.z));
        input.target = input.target != 0 ? input.target : nearest_foe_ahead(camera, scene, body);
    }
    vec3s travel = rp_moved(glms_vec3_scale(rp_heading(camera->yaw, 0), forward),
                            rp_right_of(camera->yaw), right);
    input.forward = glms_vec3_dot(travel, rp_heading(input.yaw, 0));
    input.right = glms_vec3_dot(travel, rp_right_of(input.yaw));
    return input;
}
