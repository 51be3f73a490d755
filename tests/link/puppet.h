// A game with a three-bone rig, whose clips move in straight lines so that every place and time can
// be worked out by hand. Its level has a floor, and obstacles along z at several x.
#ifndef RP_TESTS_LINK_PUPPET_H
#define RP_TESTS_LINK_PUPPET_H

#include "character/animator.h"
#include "link/table.h"

// Each obstacle's near face is at z = 2.
enum { FENCE_X = 10, WALL_X = 20, CLIFF_X = 30, STAIRS_X = 40, LOW_ROOF_X = 50 };

void add_puppet_model(rp_files *files);
table *open_puppets(uint32_t tick_rate);

// `add_files` must add the model too.
table *open_puppets_with(uint32_t tick_rate, void (*add_files)(rp_files *files));

// With the clips and abilities of stunts.c as well.
table *open_stunts(uint32_t tick_rate);

// An equipped body that no client plays.
rp_actor *spawn_puppet(table *self, float x, float z);
void drive(table *self, const rp_actor *actor, float forward, float right, float degrees);
rp_answer start(table *self, rp_actor *actor, const char *ability, rp_actor_id target);
void cancel(table *self, rp_actor *actor, const char *ability);
bool is_active(const table *self, const rp_actor *actor, const char *ability);

const char *state_of(const table *self, const rp_actor *actor, uint32_t layer);
const char *clip_of(const table *self, const rp_actor *actor, uint32_t layer);
rp_vec3 place_of(const rp_actor *actor);

// Lets time pass, and gives the body layer's states in the order in which they began.
const char *states_during(table *self, const rp_actor *actor, double seconds);

uint32_t count_notifies(const guest *player, rp_actor_id actor, const char *tag);

#endif
