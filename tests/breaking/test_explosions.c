// Parts that explode, and set one another off.
#include "breaking/quarry.h"

static const char barrel[] =
    "{`material`: `stone`, `anchored`: false, `parts`: [{`size`: [1, 1, 1]}]}";

static rp_ruin *start_barrels(test_field *field, float fuse, const char *sites) {
    return quarry_start(field,
                        rp_arena_format(&field->arena,
                                        "{`strength`: 10, `explosion`: {`fuse`: %g, `strike`:"
                                        " {`area`: {`radius`: 2}, `damage`: 10}}}",
                                        fuse),
                        barrel, sites);
}

static uint32_t exploded_count(const rp_ruin *ruin) {
    uint32_t count = 0;
    for (uint32_t site = 0; site < ruin->plan->site_count; site++) {
        count += broken_count(ruin, site);
    }
    return count;
}

TEST_ON_FIELD(a_row_goes_off_a_fuse_apart_and_stops_at_a_gap) {
    rp_ruin *ruin = start_barrels(field, 0.5F,
                                  "{`structure`: `thing`, `row`: {`count`: 4, `step`: [2, 0, 0]}},"
                                  "{`structure`: `thing`, `at`: [8.6, 0, 0]}");
    quarry_hit(field, (rp_vec3){0, 0.5F, 0}, 10);
    field_run(field, 1);
    for (uint32_t count = 0; count < 4; count++) {
        field_run(field, TICK_RATE / 2 - 1);
        assert_int_equal(exploded_count(ruin), count);
        field_run(field, 1);
        assert_int_equal(exploded_count(ruin), count + 1);
    }
    assert_int_equal(quarry_finish(field), 1);
    assert_int_equal(standing_leaves(ruin, 4), 1);
}

TEST_ON_FIELD(more_damage_neither_hastens_a_fuse_nor_lights_another) {
    rp_ruin *ruin = start_barrels(field, 1, NULL);
    for (uint32_t tick = 0; tick < TICK_RATE; tick++) {
        quarry_hit(field, (rp_vec3){0, 0.5F, 0}, 1000);
        field_run(field, 1);
    }
    assert_int_equal(exploded_count(ruin), 0);
    assert_int_equal(quarry_finish(field), 1);
    assert_int_equal(exploded_count(ruin), 1);
}

TEST_ON_FIELD(only_so_many_explode_in_a_tick_and_none_is_lost) {
    enum { COUNT = 5 * RP_MAX_EXPLOSIONS };
    rp_ruin *ruin = start_barrels(
        field, 0,
        rp_arena_format(&field->arena,
                        "{`structure`: `thing`, `row`: {`count`: %d, `step`: [3, 0, 0]}}", COUNT));
    quarry_blast(field, (rp_vec3){0, 1, 0}, 100, 10);
    for (uint32_t count = 0; count <= COUNT; count += RP_MAX_EXPLOSIONS) {
        field_run(field, 1);
        assert_int_equal(exploded_count(ruin), count);
    }
}

TEST_ON_FIELD(a_new_match_puts_fuses_out) {
    rp_ruin *ruin = start_barrels(field, 0.5F, NULL);
    quarry_hit(field, (rp_vec3){0, 0.5F, 0}, 10);
    field_run(field, 2);
    rp_world_begin_match(field->world);
    field_run(field, TICK_RATE);
    assert_int_equal(exploded_count(ruin), 0);
}

TEST_ON_FIELD(mistakes_in_a_material_are_named_with_their_place) {
    static const char *const cases[][2] = {
        {"{`density`: 0}", "stone.json:1:13"},
        {"{`strenght`: 5}", "did you mean `strength`"},
        {"{`bonds`: 5}", "stone.json:1:11"},
        {"{`resistance`: {`all`: 1.5}}", "stone.json:1:24"},
        {"{`resistance`: {`elements`: {`Fire`: 1}}}", "unknown tag `Fire`"},
        {"{`resistance`: {`weapons`: {`axe`: 1}}}", "unknown weapon `axe`"},
        {"{`cues`: {`hit`: `Cue.Hot`}}", "did you mean `Cue.Hit`"},
        {"{`explosion`: {}}", "`strike`"},
        {"{`explosion`: {`strike`: 5}}", "stone.json:1:26"},
        {"{`explosion`: {`strike`: {`hitscan`: {`range`: 1}}}}", "must be an `area`"},
        {"{`explosion`: {`strike`: {`area`: {`radius`: 1}, `from`: `feet`}}}",
         "`from` has no meaning here"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        field_add(field, "materials/stone.json", cases[index][0]);
        field_assert_error(field, cases[index][1]);
        field_clear(field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_row_goes_off_a_fuse_apart_and_stops_at_a_gap),
        FIELD_TEST(more_damage_neither_hastens_a_fuse_nor_lights_another),
        FIELD_TEST(only_so_many_explode_in_a_tick_and_none_is_lost),
        FIELD_TEST(a_new_match_puts_fuses_out),
        FIELD_TEST(mistakes_in_a_material_are_named_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
