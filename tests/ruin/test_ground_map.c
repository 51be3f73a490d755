#include "base/hash.h"
#include "destruction/ground_map.h"
#include "support/check.h"

enum { BOX_COUNT = 40, QUERY_COUNT = 200000 };

static float roll(uint64_t *seed, float lowest, float highest) {
    return lowest + (highest - lowest) * (float)(rp_scramble(++*seed) >> 40) / (1 << 24);
}

static rp_box random_box(uint64_t *seed, float reach, float largest) {
    rp_vec3 corner = {roll(seed, -reach, reach), 0, roll(seed, -reach, reach)};
    return (rp_box){
        corner, rp_vec3_add(corner, (rp_vec3){roll(seed, 0, largest), 1, roll(seed, 0, largest)})};
}

TEST(the_map_never_clears_a_box_that_meets_one_and_clears_most_that_do_not) {
    uint64_t seed = 0;
    rp_arena arena = {0};
    rp_box_node leaves[BOX_COUNT];
    for (uint32_t index = 0; index < BOX_COUNT; index++) {
        leaves[index] = (rp_box_node){.box = random_box(&seed, 50, 8), .number = index};
    }
    rp_box_tree tree = rp_box_tree_build(&arena, leaves, BOX_COUNT);
    rp_ground_map map = rp_ground_map_build(&arena, &tree);
    uint32_t cleared = 0;
    for (uint32_t query = 0; query < QUERY_COUNT; query++) {
        rp_box box = random_box(&seed, 65, 1.6F);
        bool is_clear = rp_ground_map_is_clear(&map, &box);
        for (uint32_t index = 0; is_clear && index < BOX_COUNT; index++) {
            assert_false(rp_boxes_meet(box, leaves[index].box));
        }
        cleared += is_clear;
    }
    assert_true(cleared > QUERY_COUNT * 3 / 4);
    rp_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_never_clears_a_box_that_meets_one_and_clears_most_that_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
