// Real servers on loopback: who gets in, and what junk does to those who are in.
#include "programs/lab.h"
#include "udp/tap.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static rp_key make_key(const char *path) {
    char error[256];
    rp_key_ring ring;
    assert_true(rp_key_file_create(path, error, sizeof error));
    assert_true(rp_keys_load(path, &ring, error, sizeof error));
    return ring.keys[0];
}

static rp_claims claims_for(const test_lab *lab, const char *account, const char *session) {
    rp_claims claims;
    rp_token_terms terms = {.address = lab->address, .account = account, .session = session};
    assert_null(rp_claims_from_terms(&terms, &claims));
    return claims;
}

static void write_token(test_lab *lab, const rp_key *key, rp_claims claims) {
    char text[RP_TOKEN_TEXT_BYTES];
    rp_token_write(key, &claims, text);
    lab_write(lab, "token", text);
}

// `part` is of the reason, or NULL for a bot that must get in.
static void assert_outcome(test_lab *lab, const char *const *words, const char *part) {
    lab_process *bots = lab_start_bots(lab, words);
    lab_assert_exit(lab, bots, part != NULL);
    if (part != NULL) {
        assert_contains(lab_errors(lab, bots), part);
    }
}

static void try_token(test_lab *lab, const char *part) {
    assert_outcome(lab, WORDS("--tokens", "token", "--seconds", "0.01"), part);
}

static rp_address server_address(const test_lab *lab) {
    rp_address address;
    assert_true(rp_address_parse(lab->address, &address));
    return address;
}

TEST_IN_LAB(expired_reused_altered_and_misdirected_tokens_are_refused_with_a_reason) {
    rp_key key = make_key("key");
    lab_process *server = lab_serve(lab, WORDS("--key-file", "key", "--sessions", "2"));
    rp_claims brief = claims_for(lab, "ana", "2");
    brief.seconds = 1;
    assert_outcome(lab, WORDS("--seconds", "0.01"), "needs a connect token");

    rp_claims claims = claims_for(lab, "ana", "2");
    strcpy(claims.credentials.name, "Zoë");
    write_token(lab, &key, claims);
    char *text = rp_arena_format(&lab->arena, "%s", lab_read(lab, "token"));
    text[10] = text[10] == 'A' ? 'B' : 'A';
    lab_write(lab, "token", text);
    try_token(lab, "is not valid: it was altered");

    write_token(lab, &key, claims);
    lab_assert_exit(
        lab, lab_start(lab, WORDS("riposte-bots", "--tokens", "token", "--seconds", "0.2")), 0);
    lab_await_text(lab, server->output_path, "[2] Zoë joined");
    try_token(lab, "has been used");

    write_token(lab, &key, claims_for(lab, "ana", "3"));
    try_token(lab, "no such session");

    while (rp_token_clock() <= brief.issued_at_ms + 1000) {
        usleep(10000);
    }
    write_token(lab, &key, brief);
    try_token(lab, "has expired\n");

    // Another server with the same key, and then this one in its next life.
    const char *address = lab->address;
    write_token(lab, &key, claims);
    kill(server->id, SIGKILL);
    waitpid(server->id, NULL, 0);
    server->id = 0;
    lab_serve(lab, WORDS("--key-file", "key", "--listen", address));
    try_token(lab, "has expired: it was issued before the server started");
    write_token(lab, &key, claims_for(lab, "ana", NULL));
    lab_serve(lab, WORDS("--key-file", "key", "--data", "other"));
    try_token(lab, rp_arena_format(&lab->arena, "is not valid: it is for %s", address));
}

TEST_IN_LAB(keys_rotate_under_a_player_who_stays) {
    rp_key former = make_key("key");
    lab_process *server = lab_serve(lab, WORDS("--key-file", "key"));
    lab_process *stayer = lab_start(lab, WORDS("riposte-bots", lab->address, "--key-file", "key"));
    lab_await_text(lab, server->output_path, "bot 1 joined");
    assert_true(rp_key_file_rotate("key", NULL, 0));
    lab_await_text(lab, server->output_path, "key now has 2");
    write_token(lab, &former, claims_for(lab, "ana", NULL));
    try_token(lab, NULL);

    const char *newest = rp_arena_format(&lab->arena, "%.64s", lab_read(lab, "key"));
    lab_write(lab, "key", "half a k");
    lab_await_text(lab, server->errors_path, "key:1: a key is 64 hexadecimal digits; the former");
    lab_write(lab, "key", newest);
    lab_await_text(lab, server->output_path, "key now has 1");
    write_token(lab, &former, claims_for(lab, "ana", NULL));
    try_token(lab, "a key that the server does not have");
    assert_outcome(lab, WORDS("--key-file", "key", "--seed", "2", "--seconds", "0.01"), NULL);
    kill(stayer->id, SIGINT);
    lab_assert_exit(lab, stayer, 0);
}

// It is refused before any socket is bound.
TEST_IN_LAB(a_public_address_needs_a_key_or_open) {
    lab_process *server = lab_start(lab, WORDS("riposte", "serve", "--listen", "0.0.0.0:0"));
    lab_assert_exit(lab, server, 1);
    assert_contains(lab_errors(lab, server), "--key-file FILE admits");
    assert_contains(lab_errors(lab, server), "--open admits anyone");
}

TEST_IN_LAB(an_open_server_takes_tokens_and_wishes_within_its_limits) {
    rp_key key = make_key("key");
    setenv(RP_KEYS_VARIABLE, lab_read(lab, "key"), 1);
    lab_process *server = lab_serve(lab, WORDS("--open", "--sessions", "3", "--exempt", "none",
                                               "--connections-per-address", "3"));
    unsetenv(RP_KEYS_VARIABLE);
    write_token(lab, &key, claims_for(lab, "ana", NULL));
    try_token(lab, NULL);
    assert_outcome(lab, WORDS("--count", "4", "--session", "3,2", "--seconds", "0.2"),
                   "1 bot failed to join: too many connections came from this address: the limit "
                   "is 3 at once");
    lab_await_text(lab, server->output_path, "[3] bot 1 joined");
    lab_await_text(lab, server->output_path, "[2] bot ");
    assert_outcome(lab, WORDS("--spectate", "--session", "1", "--seconds", "0.2"), NULL);
    assert_near(lab_figure(lab, "metres_per_second"), 0, 0);
}

// Random bytes, which begin in turn as each kind of message and as a sealed datagram for a player.
static size_t make_junk(uint32_t number, uint8_t bytes[RAW_DATAGRAM_BYTES]) {
    static const size_t sizes[] = {
        1,    4,    21, 36, 52, 76, RP_KNOCK_BYTES - 1, RP_KNOCK_BYTES, 300, RP_REQUEST_BYTES,
        1200, 1201, 0};
    static const uint8_t starts[][4] = {
        {1, 'R', 'P', 1}, {1, 'R', 'P', 2},   {2, 'R', 'P', 1},
        {3, 'R', 'P', 1}, {4, 'R', 'P', 1},   {0x10, 0, 1, 0},
        {0x20, 1, 1, 0},  {0x8f, 0xff, 0, 0}, {0xff, 0xff, 0xff, 0xff}};
    size_t size = sizes[number % RP_COUNT_OF(sizes)];
    uint32_t random = number;
    for (size_t index = 0; index < size; index++) {
        random = random * 1664525 + 1013904223;
        bytes[index] = (uint8_t)(random >> 24);
    }
    memcpy(bytes, starts[number % RP_COUNT_OF(starts)], sizeof starts[0]);
    return size;
}

// A knock follows each, so all that comes before its challenge is the answer to that junk.
TEST_IN_LAB(no_answer_to_a_stranger_is_larger_than_what_it_answers) {
    lab_serve(lab, WORDS(SAMPLE_GAME));
    raw_client stranger = raw_open_towards(server_address(lab), RP_ADDRESS_LOOPBACK);
    const uint8_t knock[RP_KNOCK_BYTES] = {RP_HANDSHAKE_KNOCK, 'R', 'P', 1, 'e', 'n', 'd', '.'};
    uint32_t answer_count = 0;
    for (uint32_t number = 0; number < 13 * 9; number++) {
        raw_datagram datagram;
        size_t left = make_junk(number, datagram.bytes);
        raw_put(&stranger, datagram.bytes, left);
        raw_put(&stranger, knock, sizeof knock);
        for (int attempt = 0;; attempt++) {
            rig_pause(attempt);
            if (!raw_take(&stranger, &datagram, NULL)) {
                continue;
            }
            if (datagram.size >= 8 && memcmp(datagram.bytes + 4, "end.", 4) == 0) {
                break;
            }
            assert_true(datagram.size <= left);
            left -= datagram.size;
            answer_count++;
        }
    }
    assert_true(answer_count >= 11);
    close(stranger.socket);
}

static void stop_and_assert_unharmed(test_lab *lab, lab_process *bots, const lab_process *server) {
    kill(bots->id, SIGINT);
    lab_assert_exit(lab, bots, 0);
    assert_near(lab_figure(lab, "snapshots_lost"), 0, 0);
    assert_true(lab_figure(lab, "confirmed") + lab_figure(lab, "metres_per_second") > 0);
    assert_null(strstr(lab_output(lab, server), "dropped"));
}

TEST_IN_LAB(players_do_not_notice_a_flood_of_junk) {
    enum { BURSTS = 1000, BURST_DATAGRAMS = 30 };
    lab_process *server = lab_serve(lab, WORDS(SAMPLE_GAME));
    lab_process *bots = lab_start_bots(lab, WORDS("--count", "4"));
    lab_await_text(lab, server->output_path, "(4 of 64)");
    raw_client flooder = raw_open_towards(server_address(lab), RP_ADDRESS_LOOPBACK);
    lab_process *newcomer = lab_start(lab, WORDS("riposte-bots", lab->address, "--seconds", "0.1"));
    for (uint32_t number = 0; number < BURSTS * BURST_DATAGRAMS; number++) {
        uint8_t junk[RAW_DATAGRAM_BYTES];
        raw_put(&flooder, junk, make_junk(number, junk));
        if (number % BURST_DATAGRAMS == 0) {
            usleep(1000);
        }
    }
    close(flooder.socket);
    lab_assert_exit(lab, newcomer, 0);
    stop_and_assert_unharmed(lab, bots, server);
}

static void relay_until(udp_tap *tap, uint32_t count) {
    for (int attempt = 0; tap_relay(tap) && tap->seen.count < count; attempt++) {
        rig_pause(attempt);
    }
}

TEST_IN_LAB(one_on_the_way_reads_nothing_and_cannot_drop_the_player) {
    rp_key key = make_key("key");
    lab_process *server = lab_serve(lab, WORDS("--key-file", "key"));
    write_token(lab, &key, claims_for(lab, "an-account", NULL));
    udp_tap tap = tap_open(server_address(lab));
    lab->address = rp_arena_format(&lab->arena, "127.0.0.1:%u", tap_address(&tap).port);
    lab_process *bots = lab_start_bots(lab, WORDS("--tokens", "token"));
    while (strstr(lab_output(lab, server), "bot 1 joined") == NULL) {
        relay_until(&tap, tap.seen.count + 1);
    }
    // The download is left out, which would overflow the client's socket.
    assert_false(tap_has_seen(&tap, "bot 1", 5) || tap_has_seen(&tap, "an-account", 10));
    tap.seen.count = 0;
    relay_until(&tap, 10);
    rp_address client = tap.client;
    tap_meddle(&tap);
    relay_until(&tap, 100);
    assert_int_equal(tap.client.port, client.port);
    stop_and_assert_unharmed(lab, bots, server);
    tap_close(&tap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(expired_reused_altered_and_misdirected_tokens_are_refused_with_a_reason),
        LAB_TEST(keys_rotate_under_a_player_who_stays),
        LAB_TEST(a_public_address_needs_a_key_or_open),
        LAB_TEST(an_open_server_takes_tokens_and_wishes_within_its_limits),
        LAB_TEST(no_answer_to_a_stranger_is_larger_than_what_it_answers),
        LAB_TEST(players_do_not_notice_a_flood_of_junk),
        LAB_TEST(one_on_the_way_reads_nothing_and_cannot_drop_the_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
