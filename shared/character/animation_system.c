// Joins animation state to the game.
#include "character/animator.h"
#include "character/ledge.h"
#include "character/playing.h"

static uint32_t compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    const rp_game *game = rp_builder_of(compiler)->game;
    uint32_t rig =
        rp_expect_name(compiler->report, rp_value_member(value, "rig"), &game->rig_names, "rig");
    rig = pawn->is_stand_in && game->rig_names.list.count > 0 ? 0 : rig;
    pawn->rig = rig != RP_NO_NAME ? &game->rigs[rig] : NULL;
    return pawn->rig != NULL ? RP_WORDS_OF(rp_animator) : 0;
}

static void start(rp_stage *stage, rp_actor *actor) {
    rp_performer performer = rp_performer_of(stage, actor);
    rp_animator_start(&performer);
}

static bool is_sound(const rp_game *game, const rp_state *state) {
    return rp_animator_is_sound(rp_animator_of(state), rp_pawn_of(game, state)->rig,
                                game->clip_names.list.count);
}

static const rp_step_kind *const steps[] = {&rp_play_step, &rp_wait_notify_step, &rp_wait_clip_step,
                                            &rp_stop_clip_step, NULL};

const rp_system rp_animation_system = {.steps = steps,
                                       .terms = rp_ledge_terms,
                                       .shapes = rp_play_shapes,
                                       .compile = rp_plays_link,
                                       .compile_pawn = compile_pawn,
                                       .ability_ended = rp_plays_end,
                                       .start = start,
                                       .is_sound = is_sound};
