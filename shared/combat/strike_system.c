#include "combat/strike_beams.h"
#include "combat/strike_loading.h"

static const void *compile_strike(rp_compiler *compiler, const rp_value *step) {
    return rp_strike_compile(compiler, rp_value_member(step, "strike"));
}

static void run_strike(rp_step *step, const void *details) {
    rp_strike_make(step, details, rp_aim_of(step->stage->surroundings, step->actor->state));
}

static void declare(rp_compiler *compiler) {
    rp_builder_of(compiler)->game->strikes = RP_ARENA_NEW(compiler->arena, rp_strikes, 1);
}

// Any body may be granted any ability, so in a game with beams all have room for them.
static uint32_t compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    (void)pawn;
    (void)value;
    bool has_beams = rp_builder_of(compiler)->game->strikes->has_kind[RP_STRIKE_BEAM];
    return has_beams ? RP_MAX_BEAMS * RP_WORDS_OF(rp_beam) : 0;
}

static void release(rp_game *game) {
    rp_free((void *)game->strikes->list.items);
}

static const rp_step_kind strike_step = {
    {"strike step", RP_WORDS("strike")}, compile_strike, run_strike};
static const rp_step_kind *const steps[] = {&strike_step, NULL};

const rp_system rp_strike_system = {.steps = steps,
                                    .shapes = rp_strike_shapes,
                                    .declare = declare,
                                    .compile_pawn = compile_pawn,
                                    .link = rp_strikes_link,
                                    .release = release,
                                    .ability_ended = rp_beams_end_with_ability,
                                    .phases[RP_AFTER_MOVING] = rp_beams_expire,
                                    .is_sound = rp_beams_are_sound,
                                    .publish = rp_beams_publish};
