// Whoever a changed level has walled in is put where a player would spawn.
#include "character/bvh.h"
#include "sim/boxes/history.h"
#include "sim/minds/solidity.h"
#include "sim/parts.h"
#include "sim/reload/move.h"

static const float reach_metres = 200;
static const float touch_metres = 0.01F;

// Whether the first thing that way is the inner side of a surface.
static bool meets_inner_side(const rp_level *level, rp_vec3 from, rp_vec3 direction) {
    float fraction = rp_level_trace(level, from, rp_vec3_along(from, direction, reach_metres), 0);
    rp_pill spot = {rp_vec3_along(from, direction, reach_metres * fraction), 0, 0};
    rp_nearby nearby;
    rp_level_gather(level, rp_box_grow((rp_box){spot.base, spot.base}, touch_metres), &nearby);
    bool meets = false;
    for (uint32_t index = 0; index < nearby.count; index++) {
        const rp_facet *facet = rp_nearby_facet(&nearby, index);
        meets |= rp_vec3_dot(facet->normal, direction) > 0 &&
                 rp_facet_nearest(facet, &spot).gap < touch_metres;
    }
    return fraction < 1 && meets;
}

// A lone sheet above or beside a body is no solid, so it takes three ways to tell.
static bool is_buried(const rp_world *world, const rp_state *state) {
    const rp_level *level = world->surroundings.level;
    rp_vec3 middle = rp_body_middle(world->surroundings.game, state);
    return level != NULL &&
           (rp_solids_hold(level, middle) || (meets_inner_side(level, middle, (rp_vec3){0, 1, 0}) &&
                                              meets_inner_side(level, middle, (rp_vec3){1, 0, 0}) &&
                                              meets_inner_side(level, middle, (rp_vec3){0, 0, 1})));
}

void rp_move_unbury(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    rp_body *body = rp_body_of(actor->state);
    if (!body->is_stowed && is_buried(move->to, actor->state) &&
        !is_buried(move->from, old->state)) {
        body->motion = (rp_motion){.position = rp_spawn_place(move->to, body->pawn).position};
        rp_history_restart(move->to, actor);
    }
}
