// How a game's own settings change damage, and the mistakes that it can make in them.
#include "combat/damage_state.h"
#include "damage/ring.h"

static float after_a_hit(const char *rules, const char *attribute) {
    table *self = ring_open(
        &(ring_options){.rules = rules,
                        .abilities = "'burn': {'steps': [{'to': 'target',"
                                     "  'damage': {'amount': 40, 'element': 'Element.Fire'}}]},"},
        0, 0);
    rp_actor *victim = ring_minion(self, (rp_vec3){0, 0, 3});
    server_apply(self, victim, "shielded");
    ring_act(self, ring_minion(self, (rp_vec3){0}), "burn", victim);
    float value = server_attribute(self, victim, attribute);
    table_close(self);
    return value;
}

#define SHIELD "{'shield': {'attribute': 'Shield'}}"
#define HALVED "{'element': {'Element': 0.5}}"

TEST(stages_run_in_the_order_given) {
    assert_near(after_a_hit("'stages': [" SHIELD "," HALVED "]", "Health"), 100 - 30 / 2.0, 0);
    assert_near(after_a_hit("'stages': [" HALVED "," SHIELD "]", "Health"), 100 - (20 - 10), 0);
    const char *leaky = "'stages': [{'shield': {'attribute': 'Shield', 'share': 0.125}}]";
    assert_near(after_a_hit(leaky, "Health"), 100 - 35, 0);
    assert_near(after_a_hit(leaky, "Shield"), 10 - 5, 0);
}

TEST(a_meta_attribute_can_take_the_amount_in_place_of_health) {
    assert_near(after_a_hit("'into': 'Wound', 'stages': [" HALVED "]", "Tally"), 20, 0);
    assert_near(after_a_hit("'into': 'Wound', 'stages': [" HALVED "]", "Health"), 100, 0);
}

TEST(without_friendly_fire_a_strike_passes_through_an_ally) {
    table *self =
        ring_open(&(ring_options){.has_teams = true,
                                  .abilities = "'shot': {'steps': [{'strike':"
                                               "  {'hitscan': {'range': 9}, 'damage': 10}}]},"},
                  3, 0.05);
    server_place(self, body_of(self, 1), (rp_vec3){0, 0, 8});
    table_wait(self, 0.4);
    ring_act(self, body_of(self, 0), "shot", NULL);
    assert_near(server_attribute(self, body_of(self, 2), "Health"), 100, 0);
    assert_near(server_attribute(self, body_of(self, 1), "Health"), 90, 0);
    table_close(self);
}

TEST(a_pawn_changes_the_games_reactions_key_by_key) {
    table *self = ring_open(
        &(ring_options){
            .rules = "'strength': 'caller.amount / 10', 'reactions': {'knock_down': {'from': 5},"
                     "  'knock_back': {'from': 100, 'speed': '2 * caller.strength'}}",
            .fighter =
                "'defence': {'reactions': {'knock_down': false, 'knock_back': {'from': 5}}},",
            .abilities = "'kick': {'steps': [{'damage': 50, 'to': 'target'}]},"},
        1, 0.05);
    ring_act(self, ring_minion(self, (rp_vec3){-2, 0, 0}), "kick", body_of(self, 0));
    table_wait(self, 1);
    assert_near(rp_body_of(body_of(self, 0)->state)->motion.position.x, 10 * 0.5 / 2, 0.001);
    table_close(self);
}

TEST(a_game_without_gauges_or_reactions_keeps_no_state) {
    table *self = ring_load(&(ring_options){.rules = "'stages': [" HALVED "]"});
    assert_int_equal(self->game->pawns[0].part_starts[RP_SYSTEM_DAMAGE], 0);
    table_close(self);
}

TEST(mistakes_are_named) {
    static const struct {
        ring_options options;
        const char *error;
    } mistakes[] = {
        {{.rules = "'stages': [{'zones': {}}]"}, "did you mean \"zone\"?"},
        {{.rules = "'stages': [{'zone': {}, 'element': {}}]"}, "needs exactly one key"},
        {{.rules = "'stages': [{'zone': {}}, {'zone': {}}]"}, "a second \"zone\" stage"},
        {{.rules = "'stages': [{'shield': {'attribute': 'Shield', 'recharge': 1}}]"},
         "\"Shield\" has none"},
        {{.rules = "'stages': [{'shield': {'attribute': 'Wound'}}]"}, "\"Wound\" is meta"},
        {{.rules = "'stages': [{'guard': {'tag': 'Window.Parry', 'cost': 1}}]"}, "\"stamina\""},
        {{.rules = "'stages': 3, 'ailments': [], 'reactions': 1, 'parry': 2"}, "\"stages\" must"},
        {{.rules = "'into': 'Health'"}, "\"Health\" must be a meta attribute"},
        {{.rules = "'into': 'Wound', 'from_attributes': {'Wound': 1}"}, "already leads into"},
        {{.rules = "'ailments': {'poison': {}}"}, "\"meter\""},
        {{.rules = "'reactions': {'flinch': {'speed': 1}}"}, "needs \"seconds\" above 0"},
        {{.rules = "'reactions': {'stagger': {'clip': 'reel'}}"}, "unknown clip \"reel\""},
        {{.rules = "'stages': []", .fighter = "'defence': {'zones': {'Zone': 2}},"},
         "\"zones\" needs the stage \"zone\""},
        {{.rules = "'ailments': {'poison': {'meter': 'Tally'}}",
          .abilities = "'a': {'steps': [{'damage': {'ailments': {'poisen': 1}}}]},"},
         "did you mean \"poison\"?"},
        {{.abilities = "'a': {'steps': [{'damage': 'elapsed'}]},"}, "hand it over as a caller"},
        {{.abilities = "'a': {'steps': [{'damage': {'ignores': ['armour']}}]},"}, "armour"},
    };
    rp_arena arena = {0};
    for (size_t index = 0; index < RP_COUNT_OF(mistakes); index++) {
        assert_contains(ring_error(&arena, &mistakes[index].options), mistakes[index].error);
    }
    rp_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_run_in_the_order_given),
        cmocka_unit_test(a_meta_attribute_can_take_the_amount_in_place_of_health),
        cmocka_unit_test(without_friendly_fire_a_strike_passes_through_an_ally),
        cmocka_unit_test(a_pawn_changes_the_games_reactions_key_by_key),
        cmocka_unit_test(a_game_without_gauges_or_reactions_keeps_no_state),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
