// Who gets in: tokens, keys and bans, through the API.
#define _GNU_SOURCE

#include "admin/guest.h"
#include "udp/handshake.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

TEST_IN_LAB(a_token_leads_to_its_session_or_to_one_with_a_place) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, ""), "--workers", "2",
                                             "--sessions", "2", "--max-players", "1"));
    rp_client *ana = guest_join(&server, "{`account`: `ana`, `name`: `Ana`, `session`: `2`}");
    rp_client *bo = guest_join(&server, "{`account`: `bo`}");
    api_await(&server, "GET /v1/sessions/2/players", "`name`:`Ana`");
    api_await(&server, "GET /v1/sessions/1/players", "`account`:`bo`");
    api_expect_error(&server, "POST /v1/tokens", "{`account`: `cy`}", 409, NULL, "has a place");
    guest_token(&server, "{`account`: `cy`, `role`: `spectator`}");
    // One who is already in may come back.
    guest_token(&server, "{`account`: `bo`}");
    rp_client_destroy(ana);
    rp_client_destroy(bo);
}

static const char *terms_for(test_lab *lab, int account) {
    return rp_arena_format(&lab->arena, "{`account`: `p%d`}", account);
}

TEST_IN_LAB(a_burst_of_tokens_fills_each_session_exactly) {
    enum { PLACES = 3 * 2, CALLS = PLACES + 4 };
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, ""), "--workers", "2",
                                             "--sessions", "3", "--max-players", "2"));
    int calls[CALLS];
    for (int index = 0; index < CALLS; index++) {
        calls[index] = api_begin(&server, "POST /v1/tokens", terms_for(lab, index));
    }
    rp_client *guests[CALLS];
    int count = 0;
    for (int index = 0; index < CALLS; index++) {
        api_answer answer = api_receive(&server, calls[index]);
        if (answer.status != 409) {
            guests[count++] = guest_dial(api_text(answer, "token"));
        }
    }
    assert_int_equal(count, PLACES);
    while (count-- > 0) {
        guest_await(guests[count], RP_EVENT_CONNECTED);
    }
    for (int index = 0; index < PLACES; index++) {
        rp_client_destroy(guests[index]);
    }
}

static const char *session_given(const api_server *server, const char *terms) {
    return api_text(api_expect(server, "POST /v1/tokens", terms, 201), "session");
}

TEST_IN_LAB(a_place_is_kept_for_its_account_until_the_token_runs_out) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, ""), "--workers", "2",
                                             "--sessions", "2", "--max-players", "2"));
    const char *token = guest_token(&server, "{`account`: `ana`, `session`: `2`}");
    assert_string_equal(session_given(&server, "{`account`: `bo`}"), "2");
    assert_string_equal(session_given(&server, "{`account`: `bo`}"), "2");
    assert_string_equal(session_given(&server, "{`account`: `cy`}"), "1");
    guest_expect_parting(guest_dial(guest_token(&server, "{`account`: `di`, `session`: `2`}")),
                         RP_DISCONNECT_SERVER_FULL);
    rp_client *ana = guest_dial(token);
    guest_await(ana, RP_EVENT_CONNECTED);

    assert_string_equal(session_given(&server, "{`account`: `bo`, `seconds`: 1}"), "2");
    assert_string_equal(session_given(&server, "{`account`: `di`}"), "1");
    time_t deadline = time(NULL) + 30;
    while (api_call(&server, "POST /v1/tokens", "{`account`: `ed`}").status == 409 &&
           time(NULL) < deadline) {
        guest_update(ana);
    }
    assert_string_equal(session_given(&server, "{`account`: `ed`}"), "2");
    rp_client_destroy(ana);
}

TEST_IN_LAB(a_draining_server_gives_tokens_only_to_those_who_are_in_it) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    rp_client *crashed = guest_join(&server, "{`account`: `ana`}");
    api_await(&server, "GET /v1/sessions/1", "`phase`:`playing`");
    api_expect(&server, "POST /v1/drain", NULL, 202);
    api_expect_error(&server, "POST /v1/tokens", "{`account`: `bo`}", 409, NULL, "about to stop");
    rp_client *restarted = guest_join(&server, "{`account`: `ana`}");
    guest_expect_parting(crashed, RP_DISCONNECT_REPLACED);
    rp_client_destroy(restarted);
    lab_assert_exit(lab, server.process, 0);
}

static void await_joining(const api_server *server, rp_client *guest) {
    while (rp_client_connection(guest) == RP_CONNECTING &&
           api_number(api_call(server, "GET /v1/sessions/1", NULL), "joining") == 0) {
        guest_update(guest);
    }
    assert_near(api_number(api_call(server, "GET /v1/sessions/1", NULL), "joining"), 1, 0);
}

// The outpost takes long enough to make for the call to come meanwhile.
TEST_IN_LAB(a_session_can_be_ended_while_it_is_being_made) {
    api_server server = api_serve(lab, WORDS("--level", "outpost", "--max-players", "1"));
    rp_client *guest = guest_dial(guest_token(&server, "{`account`: `ana`}"));
    await_joining(&server, guest);
    api_answer ended = api_expect(&server, "DELETE /v1/sessions/1", NULL, 200);
    assert_near(api_number(ended, "joining"), 1, 0);
    guest_expect_parting(guest, RP_DISCONNECT_SESSION_ENDED);
}

TEST_IN_LAB(a_token_says_when_it_expires_and_bad_terms_name_their_field) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    const char *issue = "POST /v1/tokens";
    time_t before = time(NULL);
    api_answer issued = api_expect(&server, issue, "{`account`: `a`, `seconds`: 900}", 201);
    struct tm expiry = {0};
    assert_string_equal(strptime(api_text(issued, "expires_at"), "%FT%TZ", &expiry), "");
    assert_in_range(timegm(&expiry), before + 900, time(NULL) + 901);
    assert_string_equal(api_text(issued, "address"), lab->address);
    assert_null(strstr(api_await(&server, "GET /v1/audit", "token").body, "rp1."));

    api_expect_error(&server, issue, "{}", 400, "account", "is missing");
    api_expect_error(&server, issue, "{`account`: `a b`}", 400, "account", "visible ASCII");
    api_expect_error(&server, issue, "{`account`: `a`, `name`: `a\\nb`}", 400, "name", "control");
    api_expect_error(&server, issue, "{`account`: `a`, `role`: `boss`}", 400, "role", "spectator");
    api_expect_error(&server, issue, "{`account`: `a`, `team`: 17}", 400, "team", "0 to 16");
    api_expect_error(&server, issue, "{`account`: `a`, `seconds`: 3601}", 400, "seconds", "3600");
    api_expect_error(&server, issue, "{`account`: `a`, `session`: `9`}", 404, "session", "no such");
    api_expect_error(&server, issue, "{`account`: `a`, `session`: `.`}", 400, "session", "first");
    api_expect_error(&server, "POST /v1/keys/rotate", NULL, 409, NULL, "without --key-file");
}

TEST_IN_LAB(a_token_outlives_one_rotation_but_not_two) {
    lab_assert_exit(lab, lab_start(lab, WORDS("riposte", "token", "--new-key", "keys")), 0);
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, ""), "--key-file", "keys"));
    const char *first = guest_token(&server, "{`account`: `ana`}");
    const char *second = guest_token(&server, "{`account`: `bo`}");
    assert_near(api_number(api_expect(&server, "POST /v1/keys/rotate", NULL, 200), "keys"), 2, 0);
    rp_client *ana = guest_dial(first);
    guest_await(ana, RP_EVENT_CONNECTED);
    rp_client_destroy(ana);
    api_expect(&server, "POST /v1/keys/rotate", NULL, 200);
    guest_expect_parting(guest_dial(second), RP_DISCONNECT_TOKEN_INVALID);

    lab_write(lab, "keys", "half a key");
    api_expect_error(&server, "POST /v1/keys/reload", NULL, 409, NULL, "keys");
    rp_client_destroy(guest_join(&server, "{`account`: `cy`}"));
    lab_write(lab, "keys", rp_arena_format(&lab->arena, "%064d", 7));
    assert_near(api_number(api_expect(&server, "POST /v1/keys/reload", NULL, 200), "keys"), 1, 0);
}

TEST_IN_LAB(a_banned_account_is_removed_and_kept_out_until_that_is_lifted) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    rp_client *ana = guest_join(&server, "{`account`: `ana`}");
    rp_client *bo = guest_join(&server, "{`account`: `bo`}");
    api_await(&server, "GET /v1/sessions/1", "`players`:2");
    api_answer ban = api_expect(&server, "POST /v1/bans",
                                "{`account`: `bo`, `reason`: `cheating`, `seconds`: 600}", 201);
    assert_near(api_number(ban, "removed"), 1, 0);
    guest_expect_parting(bo, RP_DISCONNECT_BANNED);
    assert_near(api_number(api_call(&server, "GET /v1/sessions/1", NULL), "players"), 1, 0);
    guest_expect_parting(guest_dial(guest_token(&server, "{`account`: `bo`}")),
                         RP_DISCONNECT_BANNED);
    assert_string_equal(api_text(api_call(&server, "GET /v1/bans", NULL), "bans.0.reason"),
                        "cheating");

    api_expect(&server, "DELETE /v1/bans/1", NULL, 200);
    api_expect(&server, "DELETE /v1/bans/1", NULL, 404);
    rp_client_destroy(guest_join(&server, "{`account`: `bo`}"));
    rp_client_destroy(ana);
}

TEST_IN_LAB(a_ban_reaches_one_who_is_still_joining) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    rp_client *guest = guest_dial(guest_token(&server, "{`account`: `ana`}"));
    await_joining(&server, guest);
    assert_near(api_number(api_call(&server, "POST /v1/bans", "{`account`: `ana`}"), "removed"), 1,
                0);
    guest_expect_parting(guest, RP_DISCONNECT_BANNED);
}

static long count_bytes_received(const api_server *server) {
    static const char label[] = "\nriposte_network_received_bytes_total ";
    return strtol(strstr(api_call(server, "GET /metrics", NULL).body, label) + strlen(label), NULL,
                  10);
}

// Past the door, the server repeats its answer until the client confirms it.
TEST_IN_LAB(a_ban_reaches_one_whose_handshake_is_under_way) {
    enum { ANSWER_MICROSECONDS = 50000 };
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    rp_client *guest = guest_dial(guest_token(&server, "{`account`: `ana`}"));
    while (count_bytes_received(&server) < RP_KNOCK_BYTES + RP_REQUEST_BYTES &&
           rp_client_connection(guest) == RP_CONNECTING) {
        guest_update(guest);
        usleep(ANSWER_MICROSECONDS);
    }
    api_expect(&server, "POST /v1/bans", "{`account`: `ana`}", 201);
    guest_expect_parting(guest, RP_DISCONNECT_BANNED);
}

TEST_IN_LAB(a_banned_range_removes_everyone_in_it) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, ""), "--sessions", "2"));
    lab_process *bots = lab_start_bots(lab, WORDS("--count", "4", "--sessions", "2"));
    lab_await_text(lab, bots->errors_path, "4/4 playing");
    const char *ban = "POST /v1/bans";
    assert_near(api_number(api_call(&server, ban, "{`address`: `127.0.1.0/24`}"), "removed"), 0, 0);
    assert_near(api_number(api_call(&server, ban, "{`address`: `127.0.0.0/24`}"), "removed"), 4, 0);
    lab_assert_exit(lab, bots, 1);
    assert_contains(lab_errors(lab, bots), "banned");

    api_expect_error(&server, ban, NULL, 400, NULL, "either");
    api_expect_error(&server, ban, "{`account`: `a`, `address`: `127.0.0.2`}", 400, NULL, "either");
    api_expect_error(&server, ban, "{`address`: `127.0.0.256`}", 400, "address", "address");
    api_expect_error(&server, ban, "{`account`: `a`, `seconds`: 0}", 400, "seconds", "from 1");
    api_expect_error(&server, "DELETE /v1/bans/first", NULL, 400, "ban", "whole number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(a_token_leads_to_its_session_or_to_one_with_a_place),
        API_TEST(a_burst_of_tokens_fills_each_session_exactly),
        API_TEST(a_place_is_kept_for_its_account_until_the_token_runs_out),
        API_TEST(a_draining_server_gives_tokens_only_to_those_who_are_in_it),
        API_TEST(a_session_can_be_ended_while_it_is_being_made),
        API_TEST(a_token_says_when_it_expires_and_bad_terms_name_their_field),
        API_TEST(a_token_outlives_one_rotation_but_not_two),
        API_TEST(a_banned_account_is_removed_and_kept_out_until_that_is_lifted),
        API_TEST(a_ban_reaches_one_who_is_still_joining),
        API_TEST(a_ban_reaches_one_whose_handshake_is_under_way),
        API_TEST(a_banned_range_removes_everyone_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
