// Vectors and colours.
#ifndef RP_VIEWER_SCENE_SPACE_H
#define RP_VIEWER_SCENE_SPACE_H

#include "riposte/client.h"

#include <cglm/struct.h>
#include <math.h>

typedef struct {
    float red, green, blue, alpha;
} rp_colour;

static inline rp_colour rp_rgb(uint32_t digits) {
    return (rp_colour){(float)(digits >> 16 & 255) / 255, (float)(digits >> 8 & 255) / 255,
                       (float)(digits & 255) / 255, 1};
}

static inline rp_colour rp_faded(rp_colour colour, float opacity) {
    colour.alpha *= glm_clamp_zo(opacity);
    return colour;
}

static inline rp_colour rp_mixed(rp_colour from, rp_colour to, float fraction) {
    return (rp_colour){
        glm_lerp(from.red, to.red, fraction), glm_lerp(from.green, to.green, fraction),
        glm_lerp(from.blue, to.blue, fraction), glm_lerp(from.alpha, to.alpha, fraction)};
}

static inline vec3s rp_xyz(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

// As linear() in shaders/common.glsl.
static inline vec3s rp_linear(rp_colour colour) {
    return rp_xyz(colour.red * colour.red, colour.green * colour.green, colour.blue * colour.blue);
}

static inline vec3s rp_from_sdk(rp_vector vector) {
    return rp_xyz(vector.x, vector.y, vector.z);
}

static inline rp_vector rp_to_sdk(vec3s vector) {
    return (rp_vector){vector.x, vector.y, vector.z};
}

static inline vec3s rp_moved(vec3s start, vec3s direction, float distance) {
    return glms_vec3_add(start, glms_vec3_scale(direction, distance));
}

static inline vec3s rp_raised(vec3s start, float height) {
    return rp_xyz(start.x, start.y + height, start.z);
}

static inline vec3s rp_heading(float yaw, float pitch) {
    return rp_xyz(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch));
}

static inline vec3s rp_right_of(float yaw) {
    return rp_xyz(-cosf(yaw), 0, sinf(yaw));
}

static inline versors rp_rotation(const float from_sdk[4]) {
    return glms_quat_init(from_sdk[0], from_sdk[1], from_sdk[2], from_sdk[3]);
}

static inline vec3s rp_turned(const float rotation[4], vec3s vector) {
    return glms_quat_rotatev(rp_rotation(rotation), vector);
}

// As a guess from its height alone.
static inline vec3s rp_actor_face(const rp_actor_info *actor) {
    return rp_raised(rp_from_sdk(actor->position), 0.9F * actor->height);
}

static inline vec3s rp_actor_middle(const rp_actor_info *actor) {
    return glms_vec3_add(rp_from_sdk(actor->position),
                         rp_turned(actor->rotation, rp_xyz(0, actor->height / 2, 0)));
}

// How far from its feet any part of it is taken to reach.
static inline float rp_actor_reach(const rp_actor_info *actor) {
    return actor->height + 4 * actor->radius;
}

static inline bool rp_actor_has_turret(const rp_actor_info *actor) {
    return actor->movement == RP_MOVEMENT_TANK || actor->movement == RP_MOVEMENT_MECH;
}

// Whether any of a sphere may lie within a frustum's six planes.
static inline bool rp_is_within(const vec4s *planes, vec3s centre, float radius) {
    for (size_t index = 0; index < 6; index++) {
        if (glms_vec4_dot(planes[index], glms_vec4(centre, 1)) < -radius) {
            return false;
        }
    }
    return true;
}

static inline size_t rp_at_most(size_t count, size_t limit) {
    return count < limit ? count : limit;
}

#endif
