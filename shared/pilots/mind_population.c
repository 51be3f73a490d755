#include "pilots/mind_population.h"

#include "pilots/mind.h"

enum { DEFAULT_MAX_ALIVE = 32, MAX_SPREAD_METRES = 1000, MAX_SECONDS = 86400 };

#define BREED_KEYS "count", "team", "mind", "spread", "corpse_seconds"

const rp_shape rp_group_shape = {
    "population group", RP_WORDS("pawn", BREED_KEYS, RP_PLACEMENT_KEYS, "respawn_seconds")};

static float seconds_of(rp_report *report, const rp_value *object, const char *key,
                        float fallback) {
    return rp_expect_number(report, rp_value_member(object, key), 0, MAX_SECONDS, fallback);
}

rp_breed rp_breed_compile(rp_compiler *compiler, const rp_value *object, const char *key) {
    rp_report *report = compiler->report;
    const rp_names *pawns = &rp_builder_of(compiler)->game->pawn_names;
    rp_breed breed = {0};
    breed.pawn =
        (uint16_t)rp_expect_name(report, rp_expect_member(report, object, key), pawns, "pawn");
    breed.team = rp_compile_team(compiler, rp_value_member(object, "team"));
    breed.has_own_mind = rp_value_member(object, "mind") != NULL;
    breed.mind = rp_compile_mind_name(compiler, rp_value_member(object, "mind"), breed.pawn);
    breed.spread =
        rp_expect_number(report, rp_value_member(object, "spread"), 0, MAX_SPREAD_METRES, 0);
    breed.corpse_seconds = seconds_of(report, object, "corpse_seconds", RP_USUAL_CORPSE_SECONDS);
    return breed;
}

static rp_group compile_group(rp_compiler *compiler, const rp_value *object) {
    rp_report *report = compiler->report;
    rp_group group = {.breed = rp_breed_compile(compiler, object, "pawn")};
    group.placement = rp_placement_read(report, object);
    group.count =
        rp_expect_whole(report, rp_value_member(object, "count"), 0, RP_MAX_POPULATION, 1);
    group.respawns = rp_value_member(object, "respawn_seconds") != NULL;
    group.respawn_seconds = seconds_of(report, object, "respawn_seconds", 0);
    return group;
}

static rp_populace compile_populace(rp_compiler *compiler, const rp_value *value) {
    const rp_value *list = rp_expect_list(compiler->report, value);
    rp_group *groups = RP_ARENA_NEW(compiler->arena, rp_group, rp_value_count(list));
    rp_populace populace = {.groups = groups};
    RP_EACH_VALUE (object, list) {
        if (!rp_expect_shape(compiler->report, object, &rp_group_shape)) {
            continue;
        }
        rp_group group = compile_group(compiler, object);
        uint64_t bodies = rp_placement_copies(&group.placement) * group.count;
        if (bodies > RP_MAX_POPULATION - populace.body_count) {
            rp_report_error(compiler->report, object->place,
                            "this takes the population past its limit of %d bodies",
                            RP_MAX_POPULATION);
        } else if (bodies > 0) {
            groups[populace.group_count++] = group;
            populace.body_count += (uint32_t)bodies;
        }
    }
    return populace;
}

void rp_populations_compile(rp_compiler *compiler) {
    const rp_game *game = rp_builder_of(compiler)->game;
    for (uint32_t level = 0; level < game->level_names.list.count; level++) {
        if (game->levels[level] != NULL && game->levels[level]->population != NULL) {
            rp_minds_of(compiler)->populaces[level] =
                compile_populace(compiler, game->levels[level]->population);
        }
    }
}

static void reserve_room(rp_compiler *compiler, rp_summons *summons, const rp_value *step) {
    rp_report *report = compiler->report;
    rp_minds *minds = rp_minds_of(compiler);
    summons->max_alive = rp_expect_whole(report, rp_value_member(step, "max_alive"), 1,
                                         RP_MAX_SPAWNED, DEFAULT_MAX_ALIVE);
    summons->max_each = rp_expect_whole(report, rp_value_member(step, "max_each"), 1,
                                        summons->max_alive, summons->max_alive);
    if (summons->max_alive > RP_MAX_SPAWNED - minds->spawned_room) {
        rp_report_error(report, step->place,
                        "\"max_alive\" adds up to more than %d over the game's spawn steps",
                        RP_MAX_SPAWNED);
        return;
    }
    minds->spawned_room += summons->max_alive;
    summons->number = minds->summons_count++;
}

static const void *compile_spawn(rp_compiler *compiler, const rp_value *step) {
    rp_report *report = compiler->report;
    rp_summons *summons = RP_ARENA_NEW(compiler->arena, rp_summons, 1);
    summons->breed = rp_breed_compile(compiler, step, "spawn");
    summons->count = rp_compile_expression(compiler, rp_value_member(step, "count"), 1);
    summons->is_at_target = rp_compile_recipient(compiler, rp_value_member(step, "at"));
    summons->offset = rp_expect_vector(report, rp_value_member(step, "offset"), (rp_vec3){0});
    summons->seconds =
        rp_expect_number(report, rp_value_member(step, "seconds"), 0.01F, MAX_SECONDS, 0);
    reserve_room(compiler, summons, step);
    return summons;
}

static void run_spawn(rp_step *step, const void *details) {
    rp_step_delegate(step, RP_SYSTEM_MINDS, details);
}

const rp_step_kind rp_spawn_step = {{"spawn step", RP_WORDS("spawn", BREED_KEYS, "at", "offset",
                                                            "seconds", "max_alive", "max_each")},
                                    compile_spawn,
                                    run_spawn};
