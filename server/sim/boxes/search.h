// Finds tangible bodies, as they were at the moment that a player saw. The level is not tested.
#ifndef RP_BOXES_SEARCH_H
#define RP_BOXES_SEARCH_H

#include "sim/world.h"

typedef struct {
    rp_actor_id seeker; // is never found; may be 0
    uint32_t team;      // whose bodies are not found; may be 0
    uint16_t view_lag;  // as in rp_controls; 0 is the end of the last tick
} rp_search;

// For a body, as its player or its mind sees the others.
static inline rp_search rp_search_by(const rp_world *world, const rp_actor *actor,
                                     bool finds_allies) {
    return (rp_search){actor->id, finds_allies ? 0 : rp_body_of(actor->state)->team,
                       rp_turn_of(&world->stage, actor)->controls.view_lag};
}

typedef struct {
    rp_actor_id body;
    rp_capsule capsule;
} rp_neighbour;

// A body's capsule at the search's moment, even if it is dead or not solid.
rp_capsule rp_body_capsule_seen(rp_world *world, const rp_search *search, const rp_actor *actor);

// The same, but false if the search would not find it.
bool rp_body_seen(rp_world *world, const rp_search *search, rp_actor_id body, rp_capsule *capsule);

// Those whose capsules reach into a sphere, the nearest first. Poses nobody. Returns how many
// it wrote.
uint32_t rp_bodies_near(rp_world *world, const rp_search *search, rp_vec3 centre, float radius,
                        rp_neighbour *found, uint32_t capacity);

// The same for those whose hit boxes may reach into it: an arm or a hull can stick out of a
// capsule.
uint32_t rp_bodies_in_reach(rp_world *world, const rp_search *search, rp_vec3 centre, float radius,
                            rp_neighbour *found, uint32_t capacity);

typedef struct {
    rp_vec3 from;
    rp_vec3 to;
    float radius;
} rp_stroke;

typedef struct {
    rp_actor_id body;
    float fraction; // of the stroke, from 0 up to 1
    rp_vec3 place;  // on the hit box
    uint16_t zone;  // its tag, or RP_NONE
} rp_touch;

// The nearest bodies whose hit boxes a moving sphere touches, each once, in order. Returns how many
// it wrote.
uint32_t rp_bodies_along(rp_world *world, const rp_search *search, const rp_stroke *stroke,
                         rp_touch *found, uint32_t capacity);

// The same for one body. False if it is not touched.
bool rp_body_along(rp_world *world, const rp_search *search, rp_actor_id body,
                   const rp_stroke *stroke, rp_touch *touch);

#endif
