// Browsers at a real server: the same door and the same sessions as over UDP.
#include "riposte/art.h"
#include "tokens/backend.h"
#include "websocket/browser.h"

#include <signal.h>
#include <unistd.h>

static uint64_t snapshots_of(const rp_client *client) {
    rp_link_stats stats;
    assert_int_equal(rp_client_stats(client, &stats), RP_OK);
    return stats.snapshots;
}

static void await_snapshots(rp_client *client) {
    uint64_t wanted = snapshots_of(client) + 3;
    for (int poll = 0; snapshots_of(client) < wanted; poll++) {
        assert_true(poll < 10000);
        guest_update(client);
    }
}

static void fetch_art(rp_client *client, const char *path, const char *expected) {
    assert_int_equal(rp_client_fetch_art(client), RP_OK);
    guest_await(client, RP_EVENT_ART);
    size_t size = 0;
    const void *bytes = rp_art_file(rp_client_art(client), path, &size);
    assert_int_equal(size, strlen(expected));
    assert_memory_equal(bytes, expected, size);
}

// It does not pack to less than a client's window.
static const char *write_art(test_lab *lab, const char *path) {
    enum { SIZE = 120000 };
    static char text[SIZE + 1];
    uint32_t state = 1;
    for (size_t index = 0; index < SIZE; index++) {
        state = state * 1664525 + 1013904223;
        text[index] = (char)('a' + (state >> 24) % 26);
    }
    lab_write(lab, path, text);
    return text;
}

TEST_IN_LAB(a_browser_plays_beside_a_native_client_on_any_worker_and_resumes) {
    const char *art = write_art(lab, "yard/art/noise.json");
    api_server server = serve_browsers(lab, WORDS("--workers", "2", "--sessions", "2"));
    browser page = browser_for(lab, server.process);
    api_answer token =
        api_expect(&server, "POST /v1/tokens", "{`account`: `ana`, `session`: `2`}", 201);
    const char *url = rp_arena_format(&lab->arena, "ws://127.0.0.1:%u/?worker=2", page.port);
    assert_string_equal(api_text(token, "websocket_url"), url);
    assert_string_equal(
        api_text(api_expect(&server, "GET /v1/sessions/2", NULL, 200), "websocket_url"), url);

    browser_show_token(&page, api_text(token, "token"));
    browser_expect_close(&page, RP_DISCONNECT_TOKEN_INVALID, "it is for 127.0.0.1:");
    page.target = "/any/path?other=1&worker=2";
    browser_show_token(&page, api_text(token, "token"));
    rp_client *ana = browser_play(&page);
    rp_client *ben = guest_join(&server, "{`account`: `ben`, `session`: `2`}");
    await_snapshots(ana);
    fetch_art(ana, "art/noise.json", art);
    api_answer players = api_expect(&server, "GET /v1/sessions/2/players", NULL, 200);
    assert_string_equal(api_text(players, "players.0.account"), "ana");
    assert_string_equal(api_text(players, "players.0.address"), "127.0.0.1");
    assert_string_equal(api_text(players, "players.0.transport"), "websocket");
    assert_string_equal(api_text(players, "players.1.transport"), "udp");
    assert_near(metric_of(&server, "riposte_websocket_connections"), 1, 0);

    browser_lose_socket(&page);
    api_await(&server, "GET /v1/players?account=ana", "`is_away`:true");
    guest_await(ana, RP_EVENT_RESUMED);
    await_snapshots(ana);
    api_answer after = api_expect(&server, "GET /v1/players?account=ana", NULL, 200);
    assert_near(api_number(after, "players.0.id"), api_number(players, "players.0.id"), 0);

    rp_client_destroy(ana);
    guest_await(ben, RP_EVENT_PLAYER_LEFT);
    browser_show_ticket(&page);
    browser_expect_close(&page, RP_DISCONNECT_SESSION_ENDED, "no longer knows");
    rp_client_destroy(ben);
}

static void show_claims(browser *page, const rp_key *key, rp_claims claims) {
    char token[RP_TOKEN_TEXT_BYTES];
    rp_token_write(key, &claims, token);
    browser_show_token(page, token);
}

TEST_IN_LAB(a_token_is_good_once_whichever_way_it_comes) {
    rp_key key = make_key("key");
    api_server server = serve_browsers(lab, WORDS("--key-file", "key"));
    browser page = browser_for(lab, server.process);
    browser_wish(&page, 0, "");
    browser_expect_close(&page, RP_DISCONNECT_TOKEN_NEEDED, "");
    browser_show_token(&page, "rp1.AAAA");
    browser_expect_close(&page, RP_DISCONNECT_TOKEN_INVALID, "base64url");
    show_claims(&page, &(rp_key){{1}}, claims_for(lab, "ana", ""));
    browser_expect_close(&page, RP_DISCONNECT_TOKEN_INVALID, "signed with a key");
    rp_claims claims = claims_for(lab, "ana", "");
    claims.issued_at_ms -= 61000;
    show_claims(&page, &key, claims);
    browser_expect_close(&page, RP_DISCONNECT_TOKEN_EXPIRED, "");

    claims.issued_at_ms = rp_token_clock() + 100;
    show_claims(&page, &key, claims);
    browser_expect_welcome(&page);
    assert_true(rp_token_clock() >= claims.issued_at_ms);
    char token[RP_TOKEN_TEXT_BYTES];
    rp_token_write(&key, &claims, token);
    guest_expect_parting(guest_dial(token), RP_DISCONNECT_TOKEN_USED);

    browser thief = page;
    thief.ticket[TICKET_BYTES - 1] ^= 1;
    browser_show_ticket(&thief);
    browser_expect_close(&thief, RP_DISCONNECT_SESSION_ENDED, "no longer knows");
    browser_say_goodbye(&page, 1000);

    const char *native = guest_token(&server, "{`account`: `ben`}");
    rp_client *ben = guest_dial(native);
    guest_await(ben, RP_EVENT_CONNECTED);
    browser_show_token(&page, native);
    browser_expect_close(&page, RP_DISCONNECT_TOKEN_USED, "");
    assert_near(metric_of(&server, "riposte_rejections_total{reason=\"token_used\"}"), 2, 0);
    rp_client_destroy(ben);
}

TEST_IN_LAB(wishes_bans_and_the_drain_hold) {
    api_server server = serve_browsers(lab, WORDS("--drain-seconds", "600"));
    browser page = browser_for(lab, server.process);
    browser other = page;
    browser third = page;
    browser_wish(&page, 0, "nowhere");
    browser_expect_close(&page, RP_DISCONNECT_NO_SUCH_SESSION, "");
    browser_wish(&page, 1, "1");
    rp_client *watcher = browser_play(&page);
    api_await(&server, "GET /v1/players", "`role`:`spectator`");

    browser_show_token(&other, guest_token(&server, "{`account`: `eve`}"));
    rp_client *eve = browser_play(&other);
    browser_wish(&third, 0, "");
    rp_client *stayer = browser_play(&third);
    const char *spare = guest_token(&server, "{`account`: `eve`}");
    api_expect(&server, "POST /v1/bans", "{`account`: `eve`, `seconds`: 900}", 201);
    guest_expect_parting(eve, RP_DISCONNECT_BANNED);
    browser_show_token(&other, spare);
    browser_expect_close(&other, RP_DISCONNECT_BANNED, "for another");

    api_await(&server, "GET /v1/sessions/1", "`phase`:`playing`");
    kill(server.process->id, SIGTERM);
    lab_await_text(lab, server.process->output_path, "draining");
    browser_wish(&other, 0, "");
    browser_expect_close(&other, RP_DISCONNECT_DRAINING, "");
    await_snapshots(stayer);
    assert_int_equal(browser_open(&other), 101);
    kill(server.process->id, SIGINT);
    browser_expect_close(&other, RP_DISCONNECT_SERVER_STOPPED, "");
    guest_expect_parting(stayer, RP_DISCONNECT_SERVER_STOPPED);
    guest_expect_parting(watcher, RP_DISCONNECT_SERVER_STOPPED);
    lab_assert_exit(lab, server.process, 0);
}

static browser wish_from(browser page, const char *forwarded) {
    page.headers = rp_arena_format(&page.lab->arena, "X-Forwarded-For: %s\r\n", forwarded);
    browser_wish(&page, 0, "");
    return page;
}

TEST_IN_LAB(an_address_has_one_limit_for_both_transports_and_cannot_claim_another) {
    api_server server =
        serve_browsers(lab, WORDS("--exempt", "none", "--connections-per-address", "1"));
    browser page = browser_for(lab, server.process);
    rp_client *ben = guest_join(&server, "{`account`: `ben`}");
    page = wish_from(page, "203.0.113.7");
    browser_expect_close(&page, RP_DISCONNECT_RATE_LIMITED, "the limit is 1 at once");
    rp_client_destroy(ben);
    api_await(&server, "GET /v1/players", "`players`:[]");

    browser_wish(&page, 0, "");
    browser_expect_welcome(&page);
    guest_expect_parting(guest_dial(guest_token(&server, "{`account`: `ben`}")),
                         RP_DISCONNECT_RATE_LIMITED);
    browser_say_goodbye(&page, 1000);
}

TEST_IN_LAB(behind_a_trusted_proxy_the_limits_and_bans_go_by_its_header) {
    lab_write(lab, "settings.json",
              "{`websocket_proxy`: `127.0.0.1`, `websocket_url`: `wss://play.example/eu?v=1`}");
    api_server server =
        serve_browsers(lab, WORDS("--open", "--config", "settings.json", "--workers", "2",
                                  "--sessions", "2", "--joins-per-minute", "1"));
    assert_string_equal(
        api_text(api_expect(&server, "GET /v1/sessions/2", NULL, 200), "websocket_url"),
        "wss://play.example/eu?v=1&worker=2");
    browser first = wish_from(browser_for(lab, server.process), "192.0.2.1, 203.0.113.7");
    rp_client *client = browser_play(&first);
    api_await(&server, "GET /v1/players", "`address`:`203.0.113.7`");
    browser page = wish_from(first, "192.0.2.2\r\nX-Forwarded-For: 203.0.113.7");
    browser_expect_close(&page, RP_DISCONNECT_RATE_LIMITED, "the limit is 1 a minute");

    api_expect(&server, "POST /v1/bans", "{`address`: `203.0.113.0/24`}", 201);
    guest_expect_parting(client, RP_DISCONNECT_BANNED);
    page = wish_from(page, "203.0.113.8");
    browser_expect_close(&page, RP_DISCONNECT_BANNED, "");
    page.headers = "X-Forwarded-For: unknown\r\n";
    assert_int_equal(browser_open(&page), 400);
    close(page.socket);
}

TEST_IN_LAB(a_replay_is_shown_to_a_browser) {
    const char *replay = SOURCE_FOLDER "/tests/replay/first.replay";
    lab_process *server = lab_start(lab, WORDS("riposte", "replay", "serve", replay, "--listen",
                                               "127.0.0.1:0", "--websocket", "127.0.0.1:0"));
    browser page = browser_for(lab, server);
    browser_wish(&page, 1, "");
    rp_client *client = browser_play(&page);
    await_snapshots(client);
    kill(server->id, SIGINT);
    guest_expect_parting(client, RP_DISCONNECT_SERVER_STOPPED);
    lab_assert_exit(lab, server, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(a_browser_plays_beside_a_native_client_on_any_worker_and_resumes),
        API_TEST(a_token_is_good_once_whichever_way_it_comes),
        API_TEST(wishes_bans_and_the_drain_hold),
        API_TEST(an_address_has_one_limit_for_both_transports_and_cannot_claim_another),
        API_TEST(behind_a_trusted_proxy_the_limits_and_bans_go_by_its_header),
        API_TEST(a_replay_is_shown_to_a_browser),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
