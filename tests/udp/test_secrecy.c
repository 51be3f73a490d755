// What someone on the way between a client and its server can learn and do.
#include "udp/tap.h"

#include <unistd.h>

static rig_client *join_through(udp_rig *rig, udp_tap *tap, const rp_pass *pass) {
    rig_client *client = rig_dial_with(rig, tap_address(tap), pass);
    RIG_UNTIL(rig, tap_relay(tap) && rig->opened_count == 1);
    return client;
}

static void exchange_on_every_lane(udp_rig *rig, udp_tap *tap, rig_client *client) {
    const rig_record *server = &rig->heard[client->connection];
    uint32_t count = server->packets[RP_LANE_STATE] + 1;
    for (rp_lane lane = 0; lane < RP_LANE_COUNT; lane++) {
        rig_send(rig, client, lane, 100);
        rig_send_down(rig, client->connection, lane, RP_MAX_PACKET_BYTES);
        RIG_UNTIL(rig, tap_relay(tap) && server->packets[lane] >= count &&
                           client->heard.packets[lane] >= count);
    }
    for (rp_lane lane = 0; lane < RP_LANE_COUNT; lane++) {
        assert_int_equal(server->packets[lane], count);
        assert_int_equal(client->heard.packets[lane], count);
    }
}

// Every sealed datagram must open with the keys that the test has worked out for itself.
TEST(all_that_the_server_sends_after_its_challenge_is_sealed) {
    udp_rig *rig = *state;
    raw_client client = raw_join(rig);
    for (rp_lane lane = RP_LANE_COUNT; lane-- > 0;) {
        rig_send_down(rig, client.connection, lane, 50);
    }
    rp_listener_flush(rig->listener);
    rp_listener_destroy(rig->listener);
    rig->listener = NULL;
    assert_int_equal(raw_await_goodbye(rig, &client), RP_CLOSE_SERVER_STOPPED);
    assert_true(client.seal.taken_count >= 3);
    assert_int_equal(client.seal.taken_count, client.seal.expected);
    close(client.socket);
}

TEST(no_plain_text_leaves_either_end) {
    udp_rig *rig = *state;
    udp_tap tap = tap_open(rp_listener_address(rig->listener));
    rp_claims claims = rig_claims(rig);
    rp_pass pass = rig_pass(&rig->rules.keys.keys[0], &claims);
    rig_client *client = join_through(rig, &tap, &pass);
    exchange_on_every_lane(rig, &tap, client);
    rig->outlet.close(rig->outlet.context, client->connection, RP_CLOSE_KICKED);
    RIG_UNTIL(rig, tap_relay(&tap) && rp_listener_is_empty(rig->listener));

    assert_false(tap_has_seen(&tap, "uuuuuu", 6) || tap_has_seen(&tap, "dddddd", 6));
    assert_false(tap_has_seen(&tap, "steam:", 6) || tap_has_seen(&tap, &pass.secret, 8));
    uint64_t sizes[2] = {0};
    for (uint32_t index = 0; index < tap.seen.count; index++) {
        const raw_datagram *datagram = &tap.seen.items[index].datagram;
        rp_handshake message;
        // ENet's own commands are full of zeros.
        assert_true(rp_handshake_read(datagram->bytes, datagram->size, &message) ||
                    (rp_seal_read_label(datagram->bytes, datagram->size, &(rp_seal_label){0}) &&
                     memcmp(datagram->bytes + 4, "\0\0\0\0\0\0", 6) != 0));
        assert_in_range(datagram->size, 21, 1200);
        sizes[tap.seen.items[index].is_up] += datagram->size;
    }
    assert_int_equal(rp_listener_counts(rig->listener).bytes_sent, sizes[0]);
    assert_int_equal(rp_listener_counts(rig->listener).bytes_received, sizes[1]);
    tap_close(&tap);
}

TEST(forged_repeated_and_reflected_datagrams_change_nothing) {
    udp_rig *rig = *state;
    udp_tap tap = tap_open(rp_listener_address(rig->listener));
    rp_pass wish = rp_pass_of_wish(RP_ROLE_PLAYER, "");
    rig_client *client = join_through(rig, &tap, &wish);
    exchange_on_every_lane(rig, &tap, client);
    assert_int_equal(rp_listener_counts(rig->listener).junk_datagrams, 0);
    tap_meddle(&tap);
    exchange_on_every_lane(rig, &tap, client);
    assert_int_equal(client->heard.reason, 0);
    assert_int_equal(rig->heard[client->connection].reason, 0);
    assert_int_equal(rig->opened_count, 1);
    assert_true(rp_listener_counts(rig->listener).junk_datagrams > 50);
    tap_close(&tap);
}

TEST(a_whole_connection_played_again_opens_nothing) {
    udp_rig *rig = *state;
    udp_tap tap = tap_open(rp_listener_address(rig->listener));
    rp_pass wish = rp_pass_of_wish(RP_ROLE_PLAYER, "");
    rig_client *client = join_through(rig, &tap, &wish);
    rig->outlet.close(rig->outlet.context, client->connection, RP_CLOSE_KICKED);
    RIG_UNTIL(rig, tap_relay(&tap) && rp_listener_is_empty(rig->listener));
    for (int seconds = 0; seconds < 60; seconds += 5) {
        tap_meddle(&tap);
        rig_serve(rig);
        assert_true(rp_listener_is_empty(rig->listener));
        rig->now += 5;
    }
    tap_close(&tap);
}

// One who answers in the server's place can open the request, and has then all but the signature.
TEST(claims_that_were_stolen_on_the_way_are_useless) {
    udp_rig *rig = *state;
    rp_claims claims = rig_claims(rig);
    rp_pass pass = rig_pass(&rig->rules.keys.keys[0], &claims);
    raw_client thief = raw_open_towards((rp_address){0}, RP_ADDRESS_LOOPBACK);
    rig_dial_with(rig, raw_address(&thief), &pass);
    raw_datagram datagram;
    rp_address victim;
    RIG_UNTIL(rig, raw_take(&thief, &datagram, &victim));
    rp_handshake message;
    assert_true(rp_handshake_read(datagram.bytes, datagram.size, &message));
    rp_key_pair keys = rp_key_pair_make();
    message.kind = RP_HANDSHAKE_CHALLENGE;
    message.server_key = keys.public_key;
    raw_put_to(&thief, victim, datagram.bytes, rp_handshake_write(&message, datagram.bytes));
    datagram = raw_await(rig, &thief);

    rp_exchange exchange;
    rp_pass stolen;
    assert_true(rp_exchange_as_server(&exchange, &keys, &message.client_key));
    assert_true(rp_request_open(&exchange, datagram.bytes, &stolen));
    assert_memory_equal(stolen.bytes, pass.bytes, pass.size);
    rig_client *refused = rig_dial_with(rig, rp_listener_address(rig->listener), &stolen);
    RIG_UNTIL(rig, refused->heard.reason != 0);
    assert_int_equal(refused->heard.reason, RP_CLOSE_TOKEN_INVALID);
    rig_await_opening(rig, rig_dial_with(rig, rp_listener_address(rig->listener), &pass));
    close(thief.socket);
}

TEST(a_seal_takes_each_datagram_once_in_any_order_within_its_window) {
    enum { COUNT = 600 };
    rp_crypto_prepare();
    rp_seal sender = {.sending_key = {{5}}};
    rp_seal receiver = {.receiving_key = {{5}}};
    uint8_t sealed[COUNT][RP_SEAL_BYTES + 1];
    for (size_t index = 0; index < COUNT; index++) {
        rp_seal_wrap(&sender, (rp_seal_label){RP_SEALED_STATE, 3}, (const uint8_t *)"x", 1,
                     sealed[index]);
    }
    static const struct {
        size_t number;
        bool is_taken;
    } steps[] = {{1, true},   {0, true},   {1, false},   {256, true},  {1, false},
                 {2, true},   {257, true}, {0, false},   {599, true},  {343, false},
                 {344, true}, {513, true}, {344, false}, {599, false}, {257, false}};
    uint8_t plain = 0;
    for (size_t index = 0; index < RP_COUNT_OF(steps); index++) {
        assert_int_equal(
            rp_seal_unwrap(&receiver, sealed[steps[index].number], sizeof sealed[0], &plain),
            steps[index].is_taken);
    }
    for (size_t bit = 0; bit < 8 * sizeof sealed[0]; bit++) {
        sealed[500][bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(rp_seal_unwrap(&receiver, sealed[500], sizeof sealed[0], &plain));
        sealed[500][bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_true(rp_seal_unwrap(&receiver, sealed[500], sizeof sealed[0], &plain));
    assert_int_equal(plain, 'x');
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(all_that_the_server_sends_after_its_challenge_is_sealed),
        RIG_TEST(no_plain_text_leaves_either_end),
        RIG_TEST(forged_repeated_and_reflected_datagrams_change_nothing),
        RIG_TEST(a_whole_connection_played_again_opens_nothing),
        RIG_TEST(claims_that_were_stolen_on_the_way_are_useless),
        cmocka_unit_test(a_seal_takes_each_datagram_once_in_any_order_within_its_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
