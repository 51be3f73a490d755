// Draws a body towards the point that it has chosen, as a grappling hook does.
#include "character/impulses.h"
#include "combat/targeting_steps.h"

rp_vec3 rp_way_to_point(const rp_game *game, const rp_state *state) {
    const rp_sights *sights = rp_sights_of(game, state);
    if (sights == NULL || !sights->has_point) {
        return (rp_vec3){0};
    }
    return rp_vec3_subtract(sights->point, rp_body_aim_origin(game, state));
}

static const void *compile_pull(rp_compiler *compiler, const rp_value *step) {
    rp_targeting_require(compiler);
    rp_expression *speed = RP_ARENA_NEW(compiler->arena, rp_expression, 1);
    *speed = rp_compile_expression(compiler, rp_value_member(step, "pull"), 0);
    return speed;
}

static void run_pull(rp_step *step, const void *details) {
    rp_vec3 way = rp_way_to_point(rp_stage_game(step->stage), step->actor->state);
    float distance = rp_vec3_length(way);
    if (distance <= 0) {
        return;
    }
    float wanted = rp_clamp(rp_step_value(step, details, step->actor->id), 0, RP_MAX_SPEED);
    float speed = rp_min(wanted, distance * (float)step->stage->tick_rate);
    rp_body_launch(step->stage, step->actor, rp_vec3_scale(rp_vec3_normalize(way), speed));
}

const rp_step_kind rp_pull_step = {{"pull step", RP_WORDS("pull")}, compile_pull, run_pull};
