#include "pilots/disguise.h"

rp_minds *rp_minds_of(rp_compiler *compiler) {
    rp_game *game = rp_builder_of(compiler)->game;
    if (game->minds == NULL) {
        game->minds = RP_ARENA_NEW(compiler->arena, rp_minds, 1);
    }
    return game->minds;
}

static void declare(rp_compiler *compiler) {
    rp_assets assets = rp_content_assets(compiler->content, "minds", "mind");
    if (assets.count > 0) {
        rp_minds *minds = rp_minds_of(compiler);
        rp_content_declare(compiler->content, &assets, &minds->names, &rp_mind_shape, RP_MAX_MINDS);
        minds->assets = assets;
        minds->items = RP_ARENA_NEW(compiler->arena, rp_mind, assets.count);
    }
}

// A mind's memory is the server's alone, so it takes no words of a body's state.
static uint32_t compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    uint16_t number = (uint16_t)(pawn - rp_builder_of(compiler)->game->pawns);
    pawn->mind = rp_compile_mind_name(compiler, rp_value_member(value, "mind"), number);
    rp_disguise_compile(compiler, pawn, value);
    return 0;
}

void rp_minds_link(rp_compiler *compiler) {
    const rp_minds *minds = rp_builder_of(compiler)->game->minds;
    for (uint32_t number = 0; minds != NULL && number < minds->assets.count; number++) {
        minds->items[number] = rp_mind_compile(compiler, minds->assets.items[number].value);
    }
    rp_disguises_check(compiler);
    rp_populations_compile(compiler);
}

static void release(rp_game *game) {
    if (game->minds != NULL) {
        rp_names_release(&game->minds->names);
    }
}

static const rp_step_kind *const steps[] = {&rp_spawn_step, NULL};
static const rp_shape *const shapes[] = {
    &rp_mind_shape,        &rp_senses_shape, &rp_mind_says_shape, &rp_mind_move_shape,
    &rp_mind_action_shape, &rp_group_shape,  &rp_disguise_shape,  NULL};

const rp_system rp_mind_system = {.steps = steps,
                                  .shapes = shapes,
                                  .declare = declare,
                                  .compile_pawn = compile_pawn,
                                  .release = release};
