// Whatever is lost on the way, and whenever a client joins, it ends with the server's ruin.
#include "base/hash.h"
#include "destruction/shatter.h"
#include "ruin_link/yard.h"

enum { WALLS = 3, PANE_SITE = WALLS, CLIENTS = 4, SEEDS = 3 };

static const yard_plan walls_and_panes = {
    .structures =
        "'wall': {'material': 'stone',"
        "  'parts': [{'size': [3, 3, 0.5], 'split': [{'bricks': [3, 4, 1]}, {'cells': 3}]}]},"
        "'pane': {'material': 'steel', 'shatter': {'shards': 24},"
        "  'parts': [{'size': [2, 2, 0.2]}]}",
    .sites = "{'structure': 'wall', 'at': [-8, 0, 15], 'row': {'count': 3, 'step': [8, 0, 0]}},"
             "{'structure': 'pane', 'at': [0, 0, -15], 'row': {'count': 2, 'step': [8, 0, 0]}}"};

static const double catching_up_seconds = 2;

static void break_at_random(table *self, uint32_t *generator) {
    uint32_t site = rp_random_below(generator, WALLS);
    const rp_structure *structure = rp_ruin_structure(self->world->ruin, site);
    if (rp_random_below(generator, 6) == 0) {
        yard_break(self, RP_BREAK_PART, site, rp_random_below(generator, structure->part_count));
    } else {
        yard_break(self, RP_BREAK_BOND, site, rp_random_below(generator, structure->bond_count));
    }
}

static void batter(table *self, uint32_t *generator, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        break_at_random(self, generator);
        break_at_random(self, generator);
        table_tick(self);
    }
}

static void shatter(table *self, uint32_t site, uint32_t chance) {
    const rp_ruin *ruin = self->world->ruin;
    rp_vec3 point = rp_vec3_add(ruin->plan->sites[site].pose.position, (rp_vec3){0.3F, 1.2F, 0});
    yard_break(self, RP_BREAK_SHATTER, site, rp_shatter_at(ruin, site, point, chance).subject);
}

static void assert_all_agree(table *self) {
    yard_wait_for_rest(self);
    table_wait(self, catching_up_seconds);
    for (uint32_t index = 0; index < self->guest_count; index++) {
        assert_has_servers_ruin(self, &self->guests[index]);
    }
}

// One client joins while things are falling, and one when all is over.
static table *demolish(uint32_t seed) {
    table *self = yard_open(&walls_and_panes, bad_link(seed));
    for (uint32_t index = 1; index < CLIENTS; index++) {
        yard_join_late(self, bad_link(10 * seed + index));
    }
    uint32_t generator = seed;
    batter(self, &generator, 60);
    table_join(self, bad_link(100 + seed));
    shatter(self, PANE_SITE, seed);
    batter(self, &generator, 120);
    yard_cut_anchors(self, PANE_SITE);
    yard_wait_for_rest(self);
    yard_join_late(self, bad_link(200 + seed));
    assert_all_agree(self);
    assert_true(self->world->ruin->piece_count >= 10);
    return self;
}

TEST(at_a_tenth_lost_every_client_and_a_late_joiner_end_with_the_servers_ruin) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        table_close(demolish(seed));
    }
}

static uint64_t hash_of_demolition(uint32_t seed) {
    table *self = demolish(seed);
    uint64_t hash = rp_world_hash(self->world);
    table_close(self);
    return hash;
}

TEST(the_same_inputs_give_the_same_hash) {
    uint64_t hash = hash_of_demolition(7);
    assert_int_equal(hash_of_demolition(7), hash);
    assert_int_not_equal(hash_of_demolition(8), hash);
}

TEST(duplicates_and_reordering_change_nothing) {
    rp_impairment link = bad_link(1);
    link.duplication = 0.2;
    link.reordering = 0.2;
    table *self = yard_open(&walls_and_panes, link);
    yard_watch(self->guests);
    uint32_t generator = 1;
    batter(self, &generator, 180);
    assert_all_agree(self);
    table_close(self);
}

static rp_site_info site_of(const guest *player, uint32_t site) {
    rp_site_info info;
    assert_int_equal(rp_client_site(player->client, site, &info), RP_OK);
    return info;
}

// The chance has its top bit set, and so has the seed.
TEST(a_seed_gives_everyone_the_same_shards_and_a_shape_of_their_own) {
    table *self = yard_open(&walls_and_panes, bad_link(1));
    const guest *witness = self->guests;
    uint32_t whole_shape = site_of(witness, PANE_SITE).shape;
    shatter(self, PANE_SITE, 0xfff);
    shatter(self, PANE_SITE + 1, 0x800);
    yard_break(self, RP_BREAK_PART, PANE_SITE, 3);
    yard_wait_for_rest(self);
    const guest *joiner = yard_join_late(self, bad_link(2));
    assert_all_agree(self);
    for (const guest *player = witness; player <= joiner; player++) {
        rp_site_info pane = site_of(player, PANE_SITE);
        assert_in_range(pane.part_count, 1 + RP_MIN_SHARDS, 1 + 24);
        assert_int_not_equal(pane.shape, whole_shape);
        assert_int_not_equal(pane.shape, site_of(player, PANE_SITE + 1).shape);
    }
    assert_int_equal(count_ruin_events(witness, RP_RUIN_CRACKED), 2);
    assert_int_equal(count_events(joiner, RP_EVENT_RUIN), 0);
    table_close(self);
}

// The server remembers 4,096 breaks.
TEST(a_client_that_has_missed_more_breaks_than_are_remembered_catches_up) {
    const yard_plan paving = {
        .structures = "'paving': {'material': 'steel',"
                      "  'parts': [{'size': [60, 1, 60], 'split': [[6, 1, 6], [10, 1, 10]]}]}",
        .sites = "{'structure': 'paving', 'at': [0, 0, 50]}"};
    table *self = yard_open(&paving, bad_link(1));
    yard_watch(self->guests);
    const rp_structure *structure = rp_ruin_structure(self->world->ruin, 0);
    uint32_t count = 0;
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        if (structure->bonds[bond].leaves[1] != RP_NO_PART && bond % 7 != 0) {
            yard_break(self, RP_BREAK_BOND, 0, bond);
            count++;
        }
    }
    assert_true(count > 5000);
    assert_all_agree(self);
    table_close(self);
}

TEST(a_new_match_mends_everything_for_everyone) {
    yard_plan plan = walls_and_panes;
    plan.match = ", 'seconds': 10, 'intermission_seconds': 1";
    table *self = yard_open(&plan, bad_link(1));
    const guest *player = self->guests;
    uint32_t whole_shape = site_of(player, PANE_SITE).shape;
    uint32_t generator = 1;
    shatter(self, PANE_SITE, 1);
    batter(self, &generator, 120);
    table_wait(self, 5);
    assert_int_equal(self->results.count, 1);
    assert_int_equal(count_ruin_events(player, RP_RUIN_MENDED), 1);
    assert_int_equal(site_of(player, PANE_SITE).shape, whole_shape);
    assert_int_equal(rp_client_standing_parts(player->client, 0, NULL, 0), 1);
    assert_int_equal(rp_client_pieces(player->client, NULL, 0), 0);
    shatter(self, PANE_SITE, 2);
    assert_all_agree(self);
    table_close(self);
}

// The second outage spans the end of a match, which mends what the client last saw broken.
TEST(a_client_that_resumes_has_the_servers_ruin) {
    yard_plan plan = walls_and_panes;
    plan.grace_seconds = 120;
    table *self = yard_open(&plan, bad_link(1));
    const guest *player = self->guests;
    uint32_t generator = 1;
    yard_watch(player);
    for (uint32_t round = 1; round <= 2; round++) {
        batter(self, &generator, 30);
        rp_rehearsal_cut(self->rehearsal, player->client, true);
        table_wait(self, 12);
        if (round == 2) {
            assert_true(rp_session_obey(self->session, &(rp_order){.kind = RP_ORDER_END_MATCH}));
            table_wait(self, 6);
        }
        shatter(self, PANE_SITE, round);
        batter(self, &generator, 60);
        rp_rehearsal_cut(self->rehearsal, player->client, false);
        table_wait(self, 3);
        assert_int_equal(count_events(player, RP_EVENT_RESUMED), round);
        assert_all_agree(self);
    }
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_a_tenth_lost_every_client_and_a_late_joiner_end_with_the_servers_ruin),
        cmocka_unit_test(the_same_inputs_give_the_same_hash),
        cmocka_unit_test(duplicates_and_reordering_change_nothing),
        cmocka_unit_test(a_seed_gives_everyone_the_same_shards_and_a_shape_of_their_own),
        cmocka_unit_test(a_client_that_has_missed_more_breaks_than_are_remembered_catches_up),
        cmocka_unit_test(a_new_match_mends_everything_for_everyone),
        cmocka_unit_test(a_client_that_resumes_has_the_servers_ruin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
