// Connections that drop, and players who come back.
#include "sessions/hall.h"

static const table_options patient = {.max_players = 4, .max_spectators = 1, .grace_seconds = 20};

static void cut_for(table *self, const guest *player, double seconds) {
    rp_rehearsal_cut(self->rehearsal, player->client, true);
    table_wait(self, seconds);
}

static void mend(table *self, const guest *player) {
    rp_rehearsal_cut(self->rehearsal, player->client, false);
    table_wait(self, 1.5);
}

TEST(a_new_address_resumes_while_the_old_connection_looks_alive) {
    table *self = hall_open("", (table_options){.max_players = 1, .grace_seconds = 20});
    guest *player = hall_join_player(self);
    rp_actor_id body = rp_client_body(player->client);
    cut_for(self, player, 0);
    rp_rehearsal_cut(self->rehearsal, player->client, false);
    table_wait(self, 1.9);
    assert_int_equal(count_events(player, RP_EVENT_INTERRUPTED), 0);
    table_wait(self, 0.6);
    assert_near(last_event(player, RP_EVENT_INTERRUPTED)->seconds_left, 28, 0.1);
    assert_int_equal(count_events(player, RP_EVENT_RESUMED), 1);
    assert_false(rp_client_is_resuming(player->client));
    table_wait(self, 40);
    assert_int_equal(rp_client_body(player->client), body);
    assert_int_equal(count_events(player, RP_EVENT_ACTOR_ENTERED), 1);
    assert_int_equal(count_events(player, RP_EVENT_MATCH), 1);
    assert_int_equal(count_events(player, RP_EVENT_PLAYER_JOINED), 1);
    assert_int_equal(count_events(player, RP_EVENT_PLAYER_CHANGED), 0);
    assert_int_equal(count_events(player, RP_EVENT_INTERRUPTED), 1);
    table_close(self);
}

TEST(a_character_waits_with_its_place_and_score) {
    table *self = hall_open("", (table_options){.max_players = 2, .grace_seconds = 20});
    guest *player = hall_join_player(self);
    guest *other = hall_join_player(self);
    rp_actor_id body = rp_client_body(player->client);
    slay(self, player, other);
    cut_for(self, player, 24);
    assert_true(entry_of(other, player).is_away);
    assert_int_equal(summary_of(self, player).seat, RP_NO_SEAT);
    assert_int_equal(rp_client_send(player->client, match_of(player).chat_to_all, "a", 1),
                     RP_ERROR_BUSY);
    assert_closed(hall_join_player(self), RP_DISCONNECT_SERVER_FULL);
    mend(self, player);
    assert_false(entry_of(other, player).is_away);
    assert_int_equal(entry_of(player, player).score, 1);
    assert_int_equal(summary_of(self, player).body, body);
    assert_int_equal(rp_client_body(player->client), body);
    slay(self, player, other);
    assert_int_equal(entry_of(player, player).score, 2);
    table_close(self);
}

TEST(input_is_prompt_again_right_after_an_outage) {
    table *self = hall_open("", patient);
    guest *player = hall_join_player(self);
    const double outages[] = {0, 2.5, 8, 15};
    for (uint32_t index = 0; index < RP_COUNT_OF(outages); index++) {
        cut_for(self, player, outages[index]);
        rp_rehearsal_cut(self->rehearsal, player->client, false);
        while (count_events(player, RP_EVENT_RESUMED) == index && self->world->stage.tick < 9000) {
            table_tick(self);
        }
        table_wait(self, 0.2);
        tap(player, "tap");
        table_wait(self, 0.3);
        assert_near(server_attribute(self, server_body(self, player), "Taps"), index + 1, 0);
        assert_near(stats_of(player).round_trip_seconds, 0.12, 0.03);
        table_wait(self, 3);
    }
    table_close(self);
}

TEST(the_grace_runs_out_at_both_ends) {
    table *self = hall_open("", patient);
    guest *player = hall_join_player(self);
    cut_for(self, player, 29.5);
    assert_true(rp_session_is_in_match(self->session));
    assert_true(rp_client_is_resuming(player->client));
    table_wait(self, 1);
    assert_true(rp_session_is_empty(self->session));
    assert_false(self->results.items[0].is_finished);
    assert_closed(player, RP_DISCONNECT_TIMED_OUT);
    table_close(self);
}

TEST(a_hung_frontend_resumes_within_the_grace_and_not_after) {
    table *self = hall_open("", patient);
    guest *player = hall_join_player(self);
    rp_actor_id body = rp_client_body(player->client);
    const double stalls[] = {5, 15, 35};
    for (uint32_t index = 0; index < RP_COUNT_OF(stalls); index++) {
        assert_int_equal(rp_client_body(player->client), body);
        rp_rehearsal_stall(self->rehearsal, player->client, true);
        table_wait(self, stalls[index]);
        rp_rehearsal_stall(self->rehearsal, player->client, false);
        table_wait(self, 2);
        assert_int_equal(count_events(player, RP_EVENT_INTERRUPTED), index);
    }
    assert_closed(player, RP_DISCONNECT_GRACE_OVER);
    table_close(self);
}

TEST(those_who_leave_or_are_kicked_are_not_waited_for) {
    table *self = hall_open("", patient);
    guest *leaver = hall_join_player(self);
    guest *kicked = hall_join_player(self);
    guest *banned = hall_join_player(self);
    cut_for(self, banned, 12);
    rp_client_disconnect(leaver->client);
    assert_true(obey(self, RP_ORDER_KICK, rp_client_player(kicked->client), RP_CLOSE_KICKED));
    assert_true(obey(self, RP_ORDER_KICK, rp_client_player(banned->client), RP_CLOSE_BANNED));
    mend(self, banned);
    assert_true(rp_session_is_empty(self->session));
    assert_closed(kicked, RP_DISCONNECT_KICKED);
    assert_closed(banned, RP_DISCONNECT_BANNED);
    table_close(self);
}

TEST(without_a_grace_nothing_resumes) {
    table *self = hall_open("", (table_options){0});
    guest *player = hall_join_player(self);
    cut_for(self, player, 11);
    assert_closed(player, RP_DISCONNECT_TIMED_OUT);
    assert_int_equal(count_events(player, RP_EVENT_INTERRUPTED), 0);
    assert_true(rp_session_is_empty(self->session));
    table_close(self);
}

// The cut falls at each tick of a press's way to the server and its acknowledgement's way back.
TEST(a_press_counts_once_wherever_the_cut_falls) {
    table *self = hall_open("'seconds': 900", patient);
    guest *player = table_join(self, bad_link(3));
    table_settle(self);
    for (uint32_t round = 1; round <= 30; round++) {
        tap(player, "tap");
        press(player, "hold");
        table_wait(self, (double)round / self->rate);
        cut_for(self, player, 1);
        tap(player, "tap");
        table_wait(self, round % 2 ? 2 : 11);
        release(player, "hold");
        mend(self, player);
        table_wait(self, 2);
        assert_int_equal(count_events(player, RP_EVENT_RESUMED), round);
        assert_near(server_attribute(self, server_body(self, player), "Taps"), 2 * round, 0);
        assert_near(shown_attribute(player, rp_client_body(player->client), "Taps"), 2 * round, 0);
        assert_false(server_has_tag(self, server_body(self, player), "Holding"));
    }
    table_close(self);
}

TEST(a_release_that_finds_no_room_leaves_nothing_stuck) {
    table *self = hall_open("", patient);
    guest *player = hall_join_player(self);
    cut_for(self, player, 5);
    press(player, "hold");
    while (rp_client_activate(player->client, id_of(player, RP_KIND_ABILITY, "tap"), 0) == RP_OK) {
    }
    assert_int_equal(rp_client_release(player->client, id_of(player, RP_KIND_BUTTON, "hold")),
                     RP_ERROR_BUSY);
    mend(self, player);
    table_wait(self, 1);
    assert_near(server_attribute(self, server_body(self, player), "Taps"), 63, 0);
    assert_false(server_has_tag(self, server_body(self, player), "Holding"));
    table_close(self);
}

TEST(what_was_missed_of_roster_and_match_is_made_good) {
    table *self = hall_open("'score_limit': 2, 'intermission_seconds': 1", patient);
    guest *player = hall_join_player(self);
    guest *leaver = hall_join_player(self);
    guest *stayer = hall_join_player(self);
    slay(self, player, leaver);
    cut_for(self, player, 4);
    rp_client_disconnect(leaver->client);
    guest *newcomer = hall_join_player(self);
    obey(self, RP_ORDER_END_MATCH, 0, 0);
    table_wait(self, 2);
    slay(self, newcomer, stayer);
    mend(self, player);
    assert_int_equal(rp_client_players(player->client, NULL, 0), 3);
    assert_string_equal(last_event(player, RP_EVENT_PLAYER_LEFT)->player.info.name, "guest2");
    assert_string_equal(last_event(player, RP_EVENT_PLAYER_JOINED)->player.info.name, "guest4");
    assert_int_equal(match_of(player).number, 2);
    assert_int_equal(entry_of(player, player).score, 0);
    assert_int_equal(entry_of(player, newcomer).score, 1);
    assert_int_equal(entry_of(player, stayer).deaths, 1);
    assert_int_equal(rp_client_body(player->client), summary_of(self, player).body);
    assert_int_equal(actor_count(player), 3);
    table_close(self);
}

TEST(readiness_and_a_view_chosen_during_an_outage_arrive) {
    table *self = hall_open("'needs_ready': true", patient);
    guest *player = hall_join_player(self);
    guest *spectator = hall_join_spectator(self);
    cut_for(self, player, 0);
    cut_for(self, spectator, 0);
    rp_client_set_ready(player->client, true);
    rp_client_roam(spectator->client, (rp_vector){500, 0, 0});
    table_wait(self, 12);
    mend(self, player);
    mend(self, spectator);
    assert_int_equal(match_of(spectator).phase, RP_MATCH_PLAYING);
    assert_int_equal(actor_count(spectator), 0);
    table_close(self);
}

TEST(a_second_connection_of_an_account_takes_over_the_character) {
    const rp_credentials ana = {.account = "ana"};
    table *self = hall_open("", (table_options){.max_players = 2, .grace_seconds = 20});
    guest *first = hall_join(self, ana);
    guest *other = hall_join(self, (rp_credentials){.account = "bo"});
    rp_actor_id body = rp_client_body(first->client);
    tap(first, "tap");
    press(first, "hold");
    slay(self, first, other);

    guest *second = hall_join(self, ana);
    assert_closed(first, RP_DISCONNECT_REPLACED);
    assert_int_equal(rp_client_body(second->client), body);
    assert_int_equal(entry_of(second, second).score, 1);
    assert_false(server_has_tag(self, server_body(self, second), "Holding"));
    tap(second, "tap");
    table_wait(self, 1);

    cut_for(self, second, 12);
    guest *third = hall_join(self, ana);
    mend(self, second);
    assert_closed(second, RP_DISCONNECT_REPLACED);
    assert_near(shown_attribute(third, body, "Taps"), 2, 0);
    assert_false(entry_of(other, third).is_away);
    assert_int_equal(count_events(other, RP_EVENT_PLAYER_LEFT), 0);
    table_close(self);
}

TEST(an_account_is_never_there_twice) {
    table *self = hall_open("", patient);
    guest *first = table_join_as(self, steady_link(0.1), (rp_credentials){.account = "ana"});
    guest *second = hall_join(self, (rp_credentials){.account = "ana"});
    assert_closed(first, RP_DISCONNECT_REPLACED);
    guest *third = hall_join(self, (rp_credentials){.account = "ana", .role = RP_ROLE_SPECTATOR});
    assert_closed(second, RP_DISCONNECT_REPLACED);
    assert_true(rp_client_is_spectator(third->client));
    assert_int_equal(rp_session_summarize(self->session).player_count, 0);
    table_close(self);
}

static void brawl(table *self, double seconds) {
    for (uint32_t ticks = rp_ticks_of(seconds, self->rate); ticks > 0; ticks--) {
        for (uint32_t index = 0; index < self->guest_count; index++) {
            if (rp_client_connection(self->guests[index].client) == RP_PLAYING) {
                play_at_random(&self->guests[index]);
            }
        }
        table_tick(self);
    }
}

// Weapons, vehicles, ragdolls and rubble, through warm-up, match and result.
TEST(the_outpost_goes_on_through_outages_and_a_takeover) {
    table_options options = patient;
    options.settings = "'match': {'level': 'outpost', 'pawn': 'trooper', 'seconds': 12,"
                       "'warm_up_seconds': 4, 'countdown_seconds': 1, 'intermission_seconds': 1}";
    table *self = table_open(&options);
    guest *first = table_join_as(self, bad_link(1), (rp_credentials){.account = "ana"});
    guest *other = table_join(self, bad_link(2));
    guest *spectator =
        table_join_as(self, bad_link(3), (rp_credentials){.role = RP_ROLE_SPECTATOR});
    table_settle(self);
    cut_for(self, spectator, 0);
    cut_for(self, other, 0);
    brawl(self, 4);
    rp_rehearsal_cut(self->rehearsal, spectator->client, false);
    guest *second = table_join_as(self, bad_link(4), (rp_credentials){.account = "ana"});
    brawl(self, 15);
    rp_rehearsal_cut(self->rehearsal, other->client, false);
    brawl(self, 4);
    assert_closed(first, RP_DISCONNECT_REPLACED);
    for (guest *player = other; player <= second; player++) {
        assert_int_equal(count_events(player, RP_EVENT_RESUMED), player != second);
        assert_int_equal(match_of(player).number, 2);
        assert_int_equal(rp_client_body(player->client), summary_of(self, player).body);
        assert_true(actor_count(player) > 20);
        rp_client_disconnect(player->client);
    }
    table_tick(self);
    for (guest *player = first; player <= second; player++) {
        assert_cues_are_paired(player, false);
    }
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_address_resumes_while_the_old_connection_looks_alive),
        cmocka_unit_test(a_character_waits_with_its_place_and_score),
        cmocka_unit_test(input_is_prompt_again_right_after_an_outage),
        cmocka_unit_test(the_grace_runs_out_at_both_ends),
        cmocka_unit_test(a_hung_frontend_resumes_within_the_grace_and_not_after),
        cmocka_unit_test(those_who_leave_or_are_kicked_are_not_waited_for),
        cmocka_unit_test(without_a_grace_nothing_resumes),
        cmocka_unit_test(a_press_counts_once_wherever_the_cut_falls),
        cmocka_unit_test(a_release_that_finds_no_room_leaves_nothing_stuck),
        cmocka_unit_test(what_was_missed_of_roster_and_match_is_made_good),
        cmocka_unit_test(readiness_and_a_view_chosen_during_an_outage_arrive),
        cmocka_unit_test(a_second_connection_of_an_account_takes_over_the_character),
        cmocka_unit_test(an_account_is_never_there_twice),
        cmocka_unit_test(the_outpost_goes_on_through_outages_and_a_takeover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
