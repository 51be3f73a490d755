// Whose doing a death is.
#include "damage/ring.h"
#include "sim/possession/custody.h"

static rp_kill_event kill_seen_by(const table *self, uint32_t player) {
    assert_int_equal(count_events(&self->guests[player], RP_EVENT_KILL), 1);
    return last_event(&self->guests[player], RP_EVENT_KILL)->kill;
}

static uint32_t score_of(const table *self, uint32_t player) {
    rp_player_info players[8];
    size_t count = rp_client_players(self->guests[0].client, players, RP_COUNT_OF(players));
    for (size_t index = 0; index < count; index++) {
        if (players[index].id == player_of(self, player)) {
            return players[index].score;
        }
    }
    fail();
    return 0;
}

TEST(the_first_to_end_its_health_kills_and_the_recent_assist) {
    enum { VICTIM, TOO_EARLY, EARLIER, LATER, KILLER, TOO_LATE, COUNT };
    table *self = ring_open(
        &(ring_options){.rules = "'credit_seconds': 1, 'events': {'assisted': 'Event.Assist'}",
                        .abilities = "'burn': {'steps': [{'to': 'target',"
                                     "  'damage': {'amount': 100, 'element': 'Element.Fire'}}]},"
                                     "'cheer': {'triggers': [{'event': 'Event.Assist'}],"
                                     "  'steps': [{'apply': 'tally', 'caller': {'amount': 1}}]},"},
        COUNT, 0.05);
    rp_actor *victim = body_of(self, VICTIM);
    ring_act(self, body_of(self, TOO_EARLY), "prick", victim);
    table_wait(self, 0.6);
    ring_act(self, body_of(self, EARLIER), "prick", victim);
    ring_act(self, body_of(self, KILLER), "prick", victim);
    table_wait(self, 0.6);
    ring_act(self, body_of(self, LATER), "prick", victim);
    ring_act(self, body_of(self, KILLER), "burn", victim);
    ring_act(self, body_of(self, TOO_LATE), "slay", victim);
    table_wait(self, 0.3);
    rp_kill_event kill = kill_seen_by(self, TOO_EARLY);
    rp_player_id assists[RP_KILL_ASSISTS] = {player_of(self, LATER), player_of(self, EARLIER)};
    assert_int_equal(kill.victim, victim->id);
    assert_int_equal(kill.victim_player, player_of(self, VICTIM));
    assert_int_equal(kill.killer, body_of(self, KILLER)->id);
    assert_int_equal(kill.killer_player, player_of(self, KILLER));
    assert_memory_equal(kill.assists, assists, sizeof assists);
    assert_int_equal(kill.element, id_of(&self->guests[TOO_EARLY], RP_KIND_TAG, "Element.Fire"));
    for (uint32_t player = 0; player < COUNT; player++) {
        assert_int_equal(score_of(self, player), player == KILLER);
        assert_near(server_attribute(self, body_of(self, player), "Tally"),
                    player == EARLIER || player == LATER, 0);
    }
    table_close(self);
}

TEST(a_swarm_takes_no_assist_away) {
    table *self = ring_open(&(ring_options){0}, 2, 0.05);
    rp_actor *victim = body_of(self, 0);
    ring_act(self, body_of(self, 1), "prick", victim);
    rp_actor *minion = NULL;
    for (int index = 0; index < 20; index++) {
        minion = ring_minion(self, (rp_vec3){5, 0, (float)index});
        ring_act(self, minion, "prick", victim);
    }
    ring_act(self, minion, "slay", victim);
    table_wait(self, 0.3);
    rp_kill_event kill = kill_seen_by(self, 1);
    assert_int_equal(kill.killer, minion->id);
    assert_int_equal(kill.killer_player, 0);
    assert_int_equal(kill.assists[0], player_of(self, 1));
    assert_int_equal(score_of(self, 1), 0);
    table_close(self);
}

TEST(a_minions_death_scores_and_is_told_to_whom_the_game_says) {
    for (int tells_all = 0; tells_all <= 1; tells_all++) {
        table *self = ring_open(
            &(ring_options){.rules = tells_all ? "'reports': {'kills': 'all'}" : NULL}, 2, 0.05);
        rp_actor *minion = ring_minion(self, (rp_vec3){5, 0, 0});
        table_wait(self, 0.1);
        ring_act(self, body_of(self, 1), "slay", minion);
        table_wait(self, 0.3);
        assert_int_equal(kill_seen_by(self, 1).victim_player, 0);
        assert_int_equal(count_events(&self->guests[0], RP_EVENT_KILL), tells_all);
        assert_int_equal(count_events(&self->guests[0], RP_EVENT_DEATH), 0);
        assert_int_equal(score_of(self, 1), 3);
        table_close(self);
    }
}

TEST(poison_stays_its_givers_doing_when_another_takes_that_body) {
    enum { GIVER, VICTIM, HEIR };
    table *self = ring_open(&(ring_options){.abilities = "'sting': {'steps': [{'strike':"
                                                         "  {'hitscan': {'range': 4},"
                                                         "   'effects': ['venom']}}]},"},
                            3, 0.05);
    rp_actor *stinger = body_of(self, GIVER);
    ring_act(self, stinger, "sting", NULL);
    rp_hand_over(self->world, stinger, ring_minion(self, (rp_vec3){5, 0, 0}));
    rp_hand_over(self->world, body_of(self, HEIR), stinger);
    table_wait(self, 2.3);
    assert_int_equal(kill_seen_by(self, VICTIM).killer_player, player_of(self, GIVER));
    assert_int_equal(score_of(self, GIVER), 1);
    assert_int_equal(score_of(self, HEIR), 0);
    table_close(self);
}

TEST(a_projectile_is_the_doing_of_whoever_was_in_the_body_at_its_launch) {
    table *self = ring_open(&(ring_options){.abilities = "'lob': {'steps': [{'strike':"
                                                         "  {'projectile': {'speed': 5},"
                                                         "   'damage': 100}}]},"},
                            3, 0.05);
    rp_actor *thrower = body_of(self, 0);
    ring_act(self, thrower, "lob", NULL);
    rp_hand_over(self->world, thrower, ring_minion(self, (rp_vec3){5, 0, 0}));
    rp_hand_over(self->world, body_of(self, 2), thrower);
    table_wait(self, 1);
    assert_int_equal(kill_seen_by(self, 1).killer_player, player_of(self, 0));
    assert_int_equal(count_events(&self->guests[0], RP_EVENT_HIT), 1);
    assert_int_equal(count_events(&self->guests[2], RP_EVENT_HIT), 0);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_to_end_its_health_kills_and_the_recent_assist),
        cmocka_unit_test(a_swarm_takes_no_assist_away),
        cmocka_unit_test(a_minions_death_scores_and_is_told_to_whom_the_game_says),
        cmocka_unit_test(poison_stays_its_givers_doing_when_another_takes_that_body),
        cmocka_unit_test(a_projectile_is_the_doing_of_whoever_was_in_the_body_at_its_launch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
