// What a client alone makes of a part that crumbles.
#include "ruin_link/yard.h"

enum { BLOCKS = 12, MOST_DEBRIS = 256, FRAMES = 60 };

// Blocks of a cubic metre, each a site. The first lies where the player stands.
static const yard_plan blocks = {
    .structures = "'block': {'material': 'steel', 'parts': [{'size': [1, 1, 1]}]}",
    .sites = "{'structure': 'block', 'at': [0, 2, 0], 'row': {'count': 12, 'step': [3, 0, 0]}}"};

typedef struct {
    rp_debris_info items[MOST_DEBRIS];
    size_t count;
    uint32_t waiting_count;
    uint32_t released_count;
    uint32_t released_by_site[BLOCKS];
    bool is_waiting[BLOCKS];
} frame;

static frame frame_of(const guest *player) {
    frame seen = {0};
    seen.count = rp_client_debris(player->client, seen.items, MOST_DEBRIS);
    assert_in_range(seen.count, 0, MOST_DEBRIS);
    for (const rp_debris_info *info = seen.items; info < seen.items + seen.count; info++) {
        bool is_part = info->kind == RP_DEBRIS_PART;
        seen.is_waiting[info->site] |= is_part;
        seen.waiting_count += is_part;
        seen.released_by_site[info->site] += !is_part;
        seen.released_count += !is_part;
    }
    return seen;
}

static void crumble_all(table *self) {
    for (uint32_t site = 0; site < BLOCKS; site++) {
        yard_break(self, RP_BREAK_CRUMBLE, site, 0);
    }
}

static void pass_frame(const table *self) {
    rp_rehearsal_tick_clients(self->rehearsal, 1);
    rp_rehearsal_tick_server(self->rehearsal);
}

// Eight chips and a cloud of dust for a part of this size.
TEST(five_to_ten_pieces_come_out_in_a_frame_and_a_part_is_shown_until_all_of_its_are_out) {
    enum { PIECES_OF_BLOCK = 9 };
    table *self = yard_open(&blocks, steady_link(0.1));
    const guest *player = self->guests;
    frame before = frame_of(player);
    crumble_all(self);
    for (uint32_t turn = 0; turn < FRAMES; turn++) {
        pass_frame(self);
        frame seen = frame_of(player);
        assert_in_range(seen.released_count - before.released_count, seen.waiting_count > 0 ? 5 : 0,
                        10);
        for (uint32_t site = 0; site < BLOCKS; site++) {
            size_t standing_count = rp_client_standing_parts(player->client, site, NULL, 0);
            bool is_all_out = seen.released_by_site[site] == PIECES_OF_BLOCK;
            assert_int_equal(standing_count + seen.is_waiting[site] + is_all_out, 1);
        }
        before = seen;
    }
    assert_int_equal(before.released_count, BLOCKS * PIECES_OF_BLOCK);
    table_close(self);
}

TEST(every_client_makes_the_same_chips_and_they_come_to_lie_in_the_same_places) {
    table *self = yard_open(&blocks, steady_link(0.05));
    yard_watch(self->guests);
    yard_join_late(self, bad_link(1));
    table_settle(self);
    yard_break(self, RP_BREAK_CRUMBLE, 1, 0);
    table_wait(self, 1.9);
    frame first = frame_of(&self->guests[0]);
    frame second = frame_of(&self->guests[1]);
    uint32_t same_count = 0;
    for (size_t index = 0; index < 8; index++) {
        const rp_debris_info *chip = &first.items[index];
        assert_int_equal(chip->kind, RP_DEBRIS_CHIP);
        assert_int_equal(chip->seed, second.items[index].seed);
        assert_true(chip->pose.position.y >= 0);
        same_count += fabsf(chip->pose.position.x - second.items[index].pose.position.x) < 0.05F;
    }
    assert_int_equal(same_count, 8);
    table_close(self);
}

TEST(debris_touches_nobody_is_unknown_to_the_server_and_fades) {
    table *self = yard_open(&blocks, steady_link(0.1));
    const guest *player = self->guests;
    yard_watch(player);
    rp_vec3 before = rp_body_of(server_body(self, player)->state)->motion.position;
    uint64_t corrections = stats_of(player).corrections;
    crumble_all(self);
    table_wait(self, 1);
    assert_true(frame_of(player).released_by_site[0] > 0);
    assert_int_equal(self->world->ruin->piece_count, 0);
    table_wait(self, 3);
    assert_int_equal(frame_of(player).count, 0);
    assert_int_equal(count_ruin_events(player, RP_RUIN_CRUMBLED), BLOCKS);
    assert_memory_equal(&rp_body_of(server_body(self, player)->state)->motion.position, &before,
                        sizeof before);
    assert_int_equal(stats_of(player).corrections, corrections);
    table_close(self);
}

TEST(a_client_that_never_asks_has_no_events_and_a_joiner_no_debris) {
    table *self = yard_open(&blocks, steady_link(0.1));
    crumble_all(self);
    table_wait(self, 0.1);
    const guest *joiner = yard_join_late(self, steady_link(0));
    table_wait(self, 0.3);
    assert_int_equal(count_events(self->guests, RP_EVENT_RUIN), 0);
    assert_int_equal(frame_of(joiner).count, 0);
    assert_has_servers_ruin(self, joiner);
    assert_has_servers_ruin(self, self->guests);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            five_to_ten_pieces_come_out_in_a_frame_and_a_part_is_shown_until_all_of_its_are_out),
        cmocka_unit_test(every_client_makes_the_same_chips_and_they_come_to_lie_in_the_same_places),
        cmocka_unit_test(debris_touches_nobody_is_unknown_to_the_server_and_fades),
        cmocka_unit_test(a_client_that_never_asks_has_no_events_and_a_joiner_no_debris),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
