// A client that has changed its own copy of the state, or names targets that it should not.
#include "combat/damage_state.h"
#include "damage/ring.h"
#include "game/systems.h"
#include "src/client.h"

static const ring_options game = {
    .rules = "'reactions': {'knock_back': {'seconds': 1}}",
    .fighter = "'defence': {'downed': {'effects': ['downed']}},",
    .abilities = "'kick': {'steps': [{'damage': {'force': 8}, 'to': 'target'}]},"
                 "'revive': {'ability_tags': ['Ability.Action'],"
                 "  'steps': [{'revive': true, 'to': 'target', 'range': 4, 'health': 40}]},"
                 "'beg': {'steps': [{'revive': true, 'to': 'target'}]},"};

static void request(table *self, uint32_t player, const char *ability, uint32_t target) {
    const guest *asker = &self->guests[player];
    rp_client_activate(asker->client, id_of(asker, RP_KIND_ABILITY, ability),
                       body_of(self, target)->id);
    table_wait(self, 0.4);
}

TEST(a_revive_needs_a_standing_helper_within_range) {
    table *self = ring_open(&game, 4, 0.1);
    ring_act(self, body_of(self, 2), "slay", body_of(self, 0));
    ring_act(self, body_of(self, 2), "slay", body_of(self, 1));
    table_wait(self, 0.3);
    request(self, 0, "beg", 0);
    request(self, 0, "revive", 1);
    request(self, 3, "revive", 1);
    assert_true(rp_state_is_downed(self->game, body_of(self, 0)->state));
    assert_true(rp_state_is_downed(self->game, body_of(self, 1)->state));
    request(self, 2, "revive", 1);
    assert_false(rp_state_is_downed(self->game, body_of(self, 1)->state));
    assert_near(server_attribute(self, body_of(self, 1), "Health"), 40, 0);
    table_close(self);
}

TEST(a_client_that_forgets_its_reaction_is_thrown_all_the_same) {
    table *self = ring_open(&game, 2, 0.1);
    const rp_play *play = rp_inner_client_of(self->guests[1].client)->play;
    ring_act(self, body_of(self, 0), "kick", body_of(self, 1));
    steer(&self->guests[1], -1, 0);
    for (int tick = 0; tick < 55; tick++) {
        rp_damage_state_of(play->wire.game, play->prediction.actor.state)->reaction =
            (rp_reaction_state){0};
        table_tick(self);
    }
    assert_near(rp_body_of(body_of(self, 1)->state)->motion.position.z, 3 + 8 * 0.5 / 2, 0.001);
    table_close(self);
}

TEST(a_state_from_outside_is_checked) {
    table *self = ring_open(&game, 1, 0.1);
    const rp_state *sent = body_of(self, 0)->state;
    rp_damage_state *part = rp_damage_state_of(self->game, sent);
    const struct {
        rp_reaction_state reaction;
        float bleed_out;
    } wrong[] = {
        {.reaction.kind = RP_REACT_KINDS},
        {.reaction.kind = RP_REACT_LAUNCH},
        {.reaction = {.kind = RP_REACT_KNOCK_BACK, .push_x = NAN}},
        {.bleed_out = 1e20F},
        {.bleed_out = -1},
    };
    part->is_downed = true;
    assert_true(rp_character_is_sound(sent, self->game));
    for (size_t index = 0; index < RP_COUNT_OF(wrong); index++) {
        part->reaction = wrong[index].reaction;
        part->bleed_out = wrong[index].bleed_out;
        assert_false(rp_character_is_sound(sent, self->game));
    }
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_revive_needs_a_standing_helper_within_range),
        cmocka_unit_test(a_client_that_forgets_its_reaction_is_thrown_all_the_same),
        cmocka_unit_test(a_state_from_outside_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
