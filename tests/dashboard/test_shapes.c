// The level and its ruin, seen from above.
#include "dashboard/wording.h"

static const char stone[] = "{`strength`: 100000}";
static const char pillar[] =
    "{`material`: `stone`, `colour`: `#102030`, `parts`: [{`size`: [2, 1, 1]},"
    " {`size`: [2, 1, 1], `at`: [0, 1, 0]}, {`size`: [2, 1, 1], `at`: [0, 2, 0]}]}";

static const char *level_wording(test_field *field) {
    return wording_of(field, rp_json_level(field->game, field->world->surroundings.level));
}

static uint64_t revision_of(test_field *field) {
    rp_sketch sketch = rp_world_sketch(field->world, &field->arena);
    return rp_wrecks_revision(&sketch);
}

TEST_ON_FIELD(a_box_is_its_lid_and_the_lines_of_its_walls) {
    field_add(field, "levels/yard.json",
              "{`spawns`: [{}], `shapes`: [{`kind`: `box`, `at`: [10, 0, 20], `size`: [2, 3, 4],"
              " `colour`: `#abcdef`}]}");
    field_start(field, TICK_RATE);
    cJSON *level = rp_json_level(field->game, field->world->surroundings.level);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(level, "shapes")), 2 + 4 * 2);
    const char *text = wording_of(field, level);
    assert_contains(text, "{`outline`:[9,18,11,18],`top`:3,`colour`:`#abcdef`}");
    assert_contains(text, "{`outline`:[11,18,11,22],`top`:3,`colour`:`#abcdef`}");
    assert_contains(text, "`omitted_shapes`:0");
}

TEST_ON_FIELD(the_endless_floor_has_no_shapes) {
    field_start(field, TICK_RATE);
    assert_string_equal(level_wording(field),
                        "{`name`:null,`shapes`:[],`sites`:[],`omitted_shapes`:0}");
}

TEST_ON_FIELD(a_site_is_placed_and_turned) {
    quarry_start(field, stone, pillar, "{`structure`: `thing`, `at`: [10, 0, 20], `yaw`: 90}");
    assert_contains(level_wording(field),
                    "`sites`:[{`site`:0,`shapes`:[{`outline`:[9.5,19,10.5,19,10.5,21,9.5,21],"
                    "`top`:1,`colour`:`#102030`},");
}

TEST_ON_FIELD(a_wreck_has_what_stands_and_what_has_fallen) {
    quarry_start(field, stone, pillar,
                 "{`structure`: `thing`, `row`: {`count`: 2, `step`: [9, 0, 0]}}");
    assert_int_equal(rp_world_sketch(field->world, &field->arena).wreck_count, 0);
    rp_ruin_break(field->world->ruin, (rp_break){RP_BREAK_PART, .site = 1, .subject = 1});
    rp_ruin_sort_out(field->world->ruin);
    field_run(field, 10);
    uint64_t while_falling = revision_of(field);
    field_run(field, 5 * TICK_RATE);
    uint64_t at_rest = revision_of(field);
    assert_int_not_equal(at_rest, while_falling);
    field_run(field, 10);
    assert_int_equal(revision_of(field), at_rest);

    // The top brick of three has dropped onto the lowest.
    rp_sketch sketch = rp_world_sketch(field->world, &field->arena);
    const char *text = wording_of(field, rp_json_wrecks(&sketch));
    assert_contains(text, "[{`site`:1,`shapes`:[{`outline`:[8,-0.5,10,-0.5,10,0.5,8,0.5],`top`:1,"
                          "`colour`:`#102030`},{");
    assert_contains(text, "`top`:2,`colour`:`#102030`,`is_loose`:true}]}]");
}

TEST_ON_FIELD(looking_changes_nothing_and_a_sketch_outlasts_the_shards_in_it) {
    rp_ruin *ruin = quarry_start(field, stone,
                                 "{`material`: `stone`, `shatter`: {`shards`: 12},"
                                 " `parts`: [{`size`: [2, 2, 0.1]}]}",
                                 NULL);
    rp_actor *actor = field_spawn(field, 5, 5);
    quarry_hit(field, (rp_vec3){0, 1, 0}, 100000);
    field_run(field, 5);
    assert_true(ruin->wrecks[0]->is_shattered);
    uint64_t hash = rp_world_hash(field->world);
    rp_sketch sketch = rp_world_sketch(field->world, &field->arena);
    const char *wording = wording_of(field, rp_json_wrecks(&sketch));
    assert_contains(wording, "outline");
    portrait_part(field, actor, "tags");
    assert_int_equal(rp_world_hash(field->world), hash);

    rp_world_destroy(field->world);
    field->world = NULL;
    assert_string_equal(wording_of(field, rp_json_wrecks(&sketch)), wording);
}

TEST_ON_FIELD(wrecks_beyond_the_limit_are_counted) {
    enum { BRICKS = 1000, SITES = RP_MAX_SKETCHED_PARTS / (BRICKS - 1) + 2 };
    rp_ruin *ruin = quarry_start(
        field, stone,
        "{`material`: `stone`, `parts`: [{`size`: [5, 5, 5], `split`: [{`bricks`: [10, 10, "
        "10]}]}]}",
        rp_arena_format(&field->arena,
                        "{`structure`: `thing`, `row`: {`count`: %d, `step`: [9, 0, 0]}}", SITES));
    for (uint32_t site = 0; site < SITES; site++) {
        rp_ruin_break(ruin, (rp_break){RP_BREAK_PART, site, .subject = 0});
    }
    uint32_t solid_count = rp_ruin_structure(ruin, 0)->part_count - 1;
    rp_sketch sketch = rp_world_sketch(field->world, &field->arena);
    assert_int_equal(sketch.wreck_count, RP_MAX_SKETCHED_PARTS / solid_count);
    assert_int_equal(sketch.omitted_wreck_count, SITES - sketch.wreck_count);
    assert_true(sketch.omitted_wreck_count > 0);
}

TEST_ON_FIELD(a_level_beyond_the_limit_keeps_its_largest_triangles) {
    field_add(field, "levels/yard.json",
              "{`spawns`: [{}], `shapes`: [{`kind`: `box`, `size`: [1, 1, 1], `row`: {`count`: 50, "
              "`step`: [2, 0, 0]}, `ring`: {`count`: 40}},"
              " {`kind`: `floor`, `size`: [900, 900]}]}");
    field_start(field, TICK_RATE);
    const char *text = level_wording(field);
    assert_contains(text, "`shapes`:[{`outline`:[-450,");
    assert_contains(text, rp_arena_format(&field->arena, "`omitted_shapes`:%d}",
                                          2000 * 10 + 2 - RP_MAX_LEVEL_SHAPES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_box_is_its_lid_and_the_lines_of_its_walls),
        FIELD_TEST(the_endless_floor_has_no_shapes),
        FIELD_TEST(a_site_is_placed_and_turned),
        FIELD_TEST(a_wreck_has_what_stands_and_what_has_fallen),
        FIELD_TEST(looking_changes_nothing_and_a_sketch_outlasts_the_shards_in_it),
        FIELD_TEST(wrecks_beyond_the_limit_are_counted),
        FIELD_TEST(a_level_beyond_the_limit_keeps_its_largest_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
