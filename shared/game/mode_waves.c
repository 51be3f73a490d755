// Reads the bodies that a mode brings, and the places where they come.
#include "game/mode.h"
#include "pilots/mind.h"

enum { USUAL_MAX_BODIES = 32, MAX_POINTS = 1024, MAX_SECONDS = 86400 };

#define COHORT_KEYS \
    "pawn", "count", "per_player", "place", "spread", "team", "mind", "corpse_seconds"

const rp_shape rp_wave_shape = {"wave",
                                RP_WORDS("objective", "delay_seconds", "groups", "cutscene")};
const rp_shape rp_cohort_shape = {"wave's group", RP_WORDS(COHORT_KEYS, "scales")};
const rp_shape rp_standing_cohort_shape = {"mode's population group",
                                           RP_WORDS(COHORT_KEYS, "respawn_seconds")};
const rp_shape rp_place_shape = {"place", RP_WORDS(RP_PLACEMENT_KEYS)};

static rp_named_place compile_place(rp_compiler *compiler, const rp_value *value) {
    rp_named_place place = {.name = value->key};
    if (!rp_expect_shape(compiler->report, value, &rp_place_shape)) {
        return place;
    }
    rp_level_placement placement = rp_placement_read(compiler->report, value);
    if (rp_placement_copies(&placement) > MAX_POINTS) {
        rp_report_error(compiler->report, value->place, "a place may have at most %d points",
                        MAX_POINTS);
        return place;
    }
    place.count = (uint32_t)rp_placement_copies(&placement);
    rp_spawn_point *points = RP_ARENA_NEW(compiler->arena, rp_spawn_point, place.count);
    for (uint32_t copy = 0; copy < place.count; copy++) {
        rp_copy_pose pose = rp_placement_pose(&placement, copy);
        points[copy].yaw = pose.yaw_degrees * RP_RADIANS_PER_DEGREE;
        rp_placement_apply(&pose, &points[copy].position);
    }
    place.points = points;
    return place;
}

rp_named_places rp_places_compile(rp_compiler *compiler, const rp_value *places) {
    places = rp_expect_object(compiler->report, places);
    rp_named_place *items = RP_ARENA_NEW(compiler->arena, rp_named_place, rp_value_count(places));
    uint32_t count = 0;
    RP_EACH_VALUE (place, places) {
        items[count++] = compile_place(compiler, place);
    }
    return (rp_named_places){items, count};
}

static const char *compile_place_name(rp_compiler *compiler, const rp_mode *mode,
                                      const rp_value *value) {
    const rp_game *game = rp_builder_of(compiler)->game;
    const char *name = rp_expect_text(compiler->report, value, NULL);
    if (name != NULL && game->level_names.list.count == 0) {
        rp_report_error(compiler->report, value->place, "\"place\" needs a level");
    }
    for (uint16_t level = 0; name != NULL && level < game->level_names.list.count; level++) {
        if (game->levels[level] != NULL && rp_mode_allows_level(mode, level) &&
            rp_place_find(game, level, name) == NULL) {
            rp_report_error(compiler->report, value->place,
                            "the level \"%s\" has no place \"%s\": add it to that level's "
                            "\"places\", or give the mode \"levels\" that have it",
                            game->level_names.list.items[level].text, name);
        }
    }
    return name;
}

static rp_cohort compile_cohort(rp_compiler *compiler, const rp_mode *mode, uint32_t wave,
                                const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *respawn = rp_value_member(value, "respawn_seconds");
    rp_cohort cohort = {.breed = rp_breed_compile(compiler, value, "pawn"), .wave = wave};
    cohort.mode = (uint32_t)(mode - rp_builder_of(compiler)->game->modes->items);
    if (wave != 0 && cohort.breed.team == 0) {
        cohort.breed.team = mode->enemy_team;
    }
    cohort.count =
        rp_expect_whole(report, rp_value_member(value, "count"), 0, RP_MAX_POPULATION, 1);
    cohort.per_player = rp_expect_number(report, rp_value_member(value, "per_player"), 0, 100, 0);
    cohort.scales = rp_expect_flag(report, rp_value_member(value, "scales"), wave != 0);
    cohort.place = compile_place_name(compiler, mode, rp_value_member(value, "place"));
    cohort.respawns = respawn != NULL;
    cohort.respawn_seconds = rp_expect_number(report, respawn, 0, MAX_SECONDS, 0);
    return cohort;
}

// The list, or NULL after reporting that it is too long.
static const rp_value *list_within(rp_report *report, const rp_value *value, uint32_t limit) {
    const rp_value *list = rp_expect_list(report, value);
    if (rp_value_count(list) > limit) {
        rp_report_error(report, list->key_place, "\"%s\" may have at most %u entries", list->key,
                        limit);
        return NULL;
    }
    return list;
}

static void compile_cohorts(rp_compiler *compiler, const rp_mode *mode, uint32_t number,
                            rp_wave *wave, const rp_value *value) {
    const rp_value *list = list_within(compiler->report, value, RP_MAX_COHORTS);
    const rp_shape *shape = number != 0 ? &rp_cohort_shape : &rp_standing_cohort_shape;
    rp_cohort *cohorts = RP_ARENA_NEW(compiler->arena, rp_cohort, rp_value_count(list));
    uint32_t count = 0;
    RP_EACH_VALUE (group, list) {
        if (rp_expect_shape(compiler->report, group, shape)) {
            cohorts[count] = compile_cohort(compiler, mode, number, group);
            cohorts[count].number = count;
            count++;
        }
    }
    wave->cohorts = cohorts;
    wave->cohort_count = count;
}

static rp_wave compile_wave(rp_report *report, const rp_value *value) {
    rp_wave wave = {0};
    if (rp_expect_shape(report, value, &rp_wave_shape)) {
        wave.objective = rp_expect_text(report, rp_value_member(value, "objective"), NULL);
        wave.delay_seconds =
            rp_expect_number(report, rp_value_member(value, "delay_seconds"), 0, MAX_SECONDS, 0);
    }
    return wave;
}

void rp_mode_compile_waves(rp_compiler *compiler, rp_mode *mode, const rp_value *value) {
    const rp_value *list =
        list_within(compiler->report, rp_value_member(value, "waves"), RP_MAX_WAVES);
    mode->waves = RP_ARENA_NEW(compiler->arena, rp_wave, rp_value_count(list));
    RP_EACH_VALUE (wave, list) {
        mode->waves[mode->wave_count++] = compile_wave(compiler->report, wave);
    }
}

void rp_mode_compile_bodies(rp_compiler *compiler, rp_mode *mode, const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *wave = rp_value_first(rp_value_member(value, "waves"));
    for (uint32_t index = 0; index < mode->wave_count; index++, wave = wave->next) {
        if (rp_value_is(wave, RP_VALUE_OBJECT)) {
            compile_cohorts(compiler, mode, index + 1, &mode->waves[index],
                            rp_expect_member(report, wave, "groups"));
        }
    }
    compile_cohorts(compiler, mode, 0, &mode->population, rp_value_member(value, "population"));
    uint32_t max_bodies = rp_expect_whole(report, rp_value_member(value, "max_bodies"), 1,
                                          RP_MAX_MODE_BODIES, USUAL_MAX_BODIES);
    if (mode->wave_count > 0 || mode->population.cohort_count > 0) {
        mode->max_bodies = max_bodies;
        rp_minds_of(compiler);
    }
}
