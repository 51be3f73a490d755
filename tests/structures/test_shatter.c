// Panes and slabs that are cut during a match.
#include "destruction/shatter.h"
#include "structures/survey.h"
#include "structures/yard.h"

#define PANE "`parts`: [{`size`: [2, 1.5, 0.02]}]"
#define FRAME "`anchors`: [`-x`, `+x`, `-y`, `+y`], "

static rp_ruin *open_ruin(yard *self, const char *members) {
    yard_build(self, members);
    return rp_ruin_create(self->game, rp_game_level(self->game, 0), (rp_ruin_listener){0}, 0);
}

static const rp_structure *shatter(rp_ruin *ruin, rp_break change) {
    rp_ruin_mend(ruin);
    assert_true(rp_break_is_sound(ruin, &change));
    assert_true(rp_ruin_break(ruin, change));
    rp_ruin_sort_out(ruin);
    return rp_ruin_structure(ruin, 0);
}

// The first seeds are the corners of the pane. Areas of contact may be a little over, since faces
// that come within 5 mm count as touching.
static void assert_conserved(rp_ruin *ruin) {
    static const uint32_t corners[] = {0, 0x3ff, 0xffc00, UINT32_MAX};
    const rp_structure *pane = rp_ruin_structure(ruin, 0);
    survey whole = survey_of(pane);
    for (uint32_t trial = 0; trial < 40; trial++) {
        uint32_t seed = trial < RP_COUNT_OF(corners) ? corners[trial] : rp_hash_pair(trial, 1);
        const rp_structure *shards = shatter(ruin, (rp_break){RP_BREAK_SHATTER, 0, seed});
        survey found = survey_of(shards);
        double kilograms = 0;
        RP_EACH_CHILD (shard, shards, 0) {
            kilograms += (double)shards->parts[shard].mass.kilograms;
        }
        assert_in_range(found.leaf_count, 2, pane->shard_count);
        assert_near(kilograms, whole.kilograms, 1e-4 * whole.kilograms);
        assert_near(found.leaves.outer_area, whole.leaves.outer_area, 1e-3);
        assert_near(found.bond_area, found.leaves.inner_area / 2, 0.02 * found.bond_area);
        assert_near(found.anchor_area, whole.anchor_area, 0.03 * whole.anchor_area);
        assert_int_equal(ruin->piece_count, 0);
    }
    rp_ruin_destroy(ruin);
}

TEST(shards_fill_the_pane_and_are_held_as_it_was) {
    assert_conserved(open_ruin(*state, FRAME "`shatter`: {}, " PANE));
    assert_conserved(open_ruin(*state, "`shatter`: {`shards`: 8}, " PANE));
    assert_conserved(
        open_ruin(*state, FRAME "`shatter`: {`pattern`: `cells`, `shards`: 64}, " PANE));
}

TEST(a_round_slab_and_a_prop_shatter_too) {
    assert_conserved(open_ruin(*state, "`shatter`: {`shards`: 64}, `parts`: [{`kind`: `pillar`,"
                                       " `radius`: 2, `height`: 0.3, `sides`: 30}]"));
    assert_conserved(open_ruin(*state, "`shatter`: {}, `anchored`: false, " PANE));
}

static double mean_volume_between(const rp_structure *shards, rp_vec3 point, float nearest,
                                  float furthest) {
    double volume = 0;
    uint32_t count = 0;
    RP_EACH_CHILD (shard, shards, 0) {
        const rp_part *part = &shards->parts[shard];
        float distance = rp_vec3_distance(part->mass.centre, point);
        if (distance >= nearest && distance < furthest) {
            volume += survey_part(part).volume;
            count++;
        }
    }
    assert_true(count >= 3);
    return volume / count;
}

// The level turns the pane's x to the world's -z.
TEST(shards_are_smallest_around_the_hit) {
    yard *self = *state;
    workspace_write(self->space, "levels/yard.json",
                    "{`spawns`: [{}], `shapes`: [{`kind`: `floor`, `size`: [100, 100]}],"
                    " `structures`: [{`structure`: `thing`, `at`: [7, 0, 9], `yaw`: 90}]}");
    const char *const files[] = {"`shatter`: {`shards`: 64}, " PANE,
                                 "`shatter`: {`shards`: 64, `pattern`: `cells`}, " PANE};
    for (size_t index = 0; index < RP_COUNT_OF(files); index++) {
        rp_ruin *ruin = open_ruin(self, files[index]);
        const rp_structure *shards =
            shatter(ruin, rp_shatter_at(ruin, 0, (rp_vec3){7, 1, 8.5F}, 3));
        rp_vec3 hit = {0.5F, 1, 0};
        assert_true(5 * mean_volume_between(shards, hit, 0, 0.25F) <
                    mean_volume_between(shards, hit, 0.8F, 9));
        rp_ruin_destroy(ruin);
    }
}

TEST(a_pane_shatters_once_until_it_is_mended) {
    rp_ruin *ruin = open_ruin(*state, "`shatter`: {}, " PANE);
    shatter(ruin, rp_shatter_at(ruin, 0, (rp_vec3){NAN, 1e30F, 0}, 1));
    assert_false(rp_ruin_can_shatter(ruin, 0));
    assert_false(rp_ruin_break(ruin, (rp_break){RP_BREAK_SHATTER, 0, 2}));
    rp_ruin_mend(ruin);
    assert_true(rp_ruin_can_shatter(ruin, 0));
    assert_int_equal(rp_ruin_structure(ruin, 0)->part_count, 1);
    rp_ruin_destroy(ruin);
    ruin = open_ruin(*state, PANE);
    assert_false(rp_break_is_sound(ruin, &(rp_break){RP_BREAK_SHATTER, 0, 2}));
    rp_ruin_destroy(ruin);
}

TEST(the_shards_fall_as_one_piece_when_their_last_anchor_goes) {
    rp_ruin *ruin = open_ruin(*state, FRAME "`shatter`: {}, " PANE);
    const rp_structure *shards = shatter(ruin, rp_shatter_at(ruin, 0, (rp_vec3){0, 0.7F, 0}, 9));
    for (uint32_t bond = 0; bond < shards->bond_count; bond++) {
        if (shards->bonds[bond].leaves[1] == RP_NO_PART) {
            assert_int_equal(ruin->piece_count, 0);
            rp_ruin_break(ruin, (rp_break){RP_BREAK_BOND, 0, bond});
            rp_ruin_sort_out(ruin);
        }
    }
    assert_int_equal(ruin->piece_count, 1);
    assert_near(rp_ruin_piece_of(ruin, 0, 1)->mass.kilograms, 0.06 * STONE_DENSITY, 0.01);
    rp_ruin_destroy(ruin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(shards_fill_the_pane_and_are_held_as_it_was),
        YARD_TEST(a_round_slab_and_a_prop_shatter_too),
        YARD_TEST(shards_are_smallest_around_the_hit),
        YARD_TEST(a_pane_shatters_once_until_it_is_mended),
        YARD_TEST(the_shards_fall_as_one_piece_when_their_last_anchor_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
