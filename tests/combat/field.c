#include "combat/field.h"

#include "game/load.h"

#include <stdlib.h>

enum { FULL_HEALTH = 100, SLOT_COUNT = 64 };

static const struct {
    const char *path;
    const char *text;
} usual_files[] = {
    {"game.json", "{`format`: 1}"},
    {"tags/all.json", "[`Airborne`, `Cue.Hit`, `Event.Hit`]"},
    {"attributes/all.json",
     "{`Health`: {`base`: 100}, `Speed`: {`base`: 5}, `Power`: {`base`: 1}}"},
    {"effects/hurt.json", "{`modifiers`: [{`attribute`: `Health`, `value`: `-source.Power`}]}"},
    {"pawns/walker.json", "{`radius`: 0.4, `height`: 1.8, `aim_height`: 1.2, `gravity`: 20,"
                          " `speed`: `Speed`, `acceleration`: 10000, `airborne_tag`: `Airborne`}"},
};

int field_set_up(void **state) {
    *state = rp_allocate(1, sizeof(test_field));
    return 0;
}

void field_clear(test_field *field) {
    rp_world_destroy(field->world);
    rp_game_destroy(field->game);
    rp_files_release(&field->files);
    rp_arena_release(&field->arena);
    rp_report_release(&field->report);
    *field = (test_field){0};
}

int field_tear_down(void **state) {
    field_clear(*state);
    free(*state);
    return 0;
}

static const char *with_quotes(test_field *field, const char *text) {
    char *copy = rp_arena_copy(&field->arena, text, strlen(text));
    for (char *at = strchr(copy, '`'); at != NULL; at = strchr(at, '`')) {
        *at = '"';
    }
    return copy;
}

void field_add(test_field *field, const char *path, const char *text) {
    rp_files_add(&field->files, path, NULL, with_quotes(field, text), strlen(text));
}

void field_add_act(test_field *field, const char *steps) {
    field_add(field, "abilities/act.json",
              rp_arena_format(&field->arena, "{`steps`: [\n%s\n]}", steps));
}

void field_add_wall(test_field *field, float z) {
    field_add(field, "levels/yard.json",
              rp_arena_format(&field->arena,
                              "{`spawns`: [{`at`: [0, 0, 0]}], `shapes`: ["
                              "{`kind`: `floor`, `size`: [200, 200]},"
                              "{`kind`: `box`, `at`: [0, 0, %f], `size`: [40, 5, 0.02]}]}",
                              z + 0.01));
}

// Returns the findings, one to a line.
static const char *load(test_field *field) {
    for (size_t index = 0; index < RP_COUNT_OF(usual_files); index++) {
        if (rp_files_find(&field->files, usual_files[index].path) == NULL) {
            field_add(field, usual_files[index].path, usual_files[index].text);
        }
    }
    rp_report *report = &field->report;
    field->game = rp_game_load(&field->files, report);
    const char *findings = "";
    for (uint32_t index = 0; index < report->findings.count; index++) {
        findings = rp_arena_format(&field->arena, "%s%s\n", findings,
                                   rp_report_describe(report, &report->findings.items[index]));
    }
    return findings;
}

static void keep_hit_cue(void *context, const rp_notice *notice, const rp_vec3 *place) {
    test_field *field = context;
    assert_int_not_equal(notice->kind, RP_NOTICE_FAULT);
    if (place != NULL) {
        field->hit_place = *place;
        field->hit_cue_count++;
    }
}

void field_start(test_field *field, uint32_t tick_rate) {
    const char *findings = load(field);
    if (field->game == NULL) {
        fail_msg("the game does not load:\n%s", findings);
        return;
    }
    field->world = rp_world_create(
        &(rp_world_options){.game = field->game,
                            .level = field->game->match.level,
                            .tick_rate = tick_rate,
                            .slot_count = SLOT_COUNT,
                            .observer = {.context = field, .notice = keep_hit_cue}});
}

void field_assert_error(test_field *field, const char *part) {
    const char *findings = load(field);
    assert_contains(findings, with_quotes(field, part));
    if (field->report.error_count != 1) {
        fail_msg("expected one error, not:\n%s", findings);
    }
    assert_null(field->game);
}

rp_actor *field_spawn(test_field *field, float x, float z) {
    rp_stage *stage = &field->world->stage;
    rp_actor *actor = rp_world_spawn(field->world, &(rp_arrangement){.position = {x, 0, z}});
    assert_non_null(actor);
    rp_pawn_equip(stage, actor, &field->game->pawns[0]);
    for (uint32_t ability = 0; ability < field->game->rules.ability_count; ability++) {
        rp_ability_grant(stage, actor, (uint16_t)ability, 1, rp_stage_new_cause(stage));
    }
    field->world->turns[rp_actor_slot(actor->id)].kind = RP_TURN_GIVEN;
    return actor;
}

rp_controls *field_controls(test_field *field, const rp_actor *actor) {
    return &field->world->turns[rp_actor_slot(actor->id)].controls;
}

static uint16_t number_of(const rp_names *names, const char *name) {
    uint32_t number = rp_names_find(names, name);
    assert_int_not_equal(number, RP_NO_NAME);
    return (uint16_t)number;
}

void field_act(test_field *field, const rp_actor *actor) {
    rp_turn *turn = &field->world->turns[rp_actor_slot(actor->id)];
    turn->commands[0] =
        (rp_command){.sequence = ++field->command_count,
                     .kind = RP_COMMAND_ACTIVATE,
                     .subject = number_of(&field->game->rules.ability_names, "act")};
    turn->command_count = 1;
    rp_world_tick(field->world);
    turn->command_count = 0;
}

void field_run(test_field *field, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        rp_world_tick(field->world);
    }
}

void field_apply(test_field *field, rp_actor *actor, const char *effect) {
    uint16_t number = number_of(&field->game->rules.effect_names, effect);
    rp_pawn_apply(&field->world->stage, actor, (rp_ids){.items = &number, .count = 1}, actor->id);
}

float field_damage(const test_field *field, const rp_actor *actor) {
    const rp_rules *rules = &field->game->rules;
    uint16_t health = number_of(&rules->attribute_names, "Health");
    return FULL_HEALTH - rp_state_attribute(actor->state, rules, health)->current;
}
