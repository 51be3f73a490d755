// The phases around a match, teams, and idle players.
#include "sessions/hall.h"

static void assert_phase(const guest *player, rp_match_phase phase, uint32_t number) {
    bool has_body = phase != RP_MATCH_LOBBY && phase != RP_MATCH_COUNTDOWN;
    assert_int_equal(match_of(player).phase, phase);
    assert_int_equal(match_of(player).number, number);
    assert_int_equal(rp_client_body(player->client) != 0, has_body);
}

TEST(a_match_goes_through_every_phase_and_warm_up_does_not_count) {
    table *self = hall_open("'min_players': 2, 'needs_ready': true, 'countdown_seconds': 2,"
                            "'warm_up_seconds': 4, 'score_limit': 1, 'intermission_seconds': 2",
                            (table_options){0});
    guest *first = hall_join_player(self);
    rp_client_set_ready(first->client, true);
    table_wait(self, 3);
    assert_phase(first, RP_MATCH_LOBBY, 1);
    guest *second = hall_join_player(self);
    assert_phase(second, RP_MATCH_LOBBY, 1);
    assert_true(entry_of(second, first).is_ready);

    rp_client_set_ready(second->client, true);
    table_wait(self, 1);
    assert_phase(first, RP_MATCH_COUNTDOWN, 1);
    assert_near(match_of(first).seconds_left, 1.1, 0.1);
    table_wait(self, 2);
    assert_phase(first, RP_MATCH_WARM_UP, 1);
    slay(self, first, second);
    assert_int_equal(entry_of(second, first).score, 1);
    assert_phase(first, RP_MATCH_WARM_UP, 1);
    assert_false(rp_session_is_in_match(self->session));

    table_wait(self, 3.5);
    assert_phase(first, RP_MATCH_PLAYING, 1);
    assert_int_equal(entry_of(second, first).score, 0);
    slay(self, second, first);
    assert_phase(first, RP_MATCH_ENDED, 1);
    assert_int_equal(self->results.count, 1);
    assert_string_equal(self->results.items[0].winner, "guest2");
    assert_int_equal(self->results.items[0].standings[0].deaths, 0);
    assert_int_equal(self->results.items[0].standings[1].score, 0);
    assert_near(self->results.items[0].seconds, 1.2, 0.3);

    table_wait(self, 4);
    assert_phase(first, RP_MATCH_LOBBY, 2);
    assert_false(entry_of(second, first).is_ready);
    assert_int_equal(actor_count(first), 0);
    table_close(self);
}

TEST(preparations_are_called_off) {
    table *self = hall_open(
        "'min_players': 2, 'needs_ready': true, 'countdown_seconds': 2, 'warm_up_seconds': 9",
        (table_options){0});
    guest *first = hall_join_player(self);
    guest *second = hall_join_player(self);
    rp_client_set_ready(first->client, true);
    rp_client_set_ready(second->client, true);
    table_wait(self, 1);
    rp_client_set_ready(second->client, false);
    table_wait(self, 3);
    assert_phase(first, RP_MATCH_LOBBY, 1);
    rp_client_set_ready(second->client, true);
    table_wait(self, 3);
    assert_phase(first, RP_MATCH_WARM_UP, 1);
    rp_client_disconnect(second->client);
    table_wait(self, 1);
    assert_phase(first, RP_MATCH_LOBBY, 1);
    assert_int_equal(self->results.count, 0);
    table_close(self);
}

TEST(orders_start_and_end_a_match) {
    table *self = hall_open("'min_players': 5", (table_options){0});
    assert_false(obey(self, RP_ORDER_START_MATCH, 0, 0));
    guest *player = hall_join_player(self);
    assert_false(obey(self, RP_ORDER_END_MATCH, 0, 0));
    assert_true(obey(self, RP_ORDER_START_MATCH, 0, 0));
    assert_false(obey(self, RP_ORDER_START_MATCH, 0, 0));
    table_wait(self, 2);
    assert_phase(player, RP_MATCH_PLAYING, 1);
    assert_near(rp_session_summarize(self->session).seconds_left, 298, 0.01);
    assert_true(obey(self, RP_ORDER_END_MATCH, 0, 0));
    assert_true(self->results.items[0].is_finished);
    table_wait(self, 6);
    assert_phase(player, RP_MATCH_LOBBY, 2);
    table_close(self);
}

TEST(a_closed_match_takes_spectators_and_its_own_players) {
    table *self = hall_open("'join_in_progress': false", (table_options){.max_spectators = 1});
    hall_join(self, (rp_credentials){.account = "ana"});
    assert_closed(hall_join_player(self), RP_DISCONNECT_MATCH_IN_PROGRESS);
    assert_int_equal(rp_session_free_places(self->session, RP_ROLE_PLAYER), 0);
    assert_int_equal(match_of(hall_join_spectator(self)).phase, RP_MATCH_PLAYING);
    assert_phase(hall_join(self, (rp_credentials){.account = "ana"}), RP_MATCH_PLAYING, 1);
    obey(self, RP_ORDER_END_MATCH, 0, 0);
    assert_phase(hall_join_player(self), RP_MATCH_ENDED, 1);
    table_close(self);
}

static void assert_teams(const table *self, const char *initials) {
    rp_player_summary player;
    for (uint32_t index = 0; rp_session_player(self->session, index, &player); index++) {
        assert_int_equal(player.team_name[0], initials[index]);
    }
}

static void assert_refused(table *self, const guest *player, const char *team, const char *part) {
    send_text(player, "side", team);
    table_wait(self, 0.5);
    assert_contains(last_event(player, RP_EVENT_MESSAGE_REFUSED)->message.bytes, part);
}

TEST(teams_are_kept_even_except_by_tokens) {
    table *self = hall_open("'teams': ['red', 'blue'], 'balance_teams': true", (table_options){0});
    guest *first = hall_join_player(self);
    guest *second = hall_join_player(self);
    assert_refused(self, first, "blue", "uneven");
    guest *assigned = hall_join(self, (rp_credentials){.team = 2, .name = "Ana"});
    hall_join(self, (rp_credentials){.team = 2});
    assert_teams(self, "rbbb");
    assert_string_equal(entry_of(first, assigned).name, "Ana");
    assert_refused(self, assigned, "red", "token");

    obey(self, RP_ORDER_END_MATCH, 0, 0);
    table_wait(self, 6);
    assert_teams(self, "rrbb");
    assert_int_equal(last_event(first, RP_EVENT_PLAYER_CHANGED)->player.info.id,
                     rp_client_player(second->client));
    assert_int_equal(shown_actor(first, rp_client_body(second->client)).team,
                     id_of(first, RP_KIND_TEAM, "red"));
    table_close(self);
}

TEST(a_choice_of_team_in_the_lobby_gives_no_body) {
    table *self = hall_open("'teams': ['red', 'blue'], 'min_players': 2", (table_options){0});
    guest *player = hall_join_player(self);
    send_text(player, "side", "blue");
    table_wait(self, 1);
    assert_int_equal(entry_of(player, player).team, id_of(player, RP_KIND_TEAM, "blue"));
    assert_phase(player, RP_MATCH_LOBBY, 1);
    table_close(self);
}

// The idle one's frontend turns the view once a second, as it would at each spawn.
TEST(an_idle_player_is_warned_and_dropped) {
    table *self = hall_open(
        "", (table_options){.idle_seconds = 10, .grace_seconds = 30, .max_spectators = 1});
    guest *spectator = hall_join_spectator(self);
    guest *looker = table_join(self, steady_link(0.1));
    guest *tapper = table_join(self, steady_link(0.1));
    guest *idle = hall_join_player(self);
    for (uint32_t tick = 0; tick < 8 * self->rate; tick++) {
        uint32_t second = tick / self->rate;
        steer(looker, 0, 0.01F * (float)tick);
        steer(idle, 0, (float)second);
        table_tick(self);
    }
    assert_near(last_event(idle, RP_EVENT_IDLE_WARNING)->seconds_left, 5, 0);
    assert_int_equal(count_events(looker, RP_EVENT_IDLE_WARNING), 0);
    assert_int_equal(rp_client_connection(idle->client), RP_PLAYING);
    tap(tapper, "tap");
    table_wait(self, 4);
    assert_closed(idle, RP_DISCONNECT_IDLE);
    assert_int_equal(last_event(spectator, RP_EVENT_PLAYER_LEFT)->player.reason,
                     RP_DISCONNECT_IDLE);
    assert_int_equal(rp_session_summarize(self->session).player_count, 2);
    assert_int_equal(rp_client_connection(spectator->client), RP_PLAYING);
    table_close(self);
}

TEST(in_the_lobby_only_one_who_holds_it_up_is_idle) {
    table *self =
        hall_open("'min_players': 3, 'needs_ready': true", (table_options){.idle_seconds = 4});
    guest *ready = hall_join_player(self);
    guest *unready = hall_join_player(self);
    rp_client_set_ready(ready->client, true);
    table_wait(self, 12);
    assert_closed(unready, RP_DISCONNECT_IDLE);
    assert_phase(ready, RP_MATCH_LOBBY, 1);
    table_close(self);
}

TEST(a_frontend_that_hitches_is_not_taken_for_a_lossy_link) {
    table *self = hall_open("", (table_options){0});
    guest *slow = table_join(self, steady_link(0.05));
    table_settle(self);
    for (int hitch = 0; hitch < 20; hitch++) {
        rp_rehearsal_stall(self->rehearsal, slow->client, true);
        table_wait(self, 0.1);
        rp_rehearsal_stall(self->rehearsal, slow->client, false);
        table_wait(self, 0.4);
    }
    assert_near(summary_of(self, slow).loss, 0, 0.005);
    table_close(self);
}

TEST(the_server_measures_round_trip_and_loss) {
    table *self = hall_open("", (table_options){0});
    rp_impairment lossy = steady_link(0.2);
    lossy.loss_down = 0.2;
    guest *clean = table_join(self, steady_link(0.05));
    guest *poor = table_join(self, lossy);
    table_settle(self);
    double loss = 0;
    for (int second = 0; second < 60; second++) {
        table_wait(self, 1);
        loss += summary_of(self, poor).loss / 60;
    }
    assert_near(loss, 0.2, 0.04);
    assert_near(summary_of(self, clean).loss, 0, 0);
    // An acknowledgement waits for the next input, and the link moves only a few times a tick.
    assert_near(summary_of(self, clean).round_trip_seconds, 0.065, 0.015);
    assert_near(summary_of(self, poor).round_trip_seconds, 0.215, 0.015);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_goes_through_every_phase_and_warm_up_does_not_count),
        cmocka_unit_test(preparations_are_called_off),
        cmocka_unit_test(orders_start_and_end_a_match),
        cmocka_unit_test(a_closed_match_takes_spectators_and_its_own_players),
        cmocka_unit_test(teams_are_kept_even_except_by_tokens),
        cmocka_unit_test(a_choice_of_team_in_the_lobby_gives_no_body),
        cmocka_unit_test(an_idle_player_is_warned_and_dropped),
        cmocka_unit_test(in_the_lobby_only_one_who_holds_it_up_is_idle),
        cmocka_unit_test(a_frontend_that_hitches_is_not_taken_for_a_lossy_link),
        cmocka_unit_test(the_server_measures_round_trip_and_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
