#include "damage/ring.h"

#include "game/load.h"

static const char *or_else(const char *text, const char *fallback) {
    return text != NULL ? text : fallback;
}

static table_options table_options_of(rp_arena *arena, const ring_options *options) {
    const char *define = rp_arena_format(
        arena,
        "'tags': {'Ability.Action': '', 'Element.Fire': '', 'Event.Assist': '', 'Zone.Body': '',"
        "  'Element.Curse': {'visibility': 'owner'}, 'Window.Dodge': '', 'Window.Parry': ''},"
        "'attributes': {'Health': {'base': 100, 'min': 0, 'max': 100, 'visibility': '%s'},"
        "  'Shield': {'min': 0}, 'Tally': {}, 'Wound': {'meta': true, 'on_change': ['tally']}},"
        "'effects': {'tally': {'modifiers': [{'attribute': 'Tally', 'value': 'caller.amount'}]},"
        "  'shielded': {'modifiers': [{'attribute': 'Shield', 'value': 10}]},"
        "  'downed': {'duration': 'infinite', 'block_abilities_with_tag': ['Ability.Action']},"
        "  'venom': {'duration': 2, 'period': 1, 'execute_on_apply': false,"
        "    'modifiers': [{'attribute': 'Health', 'value': -50}]}},"
        "'abilities': {%s"
        "  'prick': {'steps': [{'damage': 1, 'to': 'target'}]},"
        "  'slay': {'steps': [{'damage': 100, 'to': 'target'}]}},"
        "'pawns': {'fighter': {%s 'health': 'Health'},"
        "  'minion': {'health': 'Health', 'defence': {'score': 3}}}",
        or_else(options->health, "all"), or_else(options->abilities, ""),
        or_else(options->fighter, ""));
    const char *settings =
        rp_arena_format(arena, "'match': {'teams': [%s]}, 'possession': {}, 'damage': {%s}",
                        options->has_teams ? "'red', 'blue'" : "", or_else(options->rules, ""));
    return (table_options){.define = define, .settings = settings};
}

table *ring_load(const ring_options *options) {
    rp_arena arena = {0};
    table_options game = table_options_of(&arena, options);
    table *self = table_load(&game);
    rp_arena_release(&arena);
    return self;
}

const char *ring_error(rp_arena *arena, const ring_options *options) {
    table_options texts = table_options_of(arena, options);
    char *define = with_double_quotes(rp_arena_format(arena, "{'define': {%s}}", texts.define));
    char *settings =
        with_double_quotes(rp_arena_format(arena, "{'format': 1, %s}", texts.settings));
    rp_files files = {0};
    rp_report report = {0};
    rp_files_add(&files, RP_SCENARIO_FILE, NULL, define, strlen(define));
    rp_files_add(&files, RP_GAME_FILE, NULL, settings, strlen(settings));
    rp_game_destroy(rp_game_load(&files, &report));
    const char *error = rp_arena_format(
        arena, "%s",
        report.error_count > 0 ? rp_report_describe(&report, report.findings.items) : "");
    rp_report_release(&report);
    rp_files_release(&files);
    return error;
}

static void grant_all(const table *self, rp_actor *actor) {
    for (uint32_t ability = 0; ability < self->game->rules.ability_count; ability++) {
        rp_ability_grant(&self->world->stage, actor, (uint16_t)ability, 1, ability);
    }
}

table *ring_open(const ring_options *options, uint32_t player_count, double round_trip_seconds) {
    table *self = ring_load(options);
    table_start(self, &(table_options){.max_players = 64});
    for (uint32_t player = 0; player < player_count; player++) {
        table_join(self, steady_link(round_trip_seconds));
        table_settle(self);
    }
    for (uint32_t player = 0; player < player_count; player++) {
        server_place(self, body_of(self, player), (rp_vec3){0, 0, 3 * (float)player});
        grant_all(self, body_of(self, player));
        steer(&self->guests[player], 0, 0);
    }
    table_wait(self, 0.6);
    return self;
}

rp_actor *ring_minion(const table *self, rp_vec3 position) {
    uint16_t pawn = (uint16_t)rp_names_find(&self->game->pawn_names, "minion");
    rp_actor *minion = rp_world_spawn(self->world, &(rp_arrangement){pawn, 0, position, 0});
    assert_non_null(minion);
    grant_all(self, minion);
    return minion;
}

void ring_act(const table *self, rp_actor *actor, const char *ability, const rp_actor *target) {
    rp_stage *stage = &self->world->stage;
    uint16_t number = (uint16_t)rp_names_find(&self->game->rules.ability_names, ability);
    rp_verdict verdict = rp_ability_activate(stage, actor, number, target != NULL ? target->id : 0,
                                             rp_stage_new_cause(stage));
    assert_int_equal(verdict.answer, RP_ANSWER_ACTIVATED);
}

void ring_add_tag(const table *self, rp_actor *actor, const char *tag) {
    rp_actor_add_tag(&self->world->stage, actor, rp_rules_find_tag(&self->game->rules, tag));
}
