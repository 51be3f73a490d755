#include "pilots/disguise.h"

rp_minds *rp_minds_of(rp_compiler *compiler) {
    rp_game *game = rp_builder_of(compiler)->game;
    if (game->minds == NULL) {
        game->minds = RP_ARENA_NEW(compiler->arena, rp_minds, 1);
    }
    return game->minds;
}

// A mind's memory is the server's alone, so it takes no words of a body's state.
static uint32_t compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    rp_disguise_compile(compiler, pawn, value);
    return 0;
}

static void link_pawns(rp_compiler *compiler) {
    rp_disguises_check(compiler);
    rp_populations_compile(compiler);
}

static const rp_step_kind *const steps[] = {&rp_spawn_step, NULL};
static const rp_shape *const shapes[] = {&rp_group_shape, &rp_disguise_shape, NULL};

const rp_system rp_mind_system = {
    .steps = steps, .shapes = shapes, .compile_pawn = compile_pawn, .link = link_pawns};
