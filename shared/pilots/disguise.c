#include "pilots/disguise.h"

const rp_shape rp_disguise_shape = {
    "disguise", RP_WORDS("as", "team", "mind", "revealed_by", "revealed_if", "revealed_by_death")};

void rp_disguise_compile(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *object = rp_value_member(value, "disguise");
    if (!rp_expect_shape(report, object, &rp_disguise_shape)) {
        return;
    }
    rp_minds_of(compiler);
    rp_disguise *disguise = RP_ARENA_NEW(compiler->arena, rp_disguise, 1);
    disguise->place = object->place;
    disguise->pawn = (uint16_t)rp_expect_name(report, rp_expect_member(report, object, "as"),
                                              &rp_builder_of(compiler)->game->pawn_names, "pawn");
    disguise->team = rp_compile_team(compiler, rp_value_member(object, "team"));
    disguise->mind =
        rp_compile_mind_name(compiler, rp_value_member(object, "mind"), disguise->pawn);
    disguise->condition = rp_compile_thought(compiler, rp_value_member(object, "revealed_if"), 0);
    disguise->tag =
        rp_compile_tag(compiler, rp_value_member(object, "revealed_by"), RP_MENTION_TAG_TESTED);
    disguise->is_revealed_by_death =
        rp_expect_flag(report, rp_value_member(object, "revealed_by_death"), true);
    const rp_value *playable = rp_value_member(value, "playable");
    if (playable != NULL && pawn->is_playable) {
        rp_report_error(report, playable->place, "a pawn with a disguise cannot be playable");
    }
    pawn->is_playable = false;
    pawn->disguise = disguise;
}

static void check(rp_report *report, const rp_disguise *disguise, const rp_pawn *guise) {
    if (guise->disguise != NULL) {
        rp_report_error(report, disguise->place,
                        "nothing can pass for \"%s\", which has a disguise itself", guise->name);
    }
    if (disguise->condition.is_given && disguise->mind == NULL && guise->mind == NULL) {
        rp_report_error(report, disguise->place,
                        "\"revealed_if\" needs a mind to think of it, and \"%s\" has none",
                        guise->name);
    }
}

static void check_player_pawn(rp_report *report, const rp_game *game, uint16_t pawn) {
    if (pawn < game->pawn_names.list.count && game->pawns[pawn].disguise != NULL) {
        rp_report_error(report, game->pawns[pawn].disguise->place,
                        "the pawn that a match gives its players cannot have a disguise");
    }
}

void rp_disguises_check(rp_compiler *compiler) {
    const rp_game *game = rp_builder_of(compiler)->game;
    for (uint32_t number = 0; number < game->pawn_names.list.count; number++) {
        const rp_disguise *disguise = game->pawns[number].disguise;
        if (disguise != NULL && disguise->pawn != RP_NONE) {
            check(compiler->report, disguise, &game->pawns[disguise->pawn]);
        }
    }
    check_player_pawn(compiler->report, game, game->match.pawn);
    for (uint32_t level = 0; level < game->level_names.list.count; level++) {
        if (rp_game_match(game, (uint16_t)level)->pawn != game->match.pawn) {
            check_player_pawn(compiler->report, game, rp_game_match(game, (uint16_t)level)->pawn);
        }
    }
}
