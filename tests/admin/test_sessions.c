// Sessions and their players, through the API.
#include "admin/guest.h"

TEST_IN_LAB(sessions_are_opened_listed_and_ended) {
    api_server server = api_serve(lab, WORDS("--workers", "2", "--max-sessions", "3"));
    api_answer made = api_expect(&server, "POST /v1/sessions",
                                 "{`name`: `duel`, `level`: `outpost`, `pawn`: `trooper`,"
                                 " `max_players`: 2, `max_spectators`: 1, `match_limit`: 5}",
                                 201);
    assert_string_equal(api_text(made, "level"), "outpost");
    assert_string_equal(api_text(made, "pawn"), "trooper");
    assert_string_equal(api_text(made, "phase"), "empty");
    assert_near(api_number(made, "max_players"), 2, 0);
    assert_near(api_number(made, "max_spectators"), 1, 0);
    assert_near(api_number(made, "match_limit"), 5, 0);
    assert_near(api_number(made, "worker"), 2, 0);
    assert_string_equal(api_call(&server, "GET /v1/sessions/duel", NULL).body, made.body);
    assert_string_equal(api_text(api_call(&server, "POST /v1/sessions", NULL), "name"), "2");

    api_answer list = api_expect(&server, "GET /v1/sessions", NULL, 200);
    assert_int_equal(api_count(list, "sessions"), 3);
    assert_string_equal(api_text(list, "sessions.0.address"), lab->address);
    assert_string_equal(api_text(list, "sessions.2.name"), "duel");
    assert_near(api_number(api_call(&server, "GET /v1/server", NULL), "sessions"), 3, 0);
    api_expect_error(&server, "POST /v1/sessions", NULL, 409, NULL, "at most 3 sessions");

    api_expect(&server, "DELETE /v1/sessions/duel", NULL, 200);
    api_expect_error(&server, "GET /v1/sessions/duel", NULL, 404, NULL, "no session `duel`");
    api_expect_error(&server, "DELETE /v1/sessions/duel", NULL, 404, NULL, "no session");
}

TEST_IN_LAB(a_session_that_names_its_own_mode_does_not_take_the_servers_difficulty) {
    api_server server = api_serve(lab, WORDS("--mode", "waves", "--difficulty", "hard"));
    api_answer usual = api_expect(&server, "POST /v1/sessions", NULL, 201);
    assert_string_equal(api_text(usual, "mode"), "waves");
    assert_string_equal(api_text(usual, "difficulty"), "hard");
    api_answer own = api_expect(&server, "POST /v1/sessions", "{`mode`: `training`}", 201);
    assert_string_equal(api_text(own, "mode"), "training");
    assert_contains(own.body, "\"difficulty\":null");
    api_expect_error(&server, "POST /v1/sessions", "{`level`: `dojo`}", 400, "level",
                     "not played there");
}

TEST_IN_LAB(bad_terms_name_their_field) {
    api_server server = api_serve(lab, WORDS("--max-players", "8"));
    const char *create = "POST /v1/sessions";
    api_expect_error(&server, create, "{`name`: `1`}", 409, "name", "already called 1");
    api_expect_error(&server, create, "{`name`: `../x`}", 400, "name", "letters, digits");
    api_expect_error(&server, create, "{`name`: ``}", 400, "name", "1 to 64 bytes");
    api_expect_error(&server, create, "{`level`: `moon`}", 400, "level", "none of that name");
    api_expect_error(&server, create, "{`mode`: `tag`}", 400, "mode", "none of that name");
    api_expect_error(&server, create, "{`difficulty`: `easy`}", 400, "difficulty", "none of that");
    api_expect_error(&server, create, "{`pawn`: `tank`}", 400, "pawn", "no playable one");
    api_expect_error(&server, create, "{`max_players`: 9}", 400, "max_players", "at most 8");
    api_expect_error(&server, create, "{`max_players`: 0}", 400, "max_players", "from 1 to");
}

TEST_IN_LAB(a_match_is_started_and_ended_and_its_result_is_read) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "`min_players`: 5,")));
    api_expect_error(&server, "POST /v1/sessions/1/start-match", NULL, 409, NULL, "is `empty`");
    lab_start_bots(lab, WORDS("--count", "3"));
    api_await(&server, "GET /v1/sessions/1", "`players`:3");
    api_expect_error(&server, "POST /v1/sessions/1/end-match", NULL, 409, NULL, "is `lobby`");

    api_answer started = api_expect(&server, "POST /v1/sessions/1/start-match", NULL, 200);
    assert_string_equal(api_text(started, "phase"), "playing");
    assert_near(api_number(started, "seconds_left"), 3600, 1);
    assert_true(api_number(started, "totals.bytes_sent") > 0);
    api_expect_error(&server, "POST /v1/sessions/1/start-match", NULL, 409, NULL, "is `playing`");
    api_answer ended = api_expect(&server, "POST /v1/sessions/1/end-match", NULL, 200);
    assert_string_equal(api_text(ended, "phase"), "result");
    assert_near(api_number(ended, "totals.finished_matches"), 1, 0);

    api_answer matches = api_await(&server, "GET /v1/matches?session=1", "`is_finished`:true");
    const char *by_uuid =
        rp_arena_format(&lab->arena, "GET /v1/matches/%s", api_text(matches, "matches.0.uuid"));
    assert_int_equal(api_count(api_expect(&server, by_uuid, NULL, 200), "standings"), 3);
    assert_string_equal(api_text(api_call(&server, "GET /v1/matches/1", NULL), "game"), "yard");
    assert_int_equal(api_count(api_call(&server, "GET /v1/matches?session=2", NULL), "matches"), 0);
    api_expect(&server, "GET /v1/matches/2", NULL, 404);
    api_expect(&server, "POST /v1/sessions/2/start-match", NULL, 404);
}

TEST_IN_LAB(players_hear_an_announcement_and_the_end_of_their_session) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    const char *announce = "POST /v1/sessions/1/announce";
    api_expect_error(&server, announce, "{`text`: `hello`}", 409, NULL, "somebody to hear it");
    rp_client *guest = guest_join(&server, "{`account`: `ana`}");
    api_await(&server, "GET /v1/players", "ana");
    api_expect_error(&server, announce, NULL, 400, "text", "is missing");
    api_expect_error(&server, announce, "{`text`: `\\u001b[2J`}", 400, "text", "control");
    api_expect_error(&server, announce, "{`text`: `\\u009b2J`}", 400, "text", "control");
    api_expect_error(&server, announce, rp_arena_format(&lab->arena, "{`text`: `%0513d`}", 0), 400,
                     "text", "1 to 512 bytes long, not 513");

    api_expect(&server, announce, "{`text`: `Adi\\u00f3s %s`}", 200);
    rp_message_event heard = guest_await(guest, RP_EVENT_ANNOUNCEMENT).message;
    assert_int_equal(heard.size, strlen("Adiós %s"));
    assert_memory_equal(heard.bytes, "Adiós %s", heard.size);

    api_expect(&server, "DELETE /v1/sessions/1", NULL, 200);
    guest_expect_parting(guest, RP_DISCONNECT_SESSION_ENDED);
    api_await(&server, "GET /v1/matches?account=ana", "`is_finished`:false");
}

TEST_IN_LAB(a_kick_removes_that_player_alone) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, ""), "--sessions", "2"));
    rp_client *ana = guest_join(&server, "{`account`: `ana`, `session`: `1`}");
    rp_client *bo = guest_join(&server, "{`account`: `bo`, `session`: `2`, `role`: `spectator`}");
    api_answer found = api_await(&server, "GET /v1/players?account=bo", "bo");
    assert_int_equal(api_count(found, "players"), 1);
    assert_string_equal(api_text(found, "players.0.session"), "2");
    assert_string_equal(api_text(found, "players.0.role"), "spectator");
    assert_string_equal(api_text(found, "players.0.address"), "127.0.0.1");
    assert_near(api_number(found, "players.0.id"), 1, 0);

    api_expect_error(&server, "POST /v1/sessions/2/players/7/kick", NULL, 404, NULL, "no player 7");
    api_expect_error(&server, "POST /v1/sessions/2/players/bo/kick", NULL, 400, "player", "whole");
    api_expect_error(&server, "POST /v1/sessions/2/players/4294967297/kick", NULL, 400, "player",
                     "whole");
    api_expect(&server, "POST /v1/sessions/2/players/1/kick", "{`reason`: `rude`}", 200);
    guest_expect_parting(bo, RP_DISCONNECT_KICKED);
    assert_int_equal(api_count(api_call(&server, "GET /v1/sessions/2/players", NULL), "players"),
                     0);
    assert_int_equal(api_count(api_call(&server, "GET /v1/sessions/1/players", NULL), "players"),
                     1);
    api_expect(&server, "GET /v1/sessions/3/players", NULL, 404);

    api_answer audit = api_await(&server, "GET /v1/audit", "kick");
    assert_string_equal(api_text(audit, "entries.0.subject"), "bo");
    assert_string_equal(api_text(audit, "entries.0.detail"), "player 1 of session 2: rude");
    rp_client_destroy(ana);
}

TEST_IN_LAB(hostile_names_stay_text) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    rp_client *guest = guest_join(
        &server, "{`account`: `a/../b?c=%s'\\`--`, `name`: `\\`},<script>\\\\%n\\u00e9';--`}");
    const char *name = "\"},<script>\\%né';--";
    const char *account = "a/../b?c=%s'\"--";
    api_answer players = api_await(&server, "GET /v1/players", "script");
    assert_contains(players.headers, "X-Content-Type-Options: nosniff");
    assert_string_equal(api_text(players, "players.0.name"), name);
    assert_string_equal(api_text(players, "players.0.account"), account);
    assert_null(strstr(api_call(&server, "GET /metrics", NULL).body, "<script"));

    api_expect(&server, "POST /v1/sessions/1/end-match", NULL, 200);
    api_answer match = api_await(&server, "GET /v1/matches/1", "standings");
    assert_string_equal(api_text(match, "standings.0.name"), name);
    api_answer stored =
        api_expect(&server, "GET /v1/accounts/a%2F..%2Fb%3Fc%3D%25s'%22--", NULL, 200);
    assert_string_equal(api_text(stored, "account"), account);
    assert_string_equal(api_text(stored, "name"), name);
    rp_client_destroy(guest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(sessions_are_opened_listed_and_ended),
        API_TEST(a_session_that_names_its_own_mode_does_not_take_the_servers_difficulty),
        API_TEST(bad_terms_name_their_field),
        API_TEST(a_match_is_started_and_ended_and_its_result_is_read),
        API_TEST(players_hear_an_announcement_and_the_end_of_their_session),
        API_TEST(a_kick_removes_that_player_alone),
        API_TEST(hostile_names_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
