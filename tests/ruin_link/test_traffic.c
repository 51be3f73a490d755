// What a ruin costs on the wire.
#include "base/hash.h"
#include "ruin_link/yard.h"
#include "sim/rubble/rubble.h"

#include <stdio.h>

enum {
    BROKEN_BONDS = 10000,
    SETTLED_PIECES = 500,
    PLAYERS = 16,
    HEADER_BYTES = 20 + 8 + 20, // of IP, UDP and the seal, which the simulated link lacks
    MOST_TICKS = 40 * 60,
};

// The paving has 19,800 bonds between its slabs, and each slab has an anchor. The crates come in
// four lots, since no more than RP_MAX_MOVING_HULLS can fall at once.
static const yard_plan paving_and_crates = {
    .structures = "'paving': {'material': 'steel',"
                  "  'parts': [{'size': [100, 1, 100], 'split': [[10, 1, 10], [10, 1, 10]]}]},"
                  "'crates': {'material': 'steel', 'anchored': false,"
                  "  'parts': [{'kind': 'group', 'row': {'count': 5, 'step': [0, 0, -2]},"
                  "    'parts': [{'size': [0.6, 0.5, 0.7], 'tilt': [20, 30],"
                  "               'row': {'count': 25, 'step': [2, 0, 0]}}]}]}",
    .sites =
        "{'structure': 'paving', 'at': [0, 0, 60]},"
        "{'structure': 'crates', 'at': [-25, 0.5, -10], 'row': {'count': 4, 'step': [0, 0, -10]}}"};

static void crack_paving_at_random(table *self) {
    const rp_wreck *wreck = rp_ruin_touch(self->world->ruin, 0);
    uint32_t generator = 1;
    for (uint32_t count = 0; count < BROKEN_BONDS;) {
        uint32_t bond = rp_random_below(&generator, wreck->structure->bond_count);
        if (wreck->structure->bonds[bond].leaves[1] != RP_NO_PART && rp_bond_holds(wreck, bond)) {
            yard_break(self, RP_BREAK_BOND, 0, bond);
            count++;
        }
    }
}

TEST(joining_10000_broken_bonds_and_500_settled_pieces_takes_under_32_kb) {
    table *self = yard_open(&paving_and_crates, steady_link(0));
    crack_paving_at_random(self);
    for (uint32_t site = 1; site < self->world->ruin->plan->site_count; site++) {
        yard_cut_anchors(self, site);
        yard_wait_for_rest(self);
    }
    assert_int_equal(self->world->ruin->piece_count, SETTLED_PIECES);
    const rp_impairment links[] = {steady_link(0.1), bad_link(1), bad_link(2), bad_link(3)};
    for (size_t index = 0; index < RP_COUNT_OF(links); index++) {
        uint32_t first_tick = self->world->stage.tick;
        const guest *joiner = yard_join_late(self, links[index]);
        uint64_t bytes = stats_of(joiner).bytes_received;
        printf("joined in %u bytes and %u ticks\n", (unsigned)bytes,
               self->world->stage.tick - first_tick);
        assert_in_range(bytes, 1, 32000);
        table_wait(self, 0.3);
        assert_has_servers_ruin(self, joiner);
    }
    table_close(self);
}

// 200 blocks of 9 leaves each, in ten rings.
static const yard_plan tower = {
    .structures = "'tower': {'material': 'stone', 'split': [{'cells': 9}],"
                  "  'parts': [{'kind': 'arc', 'radius': 4, 'thickness': 0.6, 'height': 1,"
                  "    'ring': {'count': 20}, 'row': {'count': 10, 'step': [0, 1, 0]}}]}",
    .sites = "{'structure': 'tower', 'at': [0, 0, 25]}"};

static uint32_t block_of(const rp_structure *structure, uint32_t leaf) {
    return leaf != RP_NO_PART ? structure->parts[leaf].parent : RP_NO_PART;
}

// The mortar goes, and so does half of the lowest two rings.
static void bring_down_tower(table *self) {
    const rp_structure *structure = rp_ruin_structure(self->world->ruin, 0);
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        const uint32_t *leaves = structure->bonds[bond].leaves;
        if (block_of(structure, leaves[0]) != block_of(structure, leaves[1])) {
            yard_break(self, RP_BREAK_BOND, 0, bond);
        }
    }
    for (uint32_t block = 0; block < structure->part_count; block = structure->parts[block].end) {
        rp_vec3 centre = structure->parts[block].mass.centre;
        if (centre.y < 2 && centre.x > 0) {
            yard_break(self, RP_BREAK_CRUMBLE, 0, block);
        }
    }
}

// What a client has been sent by the end of each tick.
typedef struct {
    uint64_t bytes[MOST_TICKS];
    uint32_t tick_count;
} meter;

static void tick_and_measure(table *self, const guest *player, meter *sent) {
    table_tick(self);
    rp_link_stats stats = stats_of(player);
    assert_in_range(sent->tick_count, 0, MOST_TICKS - 1);
    sent->bytes[sent->tick_count++] =
        stats.bytes_received + HEADER_BYTES * (stats.snapshots + stats.snapshots_lost);
}

// In the second before that tick.
static double kilobits_at(const table *self, const meter *sent, uint32_t tick) {
    return (double)(sent->bytes[tick] - sent->bytes[tick - self->rate]) * 8 / 1000;
}

static void measure_for(table *self, const guest *player, meter *sent, uint32_t seconds) {
    for (uint32_t tick = 0; tick < seconds * self->rate; tick++) {
        tick_and_measure(self, player, sent);
    }
}

static void measure_collapse(rp_impairment link) {
    table *self = yard_open(&tower, link);
    const guest *player = self->guests;
    self->forgets_events = true;
    for (uint32_t index = 1; index < PLAYERS; index++) {
        table_join(self, steady_link(0.1));
    }
    table_settle(self);
    meter sent = {0};
    measure_for(self, player, &sent, 2);
    double resting_rate = kilobits_at(self, &sent, sent.tick_count - 1);
    bring_down_tower(self);
    uint32_t most_awake = 0;
    double highest_rate = 0;
    do {
        tick_and_measure(self, player, &sent);
        most_awake = rp_max_u32(most_awake, rp_rubble_awake_count(self->world));
        highest_rate = fmax(highest_rate, kilobits_at(self, &sent, sent.tick_count - 1));
    } while (!rp_rubble_is_idle(self->world));
    measure_for(self, player, &sent, 3);
    double later_rate = kilobits_at(self, &sent, sent.tick_count - 1);
    printf("%u awake: %.0f, %.0f and %.0f kbit/s\n", most_awake, resting_rate, highest_rate,
           later_rate);
    assert_true(most_awake >= 100);
    assert_true(highest_rate > 3 * resting_rate && highest_rate <= 256);
    assert_near(later_rate, resting_rate, resting_rate / 10);
    assert_has_servers_ruin(self, player);
    table_close(self);
}

TEST(a_collapse_takes_at_most_256_kbit_a_second_and_nothing_from_2_s_after_the_last_sleep) {
    measure_collapse(bad_link(1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joining_10000_broken_bonds_and_500_settled_pieces_takes_under_32_kb),
        cmocka_unit_test(
            a_collapse_takes_at_most_256_kbit_a_second_and_nothing_from_2_s_after_the_last_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
