// Honest clients over real UDP: what arrives, and how each end learns of a close.
#include "udp/endpoint.h"
#include "udp/raw.h"

#include <sys/socket.h>
#include <unistd.h>

TEST(every_lane_carries_the_largest_packet_both_ways) {
    udp_rig *rig = *state;
    rig_client *client = rig_join(rig);
    const rig_record *server = &rig->heard[client->connection];
    for (rp_lane lane = 0; lane < RP_LANE_COUNT; lane++) {
        rig_send(rig, client, lane, RP_MAX_PACKET_BYTES);
        rig_send_down(rig, client->connection, lane, RP_MAX_PACKET_BYTES);
        RIG_UNTIL(rig, server->packets[lane] == 1 && client->heard.packets[lane] == 1);
        assert_int_equal(server->last_size, RP_MAX_PACKET_BYTES);
        assert_int_equal(server->last[RP_MAX_PACKET_BYTES - 1], 'u');
        assert_int_equal(client->heard.last[RP_MAX_PACKET_BYTES - 1], 'd');
    }
}

TEST(the_client_learns_each_reason_after_the_last_message) {
    udp_rig *rig = *state;
    for (rp_close_reason reason = RP_CLOSE_SERVER_FULL; reason < RP_CLOSE_REASON_END; reason++) {
        rig_client *client = rig_join(rig);
        rig_send(rig, client, RP_LANE_MESSAGES, 5);
        rig_send_down(rig, client->connection, RP_LANE_MESSAGES, 10);
        rig->outlet.close(rig->outlet.context, client->connection, reason);
        RIG_UNTIL(rig, client->heard.reason != 0 && rp_listener_is_empty(rig->listener));
        assert_int_equal(client->heard.reason, reason);
        assert_int_equal(client->heard.packets[RP_LANE_MESSAGES], 1);
        assert_int_equal(rig->heard[client->connection].packets[RP_LANE_MESSAGES], 0);
        assert_int_equal(rig->heard[client->connection].reason, 0);
    }
}

TEST(a_goodbye_follows_the_messages_that_were_read_with_it) {
    udp_rig *rig = *state;
    rig_client *client = rig_join(rig);
    const rig_record *server = &rig->heard[client->connection];
    rig_send(rig, client, RP_LANE_MESSAGES, 10);
    client->transport.destroy(client->transport.context);
    client->transport.context = NULL;
    RIG_UNTIL(rig, server->reason != 0);
    assert_int_equal(server->reason, RP_CLOSE_LEFT);
    assert_int_equal(server->packets[RP_LANE_MESSAGES], 1);
}

TEST(a_stalled_client_finds_the_message_and_reason_of_a_server_that_is_gone) {
    udp_rig *rig = *state;
    rig_client *client = rig_join(rig);
    rig_send_down(rig, client->connection, RP_LANE_MESSAGES, 10);
    rp_listener_destroy(rig->listener);
    rig->listener = NULL;
    RIG_UNTIL(rig, client->heard.reason != 0);
    assert_int_equal(client->heard.reason, RP_CLOSE_SERVER_STOPPED);
    assert_int_equal(client->heard.packets[RP_LANE_MESSAGES], 1);
}

TEST(a_close_that_is_never_confirmed_frees_its_slot) {
    udp_rig *rig = *state;
    rig_client *client = rig_join(rig);
    client->is_stalled = true;
    rig_send_down(rig, client->connection, RP_LANE_MESSAGES, 10);
    rig->outlet.close(rig->outlet.context, client->connection, RP_CLOSE_BAD_GAME);
    rig_step(rig);
    assert_false(rp_listener_is_empty(rig->listener));
    rig->now += 11;
    rig_step(rig);
    assert_true(rp_listener_is_empty(rig->listener));
    client->is_stalled = false;
    RIG_UNTIL(rig, client->heard.reason != 0);
    assert_int_equal(client->heard.reason, RP_CLOSE_BAD_GAME);
}

TEST(a_server_that_does_not_answer_is_unreachable_after_five_seconds) {
    udp_rig *rig = *state;
    raw_client silent = raw_open(rig, RP_ADDRESS_LOOPBACK);
    rig_client *client = rig_dial(rig, raw_address(&silent));
    rig->now = 100;
    rig_step(rig);
    rig->now = 104.9;
    rig_step(rig);
    assert_int_equal(client->heard.reason, 0);
    rig->now = 105.1;
    rig_step(rig);
    rig_step(rig);
    assert_int_equal(client->heard.reason, RP_CLOSE_UNREACHABLE);
    close(silent.socket);
}

TEST(a_silent_server_times_out_but_a_stalled_frontend_does_not) {
    udp_rig *rig = *state;
    rig_client *client = rig_join(rig);
    rig_send_down(rig, client->connection, RP_LANE_STATE, 10);
    rig_serve(rig);
    usleep(10000);
    rig->now += 20;
    rig_assert_works(rig, client);
    while (client->heard.reason == 0 && rig->now < 100) {
        rig->now += 1;
        rig_step(rig);
    }
    assert_int_equal(client->heard.reason, RP_CLOSE_TIMED_OUT);
    assert_true(rig->now >= 35);
}

TEST(a_frontend_may_stall_during_the_handshake) {
    udp_rig *rig = *state;
    rig_client *client = rig_dial(rig, rp_listener_address(rig->listener));
    RIG_UNTIL(rig, !rp_listener_is_empty(rig->listener));
    rig->now += 8;
    rig_serve(rig);
    RIG_UNTIL(rig, rig->opened_count == 1);
    rig_assert_works(rig, client);
}

TEST(a_client_beyond_the_last_slot_is_told_that_the_server_is_full) {
    udp_rig *rig = *state;
    for (int i = 0; i < RIG_CONNECTIONS; i++) {
        rig_join(rig);
    }
    rig_client *client = rig_dial(rig, rp_listener_address(rig->listener));
    RIG_UNTIL(rig, client->heard.reason != 0);
    assert_int_equal(client->heard.reason, RP_CLOSE_SERVER_FULL);
}

TEST(stopping_tells_those_connected_and_those_who_come) {
    udp_rig *rig = *state;
    rig_client *early = rig_join(rig);
    rp_listener_stop(rig->listener);
    rig_client *late = rig_dial(rig, rp_listener_address(rig->listener));
    RIG_UNTIL(rig, late->heard.reason != 0 && rp_listener_is_empty(rig->listener));
    assert_int_equal(early->heard.reason, RP_CLOSE_SERVER_STOPPED);
    assert_int_equal(late->heard.reason, RP_CLOSE_SERVER_STOPPED);
}

// The download is several times the bound on the backlog, and the steps are of uneven length, which
// would set ENet's throttle off.
TEST(every_snapshot_arrives_during_a_download) {
    enum { STEPS = 100, CHUNKS_A_STEP = 20 };
    udp_rig *rig = *state;
    rig_client *client = rig_join(rig);
    for (uint32_t step = 1; step <= STEPS; step++) {
        for (int i = 0; i < CHUNKS_A_STEP; i++) {
            rig_send_down(rig, client->connection, RP_LANE_FILES, RP_MAX_PACKET_BYTES);
        }
        rig_send_down(rig, client->connection, RP_LANE_STATE, RP_MAX_PACKET_BYTES);
        rp_listener_flush(rig->listener);
        usleep(step % 25 == 0 ? 50000 : 0);
        rig->now += 0.01;
        RIG_UNTIL(rig, client->heard.packets[RP_LANE_FILES] == step * CHUNKS_A_STEP);
    }
    RIG_UNTIL(rig, client->heard.packets[RP_LANE_STATE] == STEPS);
    rig_assert_works(rig, client);
}

static uint32_t count_chunks_during(udp_rig *rig, const raw_client *client, int milliseconds) {
    uint32_t count = 0;
    for (int waited = 0; waited < milliseconds; waited += 10) {
        usleep(10000);
        rig_serve(rig);
        uint8_t bytes[RAW_DATAGRAM_BYTES];
        count += recv(client->socket, bytes, sizeof bytes, MSG_DONTWAIT) > RP_MAX_PACKET_BYTES;
    }
    return count;
}

// With a wait that doubled, at most one would come in the second half of the time.
TEST(a_chunk_that_is_lost_again_and_again_is_resent_at_a_steady_pace) {
    udp_rig *rig = *state;
    raw_client client = raw_join(rig);
    rig_send_down(rig, client.connection, RP_LANE_FILES, RP_MAX_PACKET_BYTES);
    count_chunks_during(rig, &client, 1500);
    assert_in_range(count_chunks_during(rig, &client, 1500), 3, 30);
    close(client.socket);
}

// A seal's numbers travel in 16 bits, and ENet numbers only the packets that share a datagram.
TEST(snapshots_go_on_arriving_once_their_numbers_have_come_round) {
    enum { COUNT = 70000, AT_ONCE = 100 };
    udp_rig *rig = *state;
    rig_client *client = rig_join(rig);
    for (uint32_t count = 1; count <= COUNT; count++) {
        if (count % 10000 == 0) {
            rig_send_down(rig, client->connection, RP_LANE_MESSAGES, 1);
        }
        rig_send_down(rig, client->connection, RP_LANE_STATE, 1);
        if (count % AT_ONCE == 0) {
            RIG_UNTIL(rig, client->heard.packets[RP_LANE_STATE] == count);
        }
    }
    rig_assert_works(rig, client);
}

TEST(enet_is_told_only_of_slots_up_to_the_last_in_use) {
    rp_endpoint endpoint;
    assert_true(rp_endpoint_open(&endpoint, &(rp_endpoint_options){.slot_count = 4095}));
    assert_int_equal(endpoint.host->peerCount, 0);
    for (int count = 0; count < 5; count++) {
        rp_slots_extend(&endpoint.slots);
    }
    endpoint.host->peers[2].state = ENET_PEER_STATE_ZOMBIE;
    rp_slots_trim(&endpoint.slots);
    assert_int_equal(endpoint.host->peerCount, 3);
    assert_int_equal(rp_slots_extend(&endpoint.slots)->incomingPeerID, 3);
    assert_int_equal(endpoint.slots.prepared_count, 5);
    rp_endpoint_release(&endpoint);
}

TEST(a_slow_reader_is_closed_alone) {
    udp_rig *rig = *state;
    rig_client *honest = rig_join(rig);
    rig_client *slow = rig_join(rig);
    const rig_record *server = &rig->heard[slow->connection];
    slow->is_stalled = true;
    size_t sent_bytes = 0;
    for (; server->reason == 0 && sent_bytes < 1 << 20; sent_bytes += 1000) {
        rig_send_down(rig, slow->connection, RP_LANE_FILES, 1000);
        rig_step(rig);
    }
    assert_int_equal(server->reason, RP_CLOSE_TOO_SLOW);
    assert_in_range(sent_bytes, 448 << 10, 512 << 10);
    rig_assert_works(rig, honest);
    slow->is_stalled = false;
    RIG_UNTIL(rig, slow->heard.reason != 0);
    assert_int_equal(slow->heard.reason, RP_CLOSE_TOO_SLOW);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_lane_carries_the_largest_packet_both_ways),
        RIG_TEST(the_client_learns_each_reason_after_the_last_message),
        RIG_TEST(a_goodbye_follows_the_messages_that_were_read_with_it),
        RIG_TEST(a_stalled_client_finds_the_message_and_reason_of_a_server_that_is_gone),
        RIG_TEST(a_close_that_is_never_confirmed_frees_its_slot),
        RIG_TEST(a_server_that_does_not_answer_is_unreachable_after_five_seconds),
        RIG_TEST(a_silent_server_times_out_but_a_stalled_frontend_does_not),
        RIG_TEST(a_frontend_may_stall_during_the_handshake),
        RIG_TEST(a_client_beyond_the_last_slot_is_told_that_the_server_is_full),
        RIG_TEST(stopping_tells_those_connected_and_those_who_come),
        RIG_TEST(every_snapshot_arrives_during_a_download),
        RIG_TEST(snapshots_go_on_arriving_once_their_numbers_have_come_round),
        RIG_TEST(a_chunk_that_is_lost_again_and_again_is_resent_at_a_steady_pace),
        cmocka_unit_test(enet_is_told_only_of_slots_up_to_the_last_in_use),
        RIG_TEST(a_slow_reader_is_closed_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
