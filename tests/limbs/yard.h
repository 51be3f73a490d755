// The sample's humanoid in a yard with a ledge, stairs, a wall and a table that can be broken.
#ifndef RP_TESTS_LIMBS_YARD_H
#define RP_TESTS_LIMBS_YARD_H

#include "poses/puppet.h"
#include "ragdoll/limbs.h"
#include "riposte/ragdolls.h"

enum { MOST_BONES = 40 };

// The floor is at height 0. The ledge and the top of the stairs are 2.4 m high and end at z = 0,
// towards +z. The wall's face is at z = 0, and is met from -z.
#define OPEN_FLOOR ((rp_vec3){0, 0, -12})
#define ON_LEDGE ((rp_vec3){10, 2.4F, -1})
#define ABOVE_STAIRS ((rp_vec3){20, 2.4F, -0.5F})
#define BEFORE_WALL ((rp_vec3){-10, 0, -1.5F})
#define UNDER_TABLE ((rp_vec3){-20, 0, 0})

// The session is not started.
table *yard_load(void);

// The first guest falls, at that place and facing +z, and the second only looks on. The buttons
// "knock_down" and "knock_forward" play those clips.
table *yard_open(rp_vec3 place, rp_impairment link);

// On the server, so that its owner does not see it coming.
void throw_down(table *self, rp_vec3 velocity);
void stumble(table *self, const char *wounded_bone);

typedef struct {
    rp_vec3 places[MOST_BONES]; // in the world
    uint32_t count;
} skeleton;

skeleton skeleton_in_world(const rp_matrix *bones, uint32_t count, rp_placing actor);
skeleton shown_skeleton(const guest *player, rp_actor_id actor);
rp_ragdoll_info shown_ragdoll(const guest *player, rp_actor_id actor);

// The greatest distance between a bone of one and the same bone of the other.
float largest_step(const skeleton *first, const skeleton *second);

#endif
