// What junk and forgeries do to a real server on loopback, and to those who play on it.
#include "tokens/backend.h"
#include "udp/tap.h"

#include <signal.h>
#include <unistd.h>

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
    lab_serve(lab, WORDS(SKIRMISH_GAME));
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
    assert_true(lab_figure(lab, "snapshots_per_second") > 0);
    assert_null(strstr(lab_output(lab, server), "waited for"));
    assert_null(strstr(lab_output(lab, server), "resumed"));
}

TEST_IN_LAB(players_do_not_notice_a_flood_of_junk) {
    enum { BURSTS = 1000, BURST_DATAGRAMS = 30 };
    lab_process *server = lab_serve(lab, WORDS(SKIRMISH_GAME));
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
        LAB_TEST(no_answer_to_a_stranger_is_larger_than_what_it_answers),
        LAB_TEST(players_do_not_notice_a_flood_of_junk),
        LAB_TEST(one_on_the_way_reads_nothing_and_cannot_drop_the_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
