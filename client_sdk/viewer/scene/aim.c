#include "scene/aim.h"

static const float longest_aim_metres = 500;

// A point right beside the body would spin it round.
static const float shortest_aim_metres = 1;

// The crosshair is off to one side of the body, so it often misses a foe that is within a lunge.
static const float lunge_metres = 4.5F;
static const float least_lunge_cosine = 0.7F;

// Each of these gives how far along the line a point within the shape is, or INFINITY for a miss.

static float distance_to_capsule(vec3s from, vec3s ahead, const rp_hit_box_info *box) {
    vec3s start = glms_vec3_sub(rp_from_sdk(box->from), from);
    vec3s axis = glms_vec3_sub(rp_from_sdk(box->to), rp_from_sdk(box->from));
    vec3s across = rp_moved(axis, ahead, -glms_vec3_dot(axis, ahead));
    float share = -glms_vec3_dot(start, across) / fmaxf(glms_vec3_norm2(across), 1e-9F);
    vec3s nearest = rp_moved(start, axis, glm_clamp_zo(share));
    float metres = glms_vec3_dot(nearest, ahead);
    bool hits = metres > 0 && glms_vec3_norm(rp_moved(nearest, ahead, -metres)) <= box->radius;
    return hits ? metres : INFINITY;
}

static float distance_to_block(vec3s from, vec3s ahead, const rp_hit_box_info *box) {
    const float *turn = box->rotation;
    const float inverse[4] = {-turn[0], -turn[1], -turn[2], turn[3]};
    vec3s start = rp_turned(inverse, glms_vec3_sub(from, rp_from_sdk(box->centre)));
    vec3s way = rp_turned(inverse, ahead);
    vec3s half = glms_vec3_scale(rp_from_sdk(box->size), 0.5F);
    float enters = 0;
    float leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float first = (-half.raw[axis] - start.raw[axis]) / way.raw[axis];
        float second = (half.raw[axis] - start.raw[axis]) / way.raw[axis];
        enters = fmaxf(enters, fminf(first, second));
        leaves = fminf(leaves, fmaxf(first, second));
    }
    return enters <= leaves ? fminf(enters + 0.05F, (enters + leaves) / 2) : INFINITY;
}

static float distance_to_actor(const rp_scene *scene, vec3s from, vec3s ahead,
                               const rp_actor_info *actor) {
    vec3s offset = glms_vec3_sub(rp_from_sdk(actor->position), from);
    if (actor->is_own || glms_vec3_norm(glms_vec3_cross(offset, ahead)) > rp_actor_reach(actor) ||
        !rp_scene_can_be_hit(scene, actor)) {
        return INFINITY;
    }
    rp_hit_box_info boxes[RP_SCENE_BOXES];
    size_t count = rp_scene_boxes(scene, actor, boxes);
    float metres = INFINITY;
    for (const rp_hit_box_info *box = boxes; box < boxes + count; box++) {
        metres = fminf(metres, box->shape == RP_HIT_BOX ? distance_to_block(from, ahead, box)
                                                        : distance_to_capsule(from, ahead, box));
    }
    return metres;
}

vec3s rp_aim_trace(const rp_scene *scene, vec3s from, vec3s ahead, rp_actor_id *actor) {
    rp_vector end = rp_to_sdk(rp_moved(from, ahead, longest_aim_metres));
    rp_part_hit hit = {.fraction = 1};
    rp_client_trace_part(scene->client, rp_to_sdk(from), end, 0, &hit);
    float metres = longest_aim_metres * hit.fraction;
    for (size_t index = 0; index < scene->actor_count; index++) {
        float to_actor = distance_to_actor(scene, from, ahead, &scene->actors[index]);
        if (to_actor < metres) {
            metres = to_actor;
            *actor = scene->actors[index].id;
        }
    }
    return rp_moved(from, ahead, fmaxf(metres, shortest_aim_metres));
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
        if (!actor->is_dead && !actor->is_stowed && !is_ally && is_ahead && metres < least_metres) {
            nearest = actor->id;
            least_metres = metres;
        }
    }
    return nearest;
}

// For a hull the two are a throttle and a tiller, which must not be mixed.
static void steer(rp_input *input, const rp_camera *camera, bool has_hull, float forward,
                  float right) {
    if (has_hull) {
        input->forward = forward;
        input->right = right;
        return;
    }
    vec3s travel = rp_moved(glms_vec3_scale(rp_heading(camera->yaw, 0), forward),
                            rp_right_of(camera->yaw), right);
    travel = glms_vec3_scale_as(travel, fminf(hypotf(forward, right), 1));
    input->forward = glms_vec3_dot(travel, rp_heading(input->yaw, 0));
    input->right = glms_vec3_dot(travel, rp_right_of(input->yaw));
}

rp_input rp_aim_input(const rp_camera *camera, const rp_scene *scene, float forward, float right) {
    rp_input input = {.yaw = camera->yaw, .pitch = camera->pitch};
    const rp_actor_info *body = rp_scene_own_body(scene);
    if (body == NULL) {
        return input;
    }

    // Starting level with the body leaves out what lies between it and the camera.
    vec3s start = rp_moved(camera->eye, camera->ahead, camera->boom_metres);
    vec3s point = rp_aim_trace(scene, start, camera->ahead, &input.target);
    const rp_actor_info *locked = rp_scene_actor(scene, camera->target);
    point = locked != NULL ? rp_actor_middle(locked) : point;
    if (rp_client_aim_at(scene->client, rp_to_sdk(point), &input.yaw, &input.pitch) == RP_OK) {
        input.yaw -= scene->recoil.x;
        input.pitch -= scene->recoil.y;
    }
    if (locked != NULL) {
        input.target = locked->id;
    } else if (scene->targeting.lock != 0) {
        input.target = 0;
    } else if (input.target == 0) {
        input.target = nearest_foe_ahead(camera, scene, body);
    }
    steer(&input, camera, rp_actor_has_turret(body), forward, right);
    return input;
}
