// Bad traffic over real UDP. Each test keeps an honest client, who must not notice.
#include "base/memory.h"
#include "udp/datagram.h"
#include "udp/raw.h"

#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    size_t size;
    uint8_t bytes[2048];
} commands;

// Repeats the commands until their sender is closed, and returns how many datagrams that took.
static int send_until_closed(udp_rig *rig, const commands *sent, int most, rp_close_reason reason) {
    raw_client sender = raw_join(rig);
    const rig_record *server = &rig->heard[sender.connection];
    int count = 0;
    for (; count < most && server->reason == 0; count++) {
        raw_send(&sender, sent->bytes, sent->size);
        if (count % 20 == 0) {
            rig_assert_works(rig, &rig->clients[0]);
        }
    }
    RIG_UNTIL(rig, server->reason != 0);
    assert_int_equal(server->reason, reason);
    assert_int_equal(raw_await_goodbye(rig, &sender), reason);
    close(sender.socket);
    rig->now += 11;
    rig_assert_works(rig, &rig->clients[0]);
    return count;
}

TEST(the_raw_client_is_understood_when_it_behaves) {
    udp_rig *rig = *state;
    raw_client sender = raw_join(rig);
    const rig_record *server = &rig->heard[sender.connection];
    uint8_t input[] = {RAW_UNSEQUENCED, RP_LANE_STATE, 0, 0, 0, 1, 0, 1, 'x'};
    raw_send(&sender, input, sizeof input);
    RIG_UNTIL(rig, server->packets[RP_LANE_STATE] == 1);

    uint8_t goodbye[] = {RAW_DISCONNECT, 0xff, 0, 0, 0, 0, 0, RP_CLOSE_SERVER_STOPPED};
    raw_send(&sender, goodbye, sizeof goodbye);
    RIG_UNTIL(rig, server->reason != 0);
    assert_int_equal(server->reason, RP_CLOSE_LEFT);
    close(sender.socket);
}

TEST(junk_from_a_stranger_is_ignored) {
    static const size_t sizes[] = {0, 1, 2, 3, 4, 12, 52, 1173, 4096, 4097, 20000};
    udp_rig *rig = *state;
    rig_client *honest = rig_join(rig);
    raw_client stranger = raw_open(rig, RP_ADDRESS_LOOPBACK);
    uint8_t junk[20000] = {0};
    uint32_t random = 1;
    for (size_t round = 0; round < 300; round++) {
        size_t size = sizes[round % RP_COUNT_OF(sizes)];
        for (size_t i = 0; i < size; i++) {
            random = random * 1664525 + 1013904223;
            junk[i] = (uint8_t)(random >> 24);
        }
        // Names the honest client's slot, in each kind of datagram.
        junk[0] &= 0x30;
        junk[1] = (uint8_t)honest->connection;
        send(stranger.socket, junk, size, 0);
        rig_assert_works(rig, honest);
    }
    assert_int_equal(rig->opened_count, 1);
    close(stranger.socket);
}

TEST(what_the_protocol_never_sends_closes_its_sender) {
    static const commands cases[] = {
        // Fragments, which claim a million parts.
        {25, {RAW_FRAGMENT, RP_LANE_FILES, 0, 1, 0, 1, 0, 1, 0, 16, 0, 0, 0, 0, 0, 0, 0, 0, 4}},
        {25, {RAW_UNRELIABLE_FRAGMENT, 0, 0, 0, 0, 1, 0, 1, 0, 16, 0, 0, 0, 0, 0, 0, 0, 0, 4}},
        // Packets that are empty, cut short, and a byte too long.
        {8, {RAW_UNSEQUENCED, RP_LANE_STATE, 0, 0, 0, 1, 0, 0}},
        {9, {RAW_UNSEQUENCED, RP_LANE_STATE, 0, 0, 0, 1, 0, 2}},
        {8 + 1141, {RAW_UNSEQUENCED, RP_LANE_STATE, 0, 0, 0, 1, 1141 >> 8, 1141 & 0xff}},
        // The wrong kind for the lane, and no lane at all.
        {9, {RAW_UNSEQUENCED, RP_LANE_MESSAGES, 0, 0, 0, 1, 0, 1}},
        {9, {RAW_SEQUENCED, RP_LANE_STATE, 0, 0, 0, 1, 0, 1}},
        {7, {RAW_RELIABLE, RP_LANE_STATE, 0, 1, 0, 1}},
        {7, {RAW_RELIABLE, RP_LANE_COUNT, 0, 1, 0, 1}},
        // Commands that are unknown or cut short, and a datagram above the MTU.
        {4, {0}},
        {4, {15}},
        {5, {RAW_ACKNOWLEDGE}},
        {1172, {RAW_PING}},
    };
    udp_rig *rig = *state;
    rig_join(rig);
    for (size_t i = 0; i < RP_COUNT_OF(cases); i++) {
        send_until_closed(rig, &cases[i], 1, RP_CLOSE_BAD_PACKET);
        assert_int_equal(rig->heard[rig->last_opened].last_size, 0);
    }
}

// The rig's clock stands still, so each flood lasts for the burst that its limit allows.
TEST(a_flood_of_datagrams_commands_or_bytes_closes_its_sender) {
    udp_rig *rig = *state;
    rig_join(rig);
    commands tiny = {4, {RAW_PING}};
    assert_in_range(send_until_closed(rig, &tiny, 20000, RP_CLOSE_FLOODING), 8990, 9100);

    commands many = {.size = 400};
    memset(many.bytes, RAW_PING, many.size);
    assert_in_range(send_until_closed(rig, &many, 20000, RP_CLOSE_FLOODING), 235, 300);

    commands large = {8 + 1024, {RAW_UNSEQUENCED, RP_LANE_STATE, 0, 0, 0, 1, 4, 0}};
    assert_in_range(send_until_closed(rig, &large, 20000, RP_CLOSE_FLOODING), 750, 820);
}

TEST(a_reliable_packet_far_ahead_closes_its_sender) {
    udp_rig *rig = *state;
    rig_join(rig);
    commands early = {7, {RAW_RELIABLE | RAW_WANTS_ANSWER, RP_LANE_MESSAGES, 0x20, 0, 0, 1}};
    send_until_closed(rig, &early, 1, RP_CLOSE_FLOODING);
}

TEST(the_busiest_honest_client_is_not_a_flood) {
    enum { TICKS = 10 * RP_MAX_TICK_RATE, ACKNOWLEDGEMENTS_A_TICK = 16 };
    udp_rig *rig = *state;
    raw_client sender = raw_join(rig);
    commands input = {8 + 1024, {RAW_UNSEQUENCED, RP_LANE_STATE, 0, 0, 0, 1, 4, 0}};
    uint8_t acknowledgement[8] = {RAW_ACKNOWLEDGE, RP_LANE_FILES};
    for (int tick = 0; tick < TICKS; tick++) {
        raw_send(&sender, input.bytes, input.size);
        for (int i = 0; i < ACKNOWLEDGEMENTS_A_TICK; i++) {
            raw_send(&sender, acknowledgement, sizeof acknowledgement);
        }
        // The last three seconds' worth comes at once, as after a stall.
        rig->now += tick < TICKS - 3 * RP_MAX_TICK_RATE ? 1.0 / RP_MAX_TICK_RATE : 0;
        rig_serve(rig);
    }
    assert_int_equal(rig->heard[sender.connection].reason, 0);
    close(sender.socket);
}

// The flood is topped up after every arrival, so the socket is never empty.
TEST(a_round_of_polling_ends_during_a_flood) {
    udp_rig *rig = *state;
    raw_client sender = raw_join(rig);
    uint8_t input[] = {RAW_UNSEQUENCED, RP_LANE_STATE, 0, 0, 0, 0, 0, 1, 'x'};
    uint32_t sent = 0;
    uint32_t polled = 0;
    rp_arrival arrival;
    do {
        for (; sent < polled + 300; sent++) {
            input[4] = (uint8_t)(sent >> 8);
            input[5] = (uint8_t)sent;
            raw_send(&sender, input, sizeof input);
        }
        polled++;
    } while (rp_listener_poll(rig->listener, rig->now, &arrival));
    assert_in_range(polled, 257, 5000);
    close(sender.socket);
}

TEST(handshakes_that_are_never_finished_keep_nobody_out) {
    udp_rig *rig = *state;
    raw_client idlers[2 * RIG_CONNECTIONS];
    for (size_t i = 0; i < RP_COUNT_OF(idlers); i++) {
        idlers[i] = raw_open(rig, RP_ADDRESS_LOOPBACK + 1);
        for (int attempt = 0; attempt < 5; attempt++) {
            raw_knock(rig, &idlers[i], NULL);
            raw_ask(&idlers[i]);
        }
    }
    rig_serve(rig);
    for (int i = 0; i < RIG_CONNECTIONS; i++) {
        rig_assert_works(rig, rig_join(rig));
    }
    for (size_t i = 0; i < RP_COUNT_OF(idlers); i++) {
        close(idlers[i].socket);
    }
}

static bool is_sound_answer(uint32_t mtu, uint32_t lane_count) {
    ENetProtocolVerifyConnect answer = {.header.command = ENET_PROTOCOL_COMMAND_VERIFY_CONNECT,
                                        .mtu = ENET_HOST_TO_NET_32(mtu),
                                        .channelCount = ENET_HOST_TO_NET_32(lane_count)};
    uint8_t bytes[2 + sizeof answer] = {0};
    memcpy(bytes + 2, &answer, sizeof answer);
    return rp_datagram_inspect(NULL, RP_SEALED_ENET, bytes, sizeof bytes).is_sound;
}

TEST(a_server_cannot_lower_the_mtu_or_take_a_lane_away) {
    assert_true(is_sound_answer(RP_DATAGRAM_MTU, RP_LANE_COUNT));
    assert_false(is_sound_answer(ENET_PROTOCOL_MINIMUM_MTU, RP_LANE_COUNT));
    assert_false(is_sound_answer(RP_DATAGRAM_MTU, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_cannot_lower_the_mtu_or_take_a_lane_away),
        RIG_TEST(the_raw_client_is_understood_when_it_behaves),
        RIG_TEST(junk_from_a_stranger_is_ignored),
        RIG_TEST(what_the_protocol_never_sends_closes_its_sender),
        RIG_TEST(a_flood_of_datagrams_commands_or_bytes_closes_its_sender),
        RIG_TEST(a_reliable_packet_far_ahead_closes_its_sender),
        RIG_TEST(the_busiest_honest_client_is_not_a_flood),
        RIG_TEST(a_round_of_polling_ends_during_a_flood),
        RIG_TEST(handshakes_that_are_never_finished_keep_nobody_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
