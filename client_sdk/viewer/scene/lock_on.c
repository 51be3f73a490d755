#include "scene/lock_on.h"

static const float taking_metres = 25;
static const float breaking_metres = 32;
static const float widest_radians = 1.2F;
static const float radians_per_metre = 0.02F; // what distance weighs against the angle
static const float longest_hidden_seconds = 1.5F;
static const float flick_radians = 0.18F;
static const float flick_fading_per_second = 5;
static const float rest_seconds = 0.35F;

static bool can_lock(const rp_scene *scene) {
    for (size_t index = 0; index < scene->weapon_count; index++) {
        if (scene->weapons[index].is_held) {
            return false;
        }
    }
    const rp_actor_info *body = rp_scene_own_body(scene);
    return body != NULL && !body->is_dead;
}

static bool is_foe(const rp_scene *scene, const rp_actor_info *actor) {
    const rp_actor_info *body = rp_scene_own_body(scene);
    return !actor->is_own && (body->team == 0 || actor->team != body->team) &&
           (actor->player != 0 || actor->max_health > 0) && rp_scene_can_be_hit(scene, actor);
}

static vec3s offset_of(const rp_scene *scene, const rp_actor_info *actor) {
    return glms_vec3_sub(rp_actor_middle(actor), rp_actor_middle(rp_scene_own_body(scene)));
}

static bool is_in_sight(const rp_scene *scene, const rp_actor_info *actor) {
    return rp_client_trace(scene->client, rp_scene_own_body(scene)->aim_origin, actor->aim_origin,
                           0) == 1;
}

static float bearing_of(const rp_scene *scene, const rp_actor_info *actor) {
    vec3s offset = offset_of(scene, actor);
    return atan2f(offset.x, offset.z);
}

// The best foe but the present one, near `yaw`. `side` is 1 for its left, -1 its right, 0 either.
static rp_actor_id best_foe(const rp_camera *camera, const rp_scene *scene, float yaw, float side) {
    rp_actor_id best = 0;
    float least_cost = INFINITY;
    for (const rp_actor_info *actor = scene->actors; actor < scene->actors + scene->actor_count;
         actor++) {
        float angle = remainderf(bearing_of(scene, actor) - yaw, 2 * GLM_PIf);
        float metres = glms_vec3_norm(offset_of(scene, actor));
        float cost = fabsf(angle) + radians_per_metre * metres;
        if (actor->id != camera->target && cost < least_cost && metres < taking_metres &&
            fabsf(angle) < widest_radians && angle * side >= 0 && is_foe(scene, actor) &&
            is_in_sight(scene, actor)) {
            best = actor->id;
            least_cost = cost;
        }
    }
    return best;
}

static void take(rp_lock_on *lock, rp_camera *camera, rp_actor_id target) {
    camera->target = target;
    *lock = (rp_lock_on){.game_lock = lock->game_lock, .resting_seconds = rest_seconds};
}

void rp_lock_on_toggle(rp_lock_on *lock, rp_camera *camera, const rp_scene *scene) {
    bool takes = camera->target == 0 && can_lock(scene);
    take(lock, camera, takes ? best_foe(camera, scene, camera->yaw, 0) : 0);
}

void rp_lock_on_nudge(rp_lock_on *lock, float left_radians) {
    lock->nudge_radians += lock->resting_seconds > 0 ? 0 : left_radians;
}

static void follow_game(rp_lock_on *lock, rp_camera *camera, const rp_scene *scene) {
    rp_actor_id now = scene->targeting.lock;
    if (now != lock->game_lock && (now != 0 || camera->target == lock->game_lock)) {
        take(lock, camera, now);
    }
    lock->game_lock = now;
}

static void follow_flick(rp_lock_on *lock, rp_camera *camera, const rp_scene *scene,
                         const rp_actor_info *target) {
    if (fabsf(lock->nudge_radians) > flick_radians) {
        rp_actor_id next = best_foe(camera, scene, bearing_of(scene, target), lock->nudge_radians);
        take(lock, camera, next != 0 ? next : camera->target);
    }
    lock->nudge_radians *= expf(-flick_fading_per_second * scene->frame_seconds);
    lock->resting_seconds -= scene->frame_seconds;
}

void rp_lock_on_update(rp_lock_on *lock, rp_camera *camera, const rp_scene *scene) {
    follow_game(lock, camera, scene);
    if (camera->target == 0 || !can_lock(scene)) {
        camera->target = 0;
        return;
    }
    const rp_actor_info *target = rp_scene_actor(scene, camera->target);
    if (target == NULL || !rp_scene_can_be_hit(scene, target)) {
        take(lock, camera, best_foe(camera, scene, camera->yaw, 0));
        return;
    }
    lock->hidden_seconds =
        is_in_sight(scene, target) ? 0 : lock->hidden_seconds + scene->frame_seconds;
    bool is_lost = lock->hidden_seconds > longest_hidden_seconds ||
                   glms_vec3_norm(offset_of(scene, target)) > breaking_metres;
    if (is_lost && camera->target != lock->game_lock) {
        take(lock, camera, 0);
    } else {
        follow_flick(lock, camera, scene, target);
    }
}
