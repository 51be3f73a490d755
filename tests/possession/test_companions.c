// Who is sent a vehicle's state, what that costs, and what a client makes of a wrong one.
#include "net/state_delta.h"
#include "possession/garage.h"
#include "src/client.h"

static const char buggy_aside[] = "{'pawn': 'buggy', 'at': [2.5, 0, 0]}";

static bool has_been_sent(const guest *player, rp_actor_id actor) {
    for (uint32_t index = 0; index < RP_SNAPSHOT_RING; index++) {
        if (rp_state_pair_find(&rp_inner_client_of(player->client)->play->received[index].states,
                               actor) != NULL) {
            return true;
        }
    }
    return false;
}

// The banned player is on cooldown as well, which is the first answer that its ability would give.
TEST(only_who_may_board_a_vehicle_nearby_is_sent_its_state) {
    table *self = garage_open("{'pawn': 'buggy', 'at': [20, 0, 0]},"
                              "{'pawn': 'limousine', 'at': [2.5, 0, 0]}");
    guest *near = garage_join(self, steady_link(0.2), (rp_vec3){22.5F, 0, 0});
    rp_actor_id buggy = find_body(self, "buggy")->id;
    guest *banned = garage_join(self, steady_link(0.2), (rp_vec3){0, 0, 10});
    server_apply(self, server_body(self, banned), "banned");
    server_place(self, server_body(self, banned), (rp_vec3){17.5F, 0, 0});
    guest *unwelcome = garage_join(self, steady_link(0.2), (rp_vec3){0});
    assert_true(has_been_sent(near, buggy));
    assert_false(has_been_sent(banned, buggy));
    assert_false(has_been_sent(unwelcome, buggy));
    assert_false(has_been_sent(unwelcome, find_body(self, "limousine")->id));

    rp_attribute_info info;
    rp_id stamina = id_of(near, RP_KIND_ATTRIBUTE, "Stamina");
    assert_int_equal(rp_client_attribute(near->client, buggy, stamina, &info), RP_ERROR_HIDDEN);

    tap_and_wait(self, near, "ride");
    assert_near(shown_attribute(near, buggy, "Stamina"), 77, 0);
    server_place(self, server_body(self, unwelcome), (rp_vec3){20, 0, 2.5F});
    table_wait(self, 1);
    assert_false(has_been_sent(unwelcome, buggy));
    table_close(self);
}

TEST(a_client_that_fakes_a_vehicle_at_hand_gains_nothing) {
    table *self = garage_open("{'pawn': 'buggy', 'at': [5, 0, 0]}");
    guest *cheat = garage_join(self, steady_link(0.2), (rp_vec3){0});
    rp_actor *buggy = find_body(self, "buggy");
    rp_body_of(rp_inner_client_of(cheat->client)->play->prediction.companion.state)
        ->motion.position.x = 2;
    rp_hands_issue(&rp_inner_client_of(cheat->client)->play->hands,
                   (rp_command){.kind = RP_COMMAND_ACTIVATE,
                                .subject = rp_id_place(id_of(cheat, RP_KIND_ABILITY, "hop_in")),
                                .target = buggy->id});
    table_tick(self);
    assert_int_equal(rp_client_body(cheat->client), buggy->id);
    steer(cheat, 1, 0);
    tap(cheat, "fire");
    table_wait(self, 0.5);
    steer(cheat, 0, 0);
    table_wait(self, 1.5);
    assert_true(is_in(self, cheat, "driver"));
    assert_int_equal(only_denial_of(cheat), RP_DENIED_TOO_FAR);
    assert_near(rp_vec3_distance(rp_body_of(buggy->state)->motion.position, (rp_vec3){5, 0, 0}), 0,
                0.02);
    assert_int_equal(server_starts(self, "shoot"), 0);
    assert_agrees(self, cheat);
    table_close(self);
}

TEST(a_head_without_a_companion_is_one_bit_longer) {
    uint8_t bytes[RP_PACKET_BUFFER_BYTES];
    rp_writer writer = rp_writer_on(bytes, RP_MAX_PACKET_BYTES);
    rp_snapshot_write_head(&writer, &(rp_snapshot_head){.body = rp_actor_id_of(0, 0)}, 0);
    // No report, the last command, the usual age, the slot, the generation, no forecast and the
    // body's age.
    assert_int_equal(writer.bit_count, 1 + 8 + 5 + 7 + 4 + 1 + 5 + 1);
}

typedef enum {
    SOUND,
    IS_THE_BODY,
    BEYOND_THE_SLOTS,
    LACKS_ITS_BASELINE,
    IS_NO_VEHICLE,
    HAS_A_RIDER,
    IS_NOT_THE_RIDER,
    HAS_NO_SUCH_TEAM,
    IS_CUT_SHORT,
    FLAW_COUNT
} flaw;

static rp_possession_part *part_of(const table *self, const rp_actor *body) {
    return rp_part_of(self->game, body->state, RP_SYSTEM_POSSESSION);
}

static size_t write_snapshot(const table *self, const guest *player, flaw wrong, uint8_t *packet) {
    const rp_play *play = rp_inner_client_of(player->client)->play;
    const rp_actor *body = server_body(self, player);
    const rp_actor *companion = find_body(self, wrong == IS_NO_VEHICLE ? "statue" : "buggy");
    rp_snapshot_head head = {.body = body->id, .companion = companion->id};
    head.companion = wrong == IS_THE_BODY ? body->id : head.companion;
    head.companion += wrong == BEYOND_THE_SLOTS ? play->wire.slot_count : 0;
    head.companion += wrong == LACKS_ITS_BASELINE ? 1 << 16 : 0;
    head.companion_age = wrong == LACKS_ITS_BASELINE;
    part_of(self, companion)->ride.rider = wrong == HAS_A_RIDER ? body->id : 0;
    part_of(self, companion)->own_team = wrong == HAS_NO_SUCH_TEAM ? RP_MAX_TEAMS + 1 : 0;
    part_of(self, body)->ride.rider = wrong == IS_NOT_THE_RIDER ? companion->id : 0;

    uint8_t bytes[RP_PACKET_BUFFER_BYTES];
    rp_writer writer = rp_writer_on(bytes, RP_MAX_PACKET_BYTES);
    rp_snapshot_write_head(&writer, &head, 0);
    rp_state_write(&writer, NULL, body->state);
    rp_state_write(&writer, NULL, companion->state);
    for (rp_stream stream = 0; stream < RP_STREAM_COUNT; stream++) {
        rp_write_number(&writer, 0, RP_NEWS_COUNT_ORDER);
    }
    rp_write_flag(&writer, false);
    rp_write_end_of_records(&writer);
    size_t size = rp_writer_size(&writer) - (wrong == IS_CUT_SHORT ? 10 : 0);
    return rp_snapshot_piece(play->newest + 1, bytes, size, 0, packet);
}

TEST(a_snapshot_with_a_malformed_companion_is_refused) {
    for (flaw wrong = SOUND; wrong < FLAW_COUNT; wrong++) {
        table *self = garage_open("{'pawn': 'buggy', 'at': [2.5, 0, 0]},"
                                  "{'pawn': 'statue', 'at': [9, 0, 0]}");
        guest *ana = garage_join(self, steady_link(0.2), (rp_vec3){0});
        uint8_t packet[RP_MAX_PACKET_BYTES];
        size_t size = write_snapshot(self, ana, wrong, packet);
        assert_int_equal(rp_snapshots_receive(rp_inner_client_of(ana->client)->play, packet, size),
                         wrong == SOUND);
        table_close(self);
    }
}

static uint64_t bytes_in_a_second(table *self, const guest *player) {
    uint64_t before = stats_of(player).bytes_received;
    table_wait(self, 1);
    return stats_of(player).bytes_received - before;
}

// Its id, its baseline's age and a flag for each section that has not changed are under 4 bytes.
TEST(a_parked_vehicle_at_hand_costs_a_few_bytes_a_snapshot) {
    table *self = garage_open(buggy_aside);
    guest *ana = garage_join(self, steady_link(0.2), (rp_vec3){-10, 0, 0});
    table_wait(self, 1);
    assert_int_equal(companion_of(ana), 0);
    uint64_t far = bytes_in_a_second(self, ana);
    server_place(self, server_body(self, ana), (rp_vec3){0});
    table_wait(self, 1);
    assert_in_range(bytes_in_a_second(self, ana) - far, 1, 4 * RP_SNAPSHOTS_IN_SECOND);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_who_may_board_a_vehicle_nearby_is_sent_its_state),
        cmocka_unit_test(a_client_that_fakes_a_vehicle_at_hand_gains_nothing),
        cmocka_unit_test(a_head_without_a_companion_is_one_bit_longer),
        cmocka_unit_test(a_snapshot_with_a_malformed_companion_is_refused),
        cmocka_unit_test(a_parked_vehicle_at_hand_costs_a_few_bytes_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
