// Draining, reloading, and what the store keeps, through the API.
#include "admin/guest.h"

TEST_IN_LAB(a_drain_lets_the_match_end_and_then_stops_the_server) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, ""), "--sessions", "2"));
    const char *late = guest_token(&server, "{`account`: `late`}");
    lab_process *bots = lab_start_bots(lab, WORDS("--count", "2", "--session", "1"));
    api_await(&server, "GET /v1/sessions/1", "`players`:2");

    api_answer draining = api_expect(&server, "POST /v1/drain", NULL, 202);
    assert_string_equal(api_text(draining, "phase"), "draining");
    assert_string_equal(api_expect(&server, "GET /readyz", NULL, 503).body, "draining\n");
    api_expect(&server, "GET /healthz", NULL, 200);
    api_await(&server, "GET /metrics", "\nriposte_draining 1\n");
    api_await(&server, "GET /v1/server", "`sessions`:1");
    api_expect_error(&server, "POST /v1/sessions", NULL, 409, NULL, "about to stop");
    api_expect_error(&server, "POST /v1/tokens", "{`account`: `a`}", 409, NULL, "about to stop");
    guest_expect_parting(guest_dial(late), RP_DISCONNECT_DRAINING);
    assert_near(api_number(api_call(&server, "GET /v1/sessions/1", NULL), "players"), 2, 0);

    api_expect(&server, "POST /v1/sessions/1/end-match", NULL, 200);
    lab_assert_exit(lab, server.process, 0);
    lab_assert_exit(lab, bots, 1);
    assert_near(lab_query(lab, "SELECT count(*) FROM matches WHERE is_finished"), 1, 0);
    assert_near(lab_query(lab, "SELECT count(*) FROM audit WHERE action IN ('drain', 'end_match')"),
                2, 0);
}

TEST_IN_LAB(an_empty_server_answers_its_drain_before_it_stops) {
    api_server server = api_serve(lab, WORDS("--sessions", "0"));
    api_expect_error(&server, "POST /v1/reload", NULL, 409, NULL, "built-in sample");
    api_expect(&server, "POST /v1/drain", NULL, 202);
    lab_assert_exit(lab, server.process, 0);
}

static const char *edition_of(const api_server *server) {
    return api_text(api_call(server, "GET /v1/server", NULL), "game.edition");
}

TEST_IN_LAB(a_reload_takes_a_sound_game_and_reports_a_broken_one) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    const char *first = edition_of(&server);
    assert_false(api_find(api_expect(&server, "POST /v1/reload", NULL, 200), "has_changed")->flag);

    lab_write(lab, "yard/abilities/leap.json", "{`steps`: [\n  {`apply`: `wings`}]}");
    api_answer broken = api_expect(&server, "POST /v1/reload", NULL, 422);
    assert_contains(api_text(broken, "error.details.0.file"), "abilities/leap.json");
    assert_near(api_number(broken, "error.details.0.line"), 2, 0);
    assert_near(api_number(broken, "error.details.0.column"), 13, 0);
    assert_contains(api_text(broken, "error.details.0.message"), "unknown effect \"wings\"");
    assert_string_equal(edition_of(&server), first);

    lab_write(lab, "yard/effects/wings.json", "{}");
    api_answer loaded = api_expect(&server, "POST /v1/reload", NULL, 200);
    assert_true(api_find(loaded, "has_changed")->flag);
    assert_string_not_equal(api_text(loaded, "edition"), first);
    assert_string_equal(api_text(loaded, "edition"), edition_of(&server));
}

TEST_IN_LAB(an_account_is_read_amended_and_erased) {
    lab_write(lab, "yard/game.json", "{`format`: 1, `loadouts`: {`scout`: {}}}");
    api_server server = api_serve(lab, WORDS("yard"));
    const char *amend = "PATCH /v1/accounts/ana";
    api_expect(&server, "GET /v1/accounts/ana", NULL, 404);
    api_expect_error(&server, amend, NULL, 400, NULL, "or both");
    api_expect_error(&server, amend, "{`loadout`: `none`}", 400, "loadout", "loadout");
    api_expect_error(&server, amend, "{`points`: -1}", 400, "points", "whole number");
    api_expect_error(&server, rp_arena_format(&lab->arena, "GET /v1/accounts/%065d", 0), NULL, 400,
                     "account", "1 to 64 bytes");

    api_expect(&server, amend, "{`loadout`: `scout`}", 200);
    api_expect(&server, amend, "{`points`: 40}", 200);
    api_answer stored = api_expect(&server, "GET /v1/accounts/ana", NULL, 200);
    assert_string_equal(api_text(stored, "loadout"), "scout");
    assert_near(api_number(stored, "points"), 40, 0);
    assert_contains(api_expect(&server, amend, "{`loadout`: null}", 200).body, "\"loadout\":null");

    rp_client *guest = guest_join(&server, "{`account`: `ana`}");
    api_await(&server, "GET /v1/players", "ana");
    assert_near(api_number(api_expect(&server, "DELETE /v1/accounts/ana", NULL, 200), "players"), 1,
                0);
    guest_expect_parting(guest, RP_DISCONNECT_KICKED);
    api_expect(&server, "GET /v1/accounts/ana", NULL, 404);
    assert_null(strstr(api_call(&server, "GET /v1/audit", NULL).body, "ana"));
}

TEST_IN_LAB(every_change_is_audited_and_the_log_comes_in_pages) {
    static const char *const changes[][3] = {
        {"POST /v1/sessions", "{`name`: `spare`}", "create_session"},
        {"DELETE /v1/sessions/spare", NULL, "end_session"},
        {"POST /v1/sessions/1/start-match", NULL, "start_match"},
        {"POST /v1/sessions/1/announce", "{`text`: `hello`}", "announce"},
        {"POST /v1/sessions/1/end-match", NULL, "end_match"},
        {"POST /v1/sessions/1/players/1/kick", NULL, "kick"},
        {"POST /v1/tokens", "{`account`: `bo`}", "issue_token"},
        {"POST /v1/keys/rotate", NULL, "rotate_keys"},
        {"POST /v1/keys/reload", NULL, "reload_keys"},
        {"POST /v1/bans", "{`account`: `bo`}", "ban"},
        {"DELETE /v1/bans/1", NULL, "lift_ban"},
        {"PATCH /v1/accounts/cy", "{`points`: 1}", "set_points"},
        {"DELETE /v1/accounts/cy", NULL, "erase_player"},
        {"POST /v1/reload", NULL, "reload"},
    };
    lab_assert_exit(lab, lab_start(lab, WORDS("riposte", "token", "--new-key", "keys")), 0);
    api_server server =
        api_serve(lab, WORDS(guest_write_game(lab, "`min_players`: 2,"), "--key-file", "keys"));
    rp_client *guest = guest_join(&server, "{`account`: `ana`}");
    api_await(&server, "GET /v1/players", "ana");
    for (size_t index = 0; index < RP_COUNT_OF(changes); index++) {
        assert_in_range(api_call(&server, changes[index][0], changes[index][1]).status, 200, 201);
        api_answer newest = api_call(&server, "GET /v1/audit?limit=1", NULL);
        assert_string_equal(api_text(newest, "entries.0.action"), changes[index][2]);
        assert_string_equal(api_text(newest, "entries.0.actor"), "api 127.0.0.1");
    }
    rp_client_destroy(guest);

    api_answer all = api_call(&server, "GET /v1/audit", NULL);
    api_answer page = api_call(&server, "GET /v1/audit?limit=10", NULL);
    const char *next = rp_arena_format(&lab->arena, "GET /v1/audit?limit=10&before=%.0f",
                                       api_number(page, "next"));
    page = api_call(&server, next, NULL);
    assert_int_equal(api_count(page, "entries"), api_count(all, "entries") - 10);
    assert_near(api_number(page, "entries.0.id"), api_number(all, "entries.10.id"), 0);
    assert_contains(page.body, "\"next\":null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(a_drain_lets_the_match_end_and_then_stops_the_server),
        API_TEST(an_empty_server_answers_its_drain_before_it_stops),
        API_TEST(a_reload_takes_a_sound_game_and_reports_a_broken_one),
        API_TEST(an_account_is_read_amended_and_erased),
        API_TEST(every_change_is_audited_and_the_log_comes_in_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
