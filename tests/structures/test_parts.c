// Structures that are written as solids, against the geometry that their files describe.
#include "structures/survey.h"
#include "structures/yard.h"

static survey survey_parts(yard *self, const char *parts) {
    return survey_of(
        yard_build(self, rp_arena_format(&self->space->arena, "`parts`: [%s]", parts)));
}

static double polygon_area(double radius, int sides) {
    return sides * radius * radius * sin(2 * M_PI / sides) / 2;
}

TEST(every_solid_has_its_volume_however_it_is_split) {
    const struct {
        const char *keys;
        double volume;
        double footprint;
    } solids[] = {
        {"`size`: [3, 2, 0.5]", 3, 1.5},
        {"`kind`: `ramp`, `size`: [3, 2, 4]", 12, 12},
        {"`kind`: `pillar`, `radius`: 1, `height`: 3", 3 * polygon_area(1, 16),
         polygon_area(1, 16)},
        {"`kind`: `pillar`, `radius`: 2, `top_radius`: 0, `height`: 3, `sides`: 5",
         polygon_area(2, 5), polygon_area(2, 5)},
        {"`kind`: `arc`, `radius`: 3, `thickness`: 1, `height`: 2, `ring`: {`count`: 6}",
         2 * (polygon_area(3, 6) - polygon_area(2, 6)), polygon_area(3, 6) - polygon_area(2, 6)},
        {"`kind`: `hull`, `points`: [[0, 0, 0], [3, 0, 0], [0, 2, 0], [0, 0, 4], [0.1, 0.1, 0.1]]",
         4, 6},
    };
    const char *const splits[] = {"", "[3, 2, 2]", "{`bricks`: [3, 4, 1]}", "{`cells`: 20}",
                                  "[2, 1, 1], {`cells`: 3}, {`cells`: 2, `seed`: 5}"};
    yard *self = *state;
    for (size_t solid = 0; solid < RP_COUNT_OF(solids); solid++) {
        for (size_t split = 0; split < RP_COUNT_OF(splits); split++) {
            survey found =
                survey_parts(self, rp_arena_format(&self->space->arena, "{%s, `split`: [%s]}",
                                                   solids[solid].keys, splits[split]));
            double volume = solids[solid].volume;
            assert_near(found.leaves.volume, volume, 1e-4 * volume);
            assert_near(found.kilograms / STONE_DENSITY, volume, 1e-4 * volume);
            assert_near(found.anchor_area, solids[solid].footprint, 0.01);
            assert_int_equal(found.resting_count, 0);
        }
    }
}

TEST(cuts_make_inner_faces_and_each_pair_of_them_is_a_bond) {
    survey found =
        survey_parts(*state, "{`size`: [3, 2, 1], `split`: [{`cells`: 6}, {`cells`: 5}]}");
    assert_int_equal(found.leaf_count, 30);
    assert_int_equal(found.depth, 3);
    assert_near(found.leaves.outer_area, 22, 1e-3);
    assert_near(found.bond_area, found.leaves.inner_area / 2, 0.002 * found.bond_area);
}

// The courses have 4, 5 and 4 bricks. Each whole brick lies on two others.
TEST(bricks_are_laid_across_the_joints_below) {
    survey found = survey_parts(*state, "{`size`: [4, 3, 1], `split`: [{`bricks`: [4, 3, 1]}]}");
    assert_int_equal(found.leaf_count, 13);
    assert_int_equal(found.bond_count, (3 + 4 + 3) + 2 * 8);
    assert_int_equal(found.anchor_count, 4);
}

// Finding the bonds must not cost the square of the number of children.
TEST(one_part_may_have_tens_of_thousands_of_children) {
    const rp_structure *thing =
        yard_build(*state, "`parts`: [{`size`: [40, 30, 25], `split`: [[40, 30, 25]]}]");
    assert_int_equal(thing->bond_count, 39 * 30 * 25 + 40 * 29 * 25 + 40 * 30 * 24 + 40 * 25);
}

TEST(parts_are_bonded_where_they_touch_or_overlap) {
    const struct {
        const char *at;
        double area;
    } places[] = {{"0, 1, 0", 1}, {"0.5, 1, 0.75", 0.125}, {"0, 1.004, 0", 1},  {"0, 1.006, 0", 0},
                  {"1, 1, 0", 0}, {"1, 1, 1", 0},          {"0.5, 0.9, 0", 0.5}};
    yard *self = *state;
    for (size_t index = 0; index < RP_COUNT_OF(places); index++) {
        survey found = survey_parts(
            self, rp_arena_format(&self->space->arena,
                                  "{`size`: [1, 1, 1]}, {`size`: [1, 1, 1], `at`: [%s]}",
                                  places[index].at));
        assert_near(found.bond_area, places[index].area, 1e-4);
        assert_int_equal(found.resting_count, places[index].area == 0);
    }
}

TEST(a_bond_has_the_centre_and_the_normal_of_what_is_shared) {
    const rp_structure *thing = yard_build(
        *state, "`parts`: [{`size`: [1, 1, 1]}, {`size`: [1, 1, 1], `at`: [0.5, 1, 0]}]");
    assert_at(survey_bond(thing, 0, 1)->centre, 0.25, 1, 0);
    assert_at(survey_bond(thing, 0, 1)->normal, 0, 1, 0);
    assert_at(survey_bond(thing, 0, RP_NO_PART)->normal, 0, -1, 0);
}

TEST(each_kind_of_anchor_holds_its_area) {
    const struct {
        const char *keys;
        uint32_t count;
        double area;
    } anchors[] = {
        {"", 4, 4},
        {"`anchors`: [`-x`]", 2, 2},
        {"`anchors`: [`+z`]", 8, 8},
        {"`anchors`: [`ground`, `+x`]", 5, 6},
        {"`anchors`: [{`at`: [0, 1.5, 0], `normal`: [0, 3, 0]}]", 4, 4},
        {"`anchors`: [{`at`: [1.5, 1.9, 0], `size`: [0.5, 1, 0.5]}]", 1, 0.25},
        {"`anchors`: []", 0, 0},
        {"`anchored`: false", 0, 0},
    };
    yard *self = *state;
    for (size_t index = 0; index < RP_COUNT_OF(anchors); index++) {
        const rp_structure *thing = yard_build(
            self, rp_arena_format(&self->space->arena,
                                  "`parts`: [{`size`: [4, 2, 1], `split`: [[4, 2, 1]]}], %s",
                                  anchors[index].keys));
        survey found = survey_of(thing);
        assert_int_equal(found.anchor_count, anchors[index].count);
        assert_near(found.anchor_area, anchors[index].area, 1e-3);
        assert_int_equal(thing->is_prop, anchors[index].count == 0);
    }
}

TEST(children_are_placed_from_their_parent_and_inherit_from_it) {
    const rp_structure *thing = yard_build(
        *state, "`colour`: `#804020`, `parts`: [{`size`: [2, 1, 1], `at`: [5, 0, 0], `yaw`: 90,"
                " `children`: [{`size`: [1, 1, 1], `at`: [-0.5, 0, 0], `inner_colour`: `#010203`},"
                " {`size`: [1, 1, 1], `at`: [0.5, 0, 0], `material`: `wood`}]}]");
    assert_near(survey_of(thing).kilograms, STONE_DENSITY + WOOD_DENSITY, 0.01);
    assert_at(thing->parts[1].mass.centre, 5, 0.5, 0.5);
    assert_at(thing->parts[0].mass.centre, 5, 0.5, 0.3);
    assert_int_equal(thing->parts[2].look->colour, 0x804020);
    assert_int_equal(thing->parts[2].look->inner_colour, 0x603018);
    assert_int_equal(thing->parts[1].look->inner_colour, 0x010203);
}

// About z, the beam's length goes from y to -x. A turn about x then leaves that alone.
TEST(a_group_repeats_its_tilted_parts) {
    const rp_structure *thing =
        yard_build(*state, "`parts`: [{`kind`: `group`, `row`: {`count`: 2, `step`: [0, 0, 3]},"
                           " `parts`: [{`size`: [1, 4, 2], `tilt`: [90, 90], `at`: [0, 1, 0]}]}]");
    assert_int_equal(survey_of(thing).root_count, 2);
    assert_at(thing->parts[1].box.lowest, -4, 0, 2.5);
    assert_at(thing->parts[1].box.highest, 0, 2, 3.5);
}

TEST(check_warns_of_a_floating_part_and_of_a_structure_in_the_air) {
    yard *self = *state;
    yard_build(self, "`parts`: [{`size`: [1, 1, 1]},\n{`size`: [1, 1, 1], `at`: [0, 2, 0]}]");
    assert_contains(workspace_run(self->space, 1, "riposte check . --strict"),
                    "thing.json:3:1: warning: this part of \"thing\" is floating");
    yard_build(self, "`anchors`: [`+y`], `parts`: [{`size`: [1, 1, 1]}]");
    assert_contains(workspace_run(self->space, 0, "riposte check ."),
                    "its anchors touch nothing in the level");
    yard_build(self, "`anchored`: false, `parts`: [{`size`: [1, 1, 1], `at`: [0, 0.1, 0]}]");
    assert_contains(workspace_run(self->space, 0, "riposte check ."), "it rests on nothing");
    yard_build(self, "`anchored`: false, `parts`: [{`size`: [1, 1, 1]}]");
    workspace_run(self->space, 0, "riposte check . --strict");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(every_solid_has_its_volume_however_it_is_split),
        YARD_TEST(cuts_make_inner_faces_and_each_pair_of_them_is_a_bond),
        YARD_TEST(bricks_are_laid_across_the_joints_below),
        YARD_TEST(one_part_may_have_tens_of_thousands_of_children),
        YARD_TEST(parts_are_bonded_where_they_touch_or_overlap),
        YARD_TEST(a_bond_has_the_centre_and_the_normal_of_what_is_shared),
        YARD_TEST(each_kind_of_anchor_holds_its_area),
        YARD_TEST(children_are_placed_from_their_parent_and_inherit_from_it),
        YARD_TEST(a_group_repeats_its_tilted_parts),
        YARD_TEST(check_warns_of_a_floating_part_and_of_a_structure_in_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
