#include "sim/ragdolls/bed.h"

#include "destruction/solids.h"
#include "ragdoll/falling.h"
#include "sim/ragdolls/standing_room.h"

static const float unnoticed_drop_metres = 0.05F;

static float gap_in(const rp_level *level, const rp_game *game, const rp_state *state) {
    const rp_rig *rig = rp_pawn_of(game, state)->rig;
    float reach = 2 * rig->resting_hips.y;
    rp_vec3 hips = rp_body_middle(game, state);
    rp_vec3 below = {hips.x, hips.y - reach, hips.z};
    return reach * rp_level_trace(level, hips, below, rig->ragdoll->bodies[0].radius / 2);
}

float rp_bed_gap(const rp_world *world, const rp_state *state) {
    return gap_in(&world->ruin->level, world->surroundings.game, state);
}

bool rp_bed_is_moving(const rp_world *world, const rp_state *state) {
    rp_level with_moving_pieces = rp_ruin_level_at(world->ruin, RP_PRESENT);
    return gap_in(&with_moving_pieces, world->surroundings.game, state) <
           rp_bed_gap(world, state) - unnoticed_drop_metres;
}

static void make_room(const rp_world *world, rp_actor *actor, rp_vec3 hips) {
    const rp_game *game = world->surroundings.game;
    const rp_pawn *pawn = rp_pawn_of(game, actor->state);
    rp_motion *motion = &rp_body_of(actor->state)->motion;
    if (!rp_has_standing_room(pawn, &world->ruin->level, motion->position)) {
        rp_stand_by_hips(motion, pawn, &world->ruin->level, hips, -FLT_MAX);
        rp_fall_of(game, actor->state)->hips.offset = rp_vec3_subtract(hips, motion->position);
    }
}

void rp_bed_follow_change(rp_world *world, rp_actor *actor, float gap, rp_box change) {
    const rp_game *game = world->surroundings.game;
    rp_vec3 hips = rp_body_middle(game, actor->state);
    float reach = rp_pawn_of(game, actor->state)->walker.height;
    if (!rp_boxes_meet(rp_box_grow((rp_box){hips, hips}, reach), change)) {
        return;
    }
    if (rp_bed_gap(world, actor->state) > gap + unnoticed_drop_metres) {
        rp_body_of(actor->state)->motion.is_grounded = false;
        rp_fall_rouse(&world->stage, actor);
    } else {
        make_room(world, actor, hips);
    }
}
