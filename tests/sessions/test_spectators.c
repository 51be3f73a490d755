// Those who watch, and chat.
#include "sessions/hall.h"

TEST(a_lone_spectator_starts_no_match_and_keeps_none_going) {
    table *self = hall_open("", (table_options){.max_spectators = 1});
    guest *spectator = hall_join_spectator(self);
    assert_true(rp_client_is_spectator(spectator->client));
    assert_int_equal(match_of(spectator).phase, RP_MATCH_NONE);
    assert_false(rp_session_is_empty(self->session));

    guest *player = hall_join_player(self);
    assert_int_equal(match_of(spectator).phase, RP_MATCH_PLAYING);
    assert_int_equal(rp_client_body(spectator->client), 0);
    assert_int_equal(actor_count(spectator), 1);
    assert_int_equal(rp_client_players(spectator->client, NULL, 0), 1);
    assert_int_equal(rp_client_spectators(spectator->client, NULL, 0), 1);
    assert_int_equal(rp_client_spectators(player->client, NULL, 0), 0);

    rp_client_disconnect(player->client);
    table_wait(self, 1);
    assert_int_equal(match_of(spectator).phase, RP_MATCH_NONE);
    assert_int_equal(self->results.count, 1);
    assert_int_equal(self->results.items[0].standing_count, 1);
    table_close(self);
}

TEST(players_and_spectators_have_limits_of_their_own) {
    table *self = hall_open("", (table_options){.max_players = 1, .max_spectators = 2});
    hall_join_spectator(self);
    guest *player = hall_join_player(self);
    guest *second = hall_join_spectator(self);
    assert_closed(hall_join_spectator(self), RP_DISCONNECT_SERVER_FULL);
    assert_closed(hall_join_player(self), RP_DISCONNECT_SERVER_FULL);
    assert_int_not_equal(rp_client_body(player->client), 0);
    assert_int_equal(rp_client_connection(second->client), RP_PLAYING);
    rp_session_summary summary = rp_session_summarize(self->session);
    assert_int_equal(summary.player_count, 1);
    assert_int_equal(summary.spectator_count, 2);
    table_close(self);
}

static rp_result read_attribute(const guest *observer, const guest *player, const char *name) {
    return rp_client_attribute(observer->client, rp_client_body(player->client),
                               id_of(observer, RP_KIND_ATTRIBUTE, name), &(rp_attribute_info){0});
}

TEST(a_spectator_has_no_team_whatever_its_token_says) {
    table *self = hall_open("'teams': ['red']", (table_options){.max_spectators = 1});
    guest *player = hall_join_player(self);
    guest *ally = hall_join_player(self);
    guest *spectator = hall_join(self, (rp_credentials){.role = RP_ROLE_SPECTATOR, .team = 1});
    rp_client_follow(spectator->client, rp_client_player(player->client));
    tap(player, "tap");
    tap(spectator, "tap");
    table_wait(self, 1);
    assert_int_equal(summary_of(self, spectator).team, 0);
    assert_near(shown_attribute(spectator, rp_client_body(player->client), "Taps"), 1, 0);
    assert_int_equal(read_attribute(ally, player, "Plan"), RP_OK);
    assert_int_equal(read_attribute(spectator, player, "Plan"), RP_ERROR_HIDDEN);
    assert_int_equal(read_attribute(spectator, player, "Secret"), RP_ERROR_HIDDEN);
    table_close(self);
}

static void assert_sees_only(table *self, const guest *spectator, const guest *player) {
    table_wait(self, 1);
    assert_int_equal(actor_count(spectator), 1);
    assert_int_equal(shown_actor(spectator, rp_client_body(player->client)).player,
                     rp_client_player(player->client));
}

TEST(a_view_is_whole_or_follows_or_roams) {
    table *self = hall_open("'respawn_seconds': 0.1", (table_options){.max_spectators = 1});
    guest *near = hall_join_player(self);
    guest *far = hall_join_player(self);
    guest *spectator = hall_join_spectator(self);
    server_place(self, server_body(self, far), (rp_vec3){900, 0, -700});
    table_wait(self, 1);
    assert_int_equal(actor_count(near), 1);
    assert_int_equal(actor_count(spectator), 2);

    rp_client_roam(spectator->client, (rp_vector){0, 5, 0});
    assert_sees_only(self, spectator, near);
    rp_client_roam(spectator->client, (rp_vector){880, 5, -690});
    assert_sees_only(self, spectator, far);
    rp_client_follow(spectator->client, rp_client_player(near->client));
    assert_sees_only(self, spectator, near);
    server_place(self, server_body(self, near), (rp_vec3){-300, 0, 0});
    assert_sees_only(self, spectator, near);
    rp_client_watch_all(spectator->client);
    table_wait(self, 1);
    assert_int_equal(actor_count(spectator), 2);

    assert_int_equal(rp_client_follow(spectator->client, 99), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_roam(spectator->client, (rp_vector){NAN, 0, 0}), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_watch_all(near->client), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_set_ready(spectator->client, true), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_follow(NULL, 1), RP_ERROR_HANDLE);
    table_close(self);
}

// As digits, one for each guest.
static void assert_heard(table *self, const char *counts) {
    table_wait(self, 0.5);
    for (uint32_t index = 0; index < self->guest_count; index++) {
        assert_int_equal(count_events(&self->guests[index], RP_EVENT_MESSAGE), counts[index] - '0');
        self->guests[index].events.count = 0;
    }
}

TEST(chat_reaches_all_or_a_team_and_spectators_keep_to_themselves) {
    table *self = hall_open("'teams': ['red', 'blue']", (table_options){.max_spectators = 2});
    guest *red = hall_join_player(self);
    hall_join_player(self);
    hall_join_player(self);
    guest *spectator = hall_join_spectator(self);
    hall_join_spectator(self);
    assert_int_equal(match_of(red).chat_to_all, id_of(red, RP_KIND_MESSAGE, "say"));
    assert_int_equal(match_of(red).chat_to_team, id_of(red, RP_KIND_MESSAGE, "whisper"));
    send_text(red, "say", "Zoë");
    assert_heard(self, "11111");
    send_text(red, "whisper", "left");
    assert_heard(self, "10100");
    send_text(spectator, "say", "behind you");
    assert_heard(self, "00011");
    send_text(spectator, "whisper", "behind you");
    assert_heard(self, "00011");
    send_text(spectator, "shout", "behind you");
    assert_heard(self, "00000");
    table_close(self);
}

TEST(chat_is_plain_text_and_limited) {
    table *self = hall_open("", (table_options){0});
    guest *player = hall_join_player(self);
    char line[258] = {0};
    memset(line, 'a', 257);
    const char *const bad[] = {"",          "a\nb",         "\x1b[2J", "\xc0\xaf",
                               "a\xe2\x82", "\xed\xa0\x80", line};
    for (size_t index = 0; index < RP_COUNT_OF(bad); index++) {
        send_text(player, "say", bad[index]);
    }
    rp_client_send(player->client, match_of(player).chat_to_all, "a\0b", 3);
    table_wait(self, 2);
    assert_int_equal(count_events(player, RP_EVENT_MESSAGE_REFUSED), RP_COUNT_OF(bad) + 1);
    assert_contains(last_event(player, RP_EVENT_MESSAGE_REFUSED)->message.bytes, "UTF-8");

    for (int count = 0; count < 6; count++) {
        send_text(player, count % 2 ? "say" : "whisper", line + 1);
    }
    assert_heard(self, "4");
    table_wait(self, 1);
    send_text(player, "say", "again");
    assert_heard(self, "1");
    table_close(self);
}

static bool announce(table *self, const char *text) {
    return rp_session_obey(self->session, &(rp_order){.kind = RP_ORDER_ANNOUNCE,
                                                      .bytes = (const uint8_t *)text,
                                                      .size = strlen(text)});
}

TEST(an_announcement_reaches_everyone) {
    table *self = hall_open("", (table_options){.max_spectators = 1});
    hall_join_player(self);
    hall_join_spectator(self);
    assert_true(announce(self, "Back in five"));
    assert_false(announce(self, ""));
    assert_false(announce(self, "a\nb"));
    table_wait(self, 0.5);
    for (int index = 0; index < 2; index++) {
        assert_string_equal(last_event(&self->guests[index], RP_EVENT_ANNOUNCEMENT)->message.bytes,
                            "Back in five");
    }
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_spectator_starts_no_match_and_keeps_none_going),
        cmocka_unit_test(players_and_spectators_have_limits_of_their_own),
        cmocka_unit_test(a_spectator_has_no_team_whatever_its_token_says),
        cmocka_unit_test(a_view_is_whole_or_follows_or_roams),
        cmocka_unit_test(chat_reaches_all_or_a_team_and_spectators_keep_to_themselves),
        cmocka_unit_test(chat_is_plain_text_and_limited),
        cmocka_unit_test(an_announcement_reaches_everyone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
