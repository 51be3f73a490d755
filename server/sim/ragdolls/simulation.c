#include "sim/ragdolls/simulation.h"

#include "anim/solver_math.h"
#include "character/animator.h"
#include "character/movement.h"
#include "combat/hit_box_figure.h"
#include "ragdoll/state.h"
#include "sim/ragdolls/bed.h"
#include "sim/ragdolls/standing_room.h"

// It rests when it has been slow for this long.
static const float still_seconds = 0.2F;

// With its hips above this share of their height when it stands, it has yet to fall.
static const float standing_share = 0.75F;

// When the ground goes from under low hips, the feet drop away from them at this speed.
static const float unfolding_speed = 2;

static float tick_seconds(const rp_world *world) {
    return 1 / (float)world->stage.tick_rate;
}

static void pose_by_clips(rp_doll_pose *pose, const rp_simulation *simulation,
                          const rp_world *world, const rp_state *state, double tick) {
    const rp_rig *rig = rp_pawn_of(world->surroundings.game, state)->rig;
    const rp_steering *steering = &rp_body_of(state)->steering;
    rp_figure figure = {.position = simulation->anchor,
                        .aim_yaw = rp_angle_radians(steering->yaw),
                        .aim_pitch = rp_angle_radians(steering->pitch),
                        .playback = {rig, &rp_animator_of(state)->timeline, world->stage.tick_rate},
                        .time = rp_clock_reading(&rp_header_of(state)->clock, tick)};
    rp_matrix space = rp_figure_space(&figure);
    rp_doll_pose_of(pose, rig->ragdoll, &space,
                    rp_figure_pose(&figure, simulation->poser, &world->surroundings));
}

static void give_hips(rp_simulation *simulation, const rp_world *world, rp_state *state) {
    const rp_game *game = world->surroundings.game;
    const rp_doll *doll = &simulation->doll;
    rp_motion *motion = &rp_body_of(state)->motion;
    rp_fall *fall = rp_fall_of(game, state);
    simulation->hips = rp_doll_hips(doll);
    float sinking = rp_max(-rp_doll_velocity(doll).y, 0) + unfolding_speed;
    rp_stand_by_hips(motion, rp_pawn_of(game, state), world->surroundings.level, simulation->hips,
                     simulation->position.y - sinking * tick_seconds(world));
    motion->position = rp_within_world(motion->position);
    motion->velocity = rp_doll_velocity(doll);
    fall->hips = (rp_hips){rp_vec3_subtract(simulation->hips, motion->position),
                           rp_rigid_pose_of(doll->bodies[0]).rotation};
    fall->spin = rp_rigid_spin(doll->bodies[0]);
    fall->sinking = motion->is_grounded ? -motion->velocity.y : 0;
    motion->velocity.y = motion->is_grounded ? 0 : motion->velocity.y;
    fall->carried = motion->velocity;
    fall->is_simulated = true;
    simulation->position = motion->position;
}

bool rp_simulation_begin(rp_simulation *simulation, rp_world *world, rp_actor *actor,
                         rp_poser *poser, bool stood) {
    const rp_pawn *pawn = rp_pawn_of(world->surroundings.game, actor->state);
    const rp_motion *motion = &rp_body_of(actor->state)->motion;
    const rp_hips *hips = &rp_fall_of(world->surroundings.game, actor->state)->hips;
    *simulation =
        (rp_simulation){.poser = poser, .anchor = motion->position, .position = motion->position};
    rp_doll_start start = {.seconds = tick_seconds(world), .velocity = motion->velocity};
    pose_by_clips(&start.pose, simulation, world, actor->state, world->stage.tick);
    if (stood) {
        pose_by_clips(&start.earlier, simulation, world, actor->state, world->stage.tick - 1.0);
    } else {
        rp_doll_pose_carry(&start.pose, pawn->rig->ragdoll,
                           rp_vec3_add(motion->position, hips->offset), hips->rotation);
        start.earlier = start.pose;
    }
    if (!rp_doll_build(&simulation->doll, world->physics, pawn, &start)) {
        return false;
    }
    give_hips(simulation, world, actor->state);
    return true;
}

static bool is_lost(const rp_simulation *simulation, const rp_world *world) {
    const rp_level *level = world->surroundings.level;
    rp_vec3 hips = rp_doll_hips(&simulation->doll);
    return !rp_vec3_is_finite(hips) ||
           rp_surroundings_trace(&world->surroundings, simulation->hips, hips, 0) < 1 ||
           (level != NULL && simulation->position.y < level->kill_height);
}

static void follow_clip(rp_simulation *simulation, const rp_world *world, const rp_state *state) {
    const rp_fall *fall = rp_fall_of(world->surroundings.game, state);
    rp_vec3 position = rp_body_of(state)->motion.position;
    rp_vec3 carried = rp_vec3_subtract(position, simulation->position);
    simulation->anchor = rp_vec3_add(simulation->anchor, carried);
    simulation->anchor.y = position.y;
    rp_doll_pose goal;
    pose_by_clips(&goal, simulation, world, state, world->stage.tick + 1.0);
    rp_doll_follow(&simulation->doll, &goal,
                   rp_fall_strength((float)(world->stage.tick - fall->began), fall->fade_ticks),
                   tick_seconds(world));
}

static bool is_still(const rp_simulation *simulation, const rp_pawn *pawn, const rp_fall *fall) {
    return fall->phase == RP_FALL_LIMP &&
           rp_doll_speed(&simulation->doll) < pawn->ragdoll->rest_speed &&
           fall->hips.offset.y < standing_share * pawn->rig->resting_hips.y;
}

rp_doll_outcome rp_simulation_advance(rp_simulation *simulation, rp_world *world, rp_actor *actor,
                                      uint32_t hit_body) {
    const rp_game *game = world->surroundings.game;
    const rp_fall *fall = rp_fall_of(game, actor->state);
    if (is_lost(simulation, world)) {
        return RP_DOLL_IS_LOST;
    }
    if (fall->phase == RP_FALL_POWERED) {
        follow_clip(simulation, world, actor->state);
    }
    if (rp_vec3_dot(fall->pushed, fall->pushed) > 0) {
        rp_doll_push(&simulation->doll, fall->pushed, hit_body);
    }
    give_hips(simulation, world, actor->state);
    bool is_slow = is_still(simulation, rp_pawn_of(game, actor->state), fall) &&
                   (world->ruin == NULL || !rp_bed_is_moving(world, actor->state));
    simulation->still_ticks = is_slow ? simulation->still_ticks + 1 : 0;
    return simulation->still_ticks >= rp_ticks_of(still_seconds, world->stage.tick_rate)
               ? RP_DOLL_RESTS
               : RP_DOLL_MOVES;
}
