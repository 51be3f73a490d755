// Work and memory, by counts instead of the clock.
#include "breaking/quarry.h"
#include "sim/breaking/works.h"

static const char stone[] = "{`strength`: 10, `debris_size`: 0}";

// 2,201 parts, of which 2,000 are leaves.
static const char building[] = "{`material`: `stone`, `parts`: [{`size`: [10, 10, 2],"
                               " `split`: [[10, 10, 2], [1, 5, 2]]}]}";

static rp_ruin *start_town(test_field *field, uint32_t count) {
    return quarry_start(
        field, stone, building,
        rp_arena_format(&field->arena,
                        "{`structure`: `thing`, `row`: {`count`: %u, `step`: [0, 0, 3]}}", count));
}

TEST_ON_FIELD(a_large_blast_is_spread_over_ticks_and_reaches_everything) {
    rp_ruin *ruin = start_town(field, 1);
    quarry_blast(field, (rp_vec3){0, 5, 0}, 20, 1e6F);
    uint32_t ticks = 0;
    for (uint32_t before = 0; before < 2201; ticks++) {
        field_run(field, 1);
        assert_in_range(broken_count(ruin, 0) - before, 1, RP_MAX_DAMAGED_PARTS);
        before = broken_count(ruin, 0);
    }
    assert_true(ticks <= 2 * 2201 / RP_MAX_DAMAGED_PARTS);
}

static uint32_t searched_parts(const rp_ruin *ruin) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < ruin->touched.count; index++) {
        const rp_wreck *wreck = ruin->touched.items[index];
        for (uint32_t part = 0; part < wreck->structure->part_count; part++) {
            count += wreck->parts[part].mark != 0;
        }
    }
    return count;
}

typedef struct {
    uint32_t searched_parts;
    uint32_t ticks;
    uint32_t touched_sites;
} effort;

static effort effort_of_one_bond(test_field *field, uint32_t buildings) {
    rp_ruin *ruin = start_town(field, buildings);
    uint32_t middle = rp_ruin_structure(ruin, 0)->bond_count / 2;
    rp_breaking_break(field->world, (rp_break){RP_BREAK_BOND, buildings / 2, middle},
                      (rp_culprit){0});
    uint32_t ticks = quarry_finish(field);
    effort spent = {searched_parts(ruin), ticks, ruin->touched.count};
    field_clear(field);
    return spent;
}

TEST_ON_FIELD(one_bond_takes_the_same_work_in_a_level_ten_times_as_large) {
    effort small = effort_of_one_bond(field, 5);
    effort large = effort_of_one_bond(field, 50);
    assert_memory_equal(&small, &large, sizeof small);
    assert_in_range(small.searched_parts, 1, 50);
    assert_int_equal(small.touched_sites, 1);
}

static size_t room_left(const rp_world *world) {
    return world->ruin->pool.arena.room_bytes + world->breaking->pool.arena.room_bytes;
}

TEST_ON_FIELD(a_part_takes_nothing_at_rest_and_at_most_64_bytes_once_its_site_is_damaged) {
    rp_ruin *ruin = start_town(field, 50);
    size_t room = room_left(field->world);
    field_run(field, TICK_RATE);
    assert_int_equal(room_left(field->world), room);
    for (uint32_t site = 0; site < 50; site++) {
        quarry_blast(field, (rp_vec3){4.5F, 9.5F, 3 * (float)site + 0.5F}, 0.75F, 70);
    }
    quarry_finish(field);
    for (uint32_t site = 0; site < 50; site++) {
        assert_true(broken_count(ruin, site) > 0);
        assert_non_null(field->world->breaking->records[site]->culprits);
    }
    assert_in_range((room - room_left(field->world)) / ruin->plan->part_count, 1, 64);
}

TEST_ON_FIELD(a_row_of_panes_shatters_one_in_a_tick_and_takes_nothing_from_the_heap) {
    rp_ruin *ruin = quarry_start(
        field, "{`strength`: 1}",
        "{`material`: `stone`, `shatter`: {`shards`: 64}, `parts`: [{`size`: [2, 2, 0.1]}]}",
        "{`structure`: `thing`, `row`: {`count`: 100, `step`: [0, 0, 1]}}");
    const rp_arena_chunk *reserved = ruin->pool.arena.chunks;
    for (uint32_t site = 0; site < 100; site++) {
        quarry_hit(field, (rp_vec3){0, 1, (float)site}, 0.75F);
    }
    for (uint32_t site = 0; site < 100; site++) {
        assert_null(ruin->wrecks[site]);
        field_run(field, 1);
        assert_true(ruin->wrecks[site]->is_shattered);
    }
    assert_ptr_equal(ruin->pool.arena.chunks, reserved);
}

TEST_ON_FIELD(damage_beyond_what_may_wait_is_refused_as_one_fault) {
    rp_ruin *ruin = quarry_start(
        field, rp_arena_format(&field->arena, "{`strength`: %d}", RP_MAX_WAITING_JOBS + 2),
        "{`material`: `stone`, `parts`: [{`size`: [1, 1, 1]}]}", NULL);
    field->world->observer.notice = NULL;
    for (uint32_t hit = 0; hit < RP_MAX_WAITING_JOBS + 9; hit++) {
        quarry_hit(field, (rp_vec3){0, 0.5F, 0}, 1);
    }
    assert_int_equal(quarry_finish(field), RP_MAX_WAITING_JOBS / RP_MAX_DAMAGED_PARTS);
    assert_int_equal(field->world->stage.fault_count, 1);
    assert_int_equal(broken_count(ruin, 0), 0);
    quarry_hit(field, (rp_vec3){0, 0.5F, 0}, 2);
    quarry_finish(field);
    assert_int_equal(broken_count(ruin, 0), 1);
}

static uint64_t hash_of_shelling(test_field *field, float amount) {
    start_town(field, 1);
    for (uint32_t shell = 0; shell < 10; shell++) {
        quarry_blast(field, (rp_vec3){(float)shell - 4.5F, 1, 0}, 1.2F, amount);
        field_run(field, 2);
    }
    uint64_t hash = rp_world_hash(field->world);
    field_clear(field);
    return hash;
}

TEST_ON_FIELD(the_hash_repeats_and_tells_wear_apart) {
    assert_int_equal(hash_of_shelling(field, 12), hash_of_shelling(field, 12));
    assert_int_not_equal(hash_of_shelling(field, 0.01F), hash_of_shelling(field, 0.02F));
}

TEST_ON_FIELD(rubble_is_looked_for_only_in_the_sites_that_have_some_near) {
    rp_ruin *ruin =
        quarry_start(field, stone, "{`material`: `stone`, `parts`: [{`size`: [1, 1, 1]}]}",
                     "{`structure`: `thing`, `row`: {`count`: 100, `step`: [0, 0, 3]}}");
    for (uint32_t site = 0; site < 100; site++) {
        rp_breaking_break(field->world, (rp_break){RP_BREAK_BOND, site, 0}, (rp_culprit){0});
    }
    quarry_finish(field);
    rp_piece_move(ruin, rp_ruin_piece_of(ruin, 70, 0), ruin->plan->sites[72].pose);
    rp_probe probe = rp_probe_of_sweep((rp_vec3){0, 0.5F, 3 * 72}, (rp_vec3){0}, 0.1F);
    uint32_t sum_of_sites = 0;
    const rp_wreck *wreck;
    for (uint32_t cursor = 0; rp_rubble_tree_next(ruin, &probe, &cursor, &wreck);) {
        sum_of_sites += wreck->site;
    }
    assert_int_equal(sum_of_sites, 70 + 72);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_large_blast_is_spread_over_ticks_and_reaches_everything),
        FIELD_TEST(one_bond_takes_the_same_work_in_a_level_ten_times_as_large),
        FIELD_TEST(a_part_takes_nothing_at_rest_and_at_most_64_bytes_once_its_site_is_damaged),
        FIELD_TEST(a_row_of_panes_shatters_one_in_a_tick_and_takes_nothing_from_the_heap),
        FIELD_TEST(damage_beyond_what_may_wait_is_refused_as_one_fault),
        FIELD_TEST(the_hash_repeats_and_tells_wear_apart),
        FIELD_TEST(rubble_is_looked_for_only_in_the_sites_that_have_some_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
