// What hits and blasts do to parts, against the rules of docs/destruction.md.
#include "breaking/quarry.h"

static const char stone[] = "{`strength`: 100, `bonds`: {`strength`: 1e6, `tension`: 1e3}}";

// It endures 200, each of its 8 children 100, and each of their 8 children 50.
static const char cube[] =
    "{`material`: `stone`, `parts`: [{`size`: [2, 2, 2], `split`: [[2, 2, 2], [2, 2, 2]]}]}";

static const rp_vec3 top_corner = {0.75F, 1.75F, 0.75F};
static const rp_vec3 other_corner = {-0.75F, 1.75F, -0.75F};

static uint32_t broken_after(test_field *field, rp_vec3 place, float amount) {
    quarry_hit(field, place, amount);
    field_run(field, 1);
    return broken_count(field->world->ruin, 0);
}

TEST_ON_FIELD(a_part_endures_its_strength_times_the_cube_root_of_its_volume) {
    quarry_start(field, stone, cube, NULL);
    assert_int_equal(broken_after(field, top_corner, 199), 0);
    assert_int_equal(broken_after(field, top_corner, 1), 1);
    assert_int_equal(broken_after(field, top_corner, 99), 1);
    assert_int_equal(broken_after(field, top_corner, 1), 2);
    assert_int_equal(broken_after(field, top_corner, 49), 2);
    assert_true(quarry_is_solid_at(field, top_corner));
    assert_int_equal(broken_after(field, top_corner, 1), 3);
    assert_false(quarry_is_solid_at(field, top_corner));
}

TEST_ON_FIELD(many_small_blows_add_up_despite_rounding) {
    quarry_start(field, stone, cube, NULL);
    for (uint32_t blow = 1; blow <= 30; blow++) {
        assert_int_equal(broken_after(field, top_corner, 200.0F / 30), blow == 30);
    }
}

TEST_ON_FIELD(what_is_left_of_a_blow_goes_to_the_child_where_it_lands) {
    rp_ruin *ruin = quarry_start(field, stone, cube, NULL);
    assert_int_equal(broken_after(field, top_corner, 349), 2);
    assert_int_equal(broken_after(field, other_corner, 150), 4);
    assert_true(quarry_is_solid_at(field, top_corner));
    assert_false(quarry_is_solid_at(field, other_corner));
    assert_int_equal(broken_after(field, top_corner, 1e6F), 5);
    assert_int_equal(standing_leaves(ruin, 0), 62);
}

TEST_ON_FIELD(blows_on_a_part_that_breaks_in_the_same_tick_are_not_lost) {
    rp_ruin *ruin = quarry_start(field, stone, cube, NULL);
    quarry_hit(field, top_corner, 200);
    quarry_hit(field, top_corner, 150);
    quarry_hit(field, other_corner, 150);
    field_run(field, 1);
    assert_int_equal(standing_leaves(ruin, 0), 62);
    assert_false(quarry_is_solid_at(field, top_corner) || quarry_is_solid_at(field, other_corner));
}

TEST_ON_FIELD(damage_finds_its_place_in_a_site_that_is_turned_and_moved) {
    quarry_start(field, stone, cube, "{`structure`: `thing`, `at`: [10, 0, 5], `yaw`: 90}");
    rp_vec3 place = {10.75F, 1.75F, 4.25F};
    assert_int_equal(broken_after(field, place, 350), 3);
    assert_false(quarry_is_solid_at(field, place));
}

static void hit_with(test_field *field, const char *element, float amount) {
    rp_solid_part solid = quarry_solid_at(field, top_corner);
    uint16_t tag = (uint16_t)rp_names_find(&field->game->rules.tag_names, element);
    rp_breaking_hit(field->world, &solid, top_corner, (rp_vec3){0, 0, 1},
                    &(rp_battering){.amount = amount, .element = tag});
    field_run(field, 1);
}

TEST_ON_FIELD(the_nearest_element_decides_how_much_is_turned_away) {
    static const struct {
        const char *element;
        float needed;
    } cases[] = {{"Cold", 400}, {"Heat", 100}, {"Heat.Steam", 100}, {"Heat.Spark", 2000}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        field_add(field, "tags/elements.json", "[`Cold`, `Heat.Steam`, `Heat.Spark`]");
        rp_ruin *ruin = quarry_start(
            field, "{`resistance`: {`all`: 0.5, `elements`: {`Heat.Spark`: 0.9, `Heat`: -1}}}",
            cube, NULL);
        hit_with(field, cases[index].element, cases[index].needed * 0.99F);
        assert_int_equal(broken_count(ruin, 0), 0);
        hit_with(field, cases[index].element, cases[index].needed * 0.02F);
        assert_int_equal(broken_count(ruin, 0), 1);
        field_clear(field);
    }
}

static const char row_of_cubes[] = "{`structure`: `thing`, `at`: [1.5, 0, 0],"
                                   " `row`: {`count`: 10, `step`: [2, 0, 0]}}";

// Their near faces are 1, 3, 5 and 7 m off, where 250 has fallen to 225, 175, 125 and 75.
TEST_ON_FIELD(a_blast_weakens_with_the_distance_to_each_part) {
    rp_ruin *ruin = quarry_start(
        field, stone, "{`material`: `stone`, `parts`: [{`size`: [1, 1, 1]}]}", row_of_cubes);
    rp_breaking_blast(field->world, &(rp_blast){{0, 0.5F, 0}, 10, {0, 10, 0}, .cover = 0},
                      &(rp_battering){.amount = 250, .element = RP_NONE});
    field_run(field, 1);
    for (uint32_t site = 0; site < 10; site++) {
        assert_int_equal(standing_leaves(ruin, site), site >= 3);
    }
}

TEST_ON_FIELD(a_blast_goes_on_to_every_child_in_its_radius) {
    rp_ruin *ruin = quarry_start(field, stone, cube, NULL);
    quarry_blast(field, (rp_vec3){0, 2, 0}, 0.4F, 349);
    field_run(field, 1);
    assert_int_equal(broken_count(ruin, 0), 1 + 4);
    quarry_blast(field, (rp_vec3){0, 2, 0}, 0.4F, 2);
    field_run(field, 1);
    assert_int_equal(standing_leaves(ruin, 0), 60);
}

// A bond of 4 square metres bears twice the strength of one of 1.
TEST_ON_FIELD(a_blast_breaks_the_bonds_that_are_too_weak_for_it) {
    rp_ruin *ruin = quarry_start(field, "{`strength`: 1e6, `bonds`: {`strength`: 30}}",
                                 "{`material`: `stone`, `parts`: [{`size`: [2, 2, 2],"
                                 " `row`: {`count`: 2, `step`: [0, 2, 0]}}]}",
                                 NULL);
    for (uint32_t blast = 0; blast < 3; blast++) {
        quarry_blast(field, (rp_vec3){1, 2, 0}, 1.5F, 59);
    }
    field_run(field, 1);
    assert_int_equal(standing_leaves(ruin, 0), 2);
    quarry_blast(field, (rp_vec3){1, 2, 0}, 1.5F, 61);
    field_run(field, 1);
    assert_int_equal(standing_leaves(ruin, 0), 1);
    assert_int_equal(ruin->piece_count, 1);
}

TEST_ON_FIELD(a_new_match_forgets_wear_and_waiting_damage) {
    rp_ruin *ruin = quarry_start(field, stone, cube, NULL);
    assert_int_equal(broken_after(field, top_corner, 199), 0);
    quarry_hit(field, top_corner, 1000);
    rp_world_begin_match(field->world);
    assert_true(rp_breaking_is_idle(field->world));
    assert_int_equal(broken_after(field, top_corner, 199), 0);
    assert_int_equal(standing_leaves(ruin, 0), 64);
}

static const char pane[] = "{`material`: `stone`, `anchors`: [`-x`, `+x`, `-y`, `+y`],"
                           " `shatter`: {`shards`: 64}, `parts`: [{`size`: [4, 2.5, 0.1]}]}";
static const char glass[] = "{`strength`: 10, `bonds`: {`tension`: 1e3}}";

TEST_ON_FIELD(a_pane_shatters_around_the_hit_that_spends_it) {
    rp_ruin *ruin =
        quarry_start(field, glass, pane, "{`structure`: `thing`, `at`: [3, 0, 0], `yaw`: 90}");
    rp_vec3 place = {3, 1.5F, 1};
    assert_int_equal(broken_after(field, (rp_vec3){3, 1, -1}, 9), 0);
    quarry_hit(field, place, 20);
    field_run(field, 1);
    const rp_wreck *wreck = ruin->wrecks[0];
    assert_true(wreck->is_shattered);
    assert_true(rp_level_trace(&ruin->level, (rp_vec3){2, 1.5F, 1}, (rp_vec3){4, 1.5F, 1}, 0) == 1);
    assert_null(quarry_solid_at(field, (rp_vec3){3, 1, -1}).piece);
    // The crater's radius is a quarter of a metre times the root of 2.
    uint32_t shards = wreck->structure->part_count - 1;
    assert_in_range(standing_leaves(ruin, 0), shards / 2, shards - 3);
}

TEST_ON_FIELD(a_blast_shatters_a_pane_even_if_that_only_rests_there) {
    rp_ruin *ruin = quarry_start(field, glass,
                                 "{`material`: `stone`, `anchored`: false, `shatter`: {},"
                                 " `parts`: [{`size`: [4, 2.5, 0.1]}]}",
                                 NULL);
    rp_breaking_blast(field->world, &(rp_blast){{1, 1, 0.2F}, 0.6F, {.share = 1}, .cover = 1},
                      &(rp_battering){.amount = 11, .impulse = 1, .element = RP_NONE});
    field_run(field, 1);
    assert_true(ruin->wrecks[0]->is_shattered);
    assert_int_equal(standing_leaves(ruin, 0), 0);
    assert_true(ruin->piece_count > 0);
}

TEST_ON_FIELD(a_prop_falls_with_its_ground_but_not_with_its_neighbour) {
    field_add(field, "structures/crate.json",
              "{`material`: `stone`, `anchored`: false, `parts`: [{`size`: [0.4, 0.4, 0.4]}]}");
    rp_ruin *ruin = quarry_start(field, stone, cube,
                                 "{`structure`: `thing`},"
                                 "{`structure`: `crate`, `at`: [0.75, 2, 0.75]},"
                                 "{`structure`: `crate`, `at`: [0.75, 2.4, 0.75]},"
                                 "{`structure`: `crate`, `at`: [-0.75, 2, -0.75]},"
                                 "{`structure`: `crate`, `at`: [1.2, 0, 0.75]}");
    quarry_hit(field, top_corner, 350);
    quarry_hit(field, (rp_vec3){0.75F, 0.25F, 0.75F}, 150);
    field_run(field, 3);
    for (uint32_t site = 1; site <= 4; site++) {
        assert_int_equal(standing_leaves(ruin, site), site > 2);
    }
}

// Each cube of 0.5 m endures 50. Their faces are 0.25, 0.75, 1.25 and 1.75 m off, where a fifth
// less than all, 4/13, 4/29 and 4/53 of 200 go into breaking them.
TEST_ON_FIELD(a_blast_pulverises_what_is_near_and_tears_out_what_is_further) {
    for (int has_chunks = 0; has_chunks < 2; has_chunks++) {
        rp_ruin *ruin = quarry_start(field, has_chunks ? "{}" : "{`chunk_size`: 0.4}",
                                     "{`material`: `stone`, `parts`: [{`size`: [0.5, 0.5, 0.5],"
                                     " `row`: {`count`: 6, `step`: [0.5, 0, 0]}}]}",
                                     "{`structure`: `thing`, `at`: [0.5, 0, 0]}");
        rp_breaking_blast(field->world, &(rp_blast){{0, 0.25F, 0}, 1.9F, {.share = 1}, .cover = 1},
                          &(rp_battering){.amount = 200, .impulse = 2000, .element = RP_NONE});
        field_run(field, 1);
        assert_int_equal(broken_count(ruin, 0), has_chunks ? 2 : 4);
        assert_int_equal(ruin->piece_count, has_chunks ? 2 : 0);
        assert_int_equal(standing_leaves(ruin, 0), 2);
        assert_true(!has_chunks || rp_ruin_piece_of(ruin, 0, 2)->velocity.y > 0);
        field_clear(field);
    }
}

TEST_ON_FIELD(an_anchor_on_another_structure_holds_until_the_last_of_that_is_gone) {
    field_add(field, "structures/lid.json",
              "{`material`: `stone`, `parts`: [{`size`: [1.5, 0.2, 0.5]}]}");
    rp_ruin *ruin = quarry_start(field, stone, cube,
                                 "{`structure`: `thing`},"
                                 "{`structure`: `lid`, `at`: [0, 2, 0.5]},"
                                 "{`structure`: `lid`, `at`: [0, 2, 1]},"
                                 "{`structure`: `lid`, `at`: [0, 0, 1.25]}");
    const rp_vec3 tops[] = {{0.5F, 1.5F, 0.5F}, {-0.5F, 1.5F, 0.5F}};
    for (uint32_t gone = 1; gone <= 2; gone++) {
        quarry_hit(field, tops[gone - 1], gone == 1 ? 200 : 0);
        quarry_finish(field);
        rp_breaking_break(
            field->world,
            (rp_break){RP_BREAK_CRUMBLE, 0, quarry_solid_at(field, tops[gone - 1]).part},
            (rp_culprit){0});
        field_run(field, 2);
        assert_int_equal(standing_leaves(ruin, 1), gone == 1);
        assert_int_equal(standing_leaves(ruin, 2), gone == 1);
    }
    rp_breaking_break(field->world, (rp_break){RP_BREAK_CRUMBLE, 0, 0}, (rp_culprit){0});
    field_run(field, 2);
    assert_int_equal(standing_leaves(ruin, 3), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_part_endures_its_strength_times_the_cube_root_of_its_volume),
        FIELD_TEST(many_small_blows_add_up_despite_rounding),
        FIELD_TEST(what_is_left_of_a_blow_goes_to_the_child_where_it_lands),
        FIELD_TEST(blows_on_a_part_that_breaks_in_the_same_tick_are_not_lost),
        FIELD_TEST(damage_finds_its_place_in_a_site_that_is_turned_and_moved),
        FIELD_TEST(the_nearest_element_decides_how_much_is_turned_away),
        FIELD_TEST(a_blast_weakens_with_the_distance_to_each_part),
        FIELD_TEST(a_blast_goes_on_to_every_child_in_its_radius),
        FIELD_TEST(a_blast_breaks_the_bonds_that_are_too_weak_for_it),
        FIELD_TEST(a_new_match_forgets_wear_and_waiting_damage),
        FIELD_TEST(a_pane_shatters_around_the_hit_that_spends_it),
        FIELD_TEST(a_blast_shatters_a_pane_even_if_that_only_rests_there),
        FIELD_TEST(a_prop_falls_with_its_ground_but_not_with_its_neighbour),
        FIELD_TEST(a_blast_pulverises_what_is_near_and_tears_out_what_is_further),
        FIELD_TEST(an_anchor_on_another_structure_holds_until_the_last_of_that_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
