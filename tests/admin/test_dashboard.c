// The dashboard's files and routes. tests/dashboard has what they say, and the page in a browser.
#include "admin/http.h"

#define PAGE_FOLDER SOURCE_FOLDER "/server/admin/dashboard"

TEST_IN_LAB(the_page_needs_no_token_and_nothing_from_elsewhere) {
    api_server server = api_serve(lab, WORDS(NULL));
    server.token = NULL;
    api_answer page = api_expect(&server, "GET /", NULL, 200);
    assert_string_equal(page.body, lab_read(lab, PAGE_FOLDER "/index.html"));
    assert_contains(page.headers, "Content-Type: text/html");
    assert_contains(page.headers, "Content-Security-Policy: default-src 'self';");
    assert_contains(api_expect(&server, "GET /dashboard/main.js", NULL, 200).headers,
                    "Content-Type: text/javascript");
    assert_contains(api_expect(&server, "GET /dashboard/style.css", NULL, 200).headers,
                    "Content-Type: text/css");
    api_expect_error(&server, "GET /dashboard/tsconfig.json", NULL, 404, NULL, "has no file");
}

TEST_IN_LAB(only_a_running_session_has_a_world) {
    api_server server = api_serve(lab, WORDS(NULL));
    for (const char *const *path = WORDS("level", "map", "actors/1"); *path != NULL; path++) {
        api_expect_error(&server, rp_arena_format(&lab->arena, "GET /v1/sessions/1/%s", *path),
                         NULL, 409, NULL, "is empty");
        api_expect_error(&server, rp_arena_format(&lab->arena, "GET /v1/sessions/2/%s", *path),
                         NULL, 404, NULL, "there is no session `2`");
    }
}

TEST_IN_LAB(a_players_body_is_on_the_map_and_can_be_inspected) {
    api_server server = api_serve(lab, WORDS("--level", "outpost"));
    lab_start_bots(lab, WORDS("--count", "2"));
    api_answer map = api_await(&server, "GET /v1/sessions/1/map", "`player`:1,");
    api_answer level = api_expect(&server, "GET /v1/sessions/1/level", NULL, 200);
    assert_string_equal(api_text(level, "name"), "outpost");
    assert_string_equal(api_text(level, "revision"), api_text(map, "level_revision"));
    assert_true(api_count(level, "sites") > 0);

    api_answer players = api_expect(&server, "GET /v1/sessions/1/players", NULL, 200);
    const char *request = rp_arena_format(&lab->arena, "GET /v1/sessions/1/actors/%.0f",
                                          api_number(players, "players.0.actor"));
    api_answer portrait = api_expect(&server, request, NULL, 200);
    assert_string_equal(api_text(portrait, "actor.pawn"), "trooper");
    assert_int_equal(api_number(portrait, "actor.player"), api_number(players, "players.0.id"));
    api_expect_error(&server, "GET /v1/sessions/1/actors/60000", NULL, 404, NULL, "no actor 60000");
    api_expect(&server, "GET /v1/sessions/1/actors/me", NULL, 400);
}

TEST_IN_LAB(wrecks_that_the_caller_has_are_not_sent_again) {
    api_server server = api_serve(lab, WORDS(NULL));
    lab_start_bots(lab, WORDS(NULL));
    api_answer map =
        api_await(&server, "GET /v1/sessions/1/map?wrecks_revision=old", "`wrecks`:[]");
    const char *request = rp_arena_format(&lab->arena, "GET /v1/sessions/1/map?wrecks_revision=%s",
                                          api_text(map, "wrecks_revision"));
    assert_contains(api_expect(&server, request, NULL, 200).body, "\"wrecks\":null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(the_page_needs_no_token_and_nothing_from_elsewhere),
        LAB_TEST(only_a_running_session_has_a_world),
        LAB_TEST(a_players_body_is_on_the_map_and_can_be_inspected),
        LAB_TEST(wrecks_that_the_caller_has_are_not_sent_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
