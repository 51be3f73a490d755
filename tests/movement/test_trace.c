// Traces and the hierarchy, against geometry and against trying every triangle.
#include "base/hash.h"
#include "character/bvh.h"
#include "character/patch.h"
#include "movement/scene.h"

static rp_vec3 random_offset(uint32_t *seed, float reach) {
    rp_vec3 offset;
    offset.x = rp_random_fraction(seed) * 2 - 1;
    offset.y = (rp_random_fraction(seed) * 2 - 1) / 6;
    offset.z = rp_random_fraction(seed) * 2 - 1;
    return rp_vec3_scale(offset, reach);
}

static rp_vec3 random_place(uint32_t *seed) {
    return rp_vec3_add(random_offset(seed, 33), (rp_vec3){0, 4, 0});
}

TEST(a_sphere_meets_faces_edges_and_corners) {
    scene world = scene_of_shapes("{'kind':'box','size':[2,2,2]}");
    const struct {
        float x, y, radius;
        double distance;
    } traces[] = {{0, 1, 0, 4},         {0, 1, 0.5F, 3.5},
                  {1.3F, 1, 0.5F, 3.6}, {1.2F, 2.2F, 0.3F, 3.9},
                  {1.51F, 1, 0.5F, 10}, {1.001F, 1, 0, 10}};
    for (size_t index = 0; index < RP_COUNT_OF(traces); index++) {
        rp_vec3 from = {traces[index].x, traces[index].y, -5};
        rp_vec3 to = {traces[index].x, traces[index].y, 5};
        assert_near(rp_level_trace(world.level, from, to, traces[index].radius),
                    traces[index].distance / 10, 5e-5);
    }
    rp_vec3 inside = {0, 1, 0};
    rp_vec3 beside = {1.2F, 1, 0};
    assert_near(rp_level_trace(world.level, inside, (rp_vec3){4, 1, 0}, 0), 0.25, 1e-5);
    assert_near(rp_level_trace(world.level, beside, (rp_vec3){4, 1, 0}, 0.5F), 0, 0);
    assert_near(rp_level_trace(world.level, beside, beside, 0.5F), 0, 0);
    assert_near(rp_level_trace(world.level, beside, beside, 0.1F), 1, 0);
    scene_release(&world);
}

TEST(a_patch_of_floor_answers_as_the_level_does) {
    scene world = scene_of_arena();
    const rp_surroundings surroundings = {.level = world.level};
    uint32_t seed = 3;
    int level_patches = 0;
    for (int trial = 0; trial < 2000; trial++) {
        rp_vec3 feet = random_place(&seed);
        feet.y = trial % 2 == 0 ? 0 : feet.y;
        rp_patch patch = rp_patch_around(&surroundings, feet);
        level_patches += patch.facet_count > 0;
        for (int ray = 0; ray < 8; ray++) {
            rp_vec3 middle = rp_vec3_add(feet, random_offset(&seed, 1.5F));
            rp_vec3 half = {ray == 0 ? 0.2F : 0, 0.7F, 0};
            rp_vec3 from = rp_vec3_add(middle, half);
            rp_vec3 to = rp_vec3_subtract(middle, half);
            assert_near(rp_patch_trace(&patch, from, to, 0),
                        rp_level_trace(world.level, from, to, 0), 1e-3);
        }
    }
    assert_in_range(level_patches, 200, 1800);
    scene_release(&world);
}

TEST(no_ray_slips_between_triangles) {
    scene world = scene_of_shapes(FLOOR);
    uint32_t seed = 1;
    for (int trial = 0; trial < 20000; trial++) {
        rp_vec3 corner = world.level->triangles[trial % 5000].corners[0];
        rp_vec3 offset = rp_vec3_add(random_offset(&seed, 30), (rp_vec3){0, 6, 0});
        assert_near(rp_level_trace(world.level, rp_vec3_add(corner, offset),
                                   rp_vec3_subtract(corner, offset), 0),
                    0.5, 1e-3);
    }
    scene_release(&world);
}

// Steps along the line by the distance to the nearest triangle, which cannot pass through one.
static void check_clear_until(const scene *world, rp_vec3 from, rp_vec3 to, float radius) {
    double length = rp_vec3_distance(from, to);
    for (double covered = 0; covered < length;) {
        double gap = scene_distance(world, rp_vec3_blend(from, to, (float)(covered / length)));
        assert_true(gap > radius - 1e-3);
        covered += fmax(gap - radius, 0.05);
    }
}

TEST(a_trace_ends_at_the_first_touch) {
    scene world = scene_of_arena();
    uint32_t seed = 2;
    for (int trial = 0; trial < 150; trial++) {
        rp_vec3 from = random_place(&seed);
        rp_vec3 to = random_place(&seed);
        float radius = 0.05F + rp_random_fraction(&seed);
        float fraction = rp_level_trace(world.level, from, to, radius);
        rp_vec3 end = rp_vec3_blend(from, to, fraction);
        check_clear_until(&world, from, fraction > 0 ? end : from, radius);
        assert_true(fraction == 1 || scene_distance(&world, end) < radius + 1e-3);
    }
    scene_release(&world);
}

TEST(the_hierarchy_traces_as_trying_every_triangle_does) {
    scene world = scene_of_arena();
    uint32_t seed = 3;
    for (int trial = 0; trial < 1000; trial++) {
        rp_pill sphere = {.base = random_place(&seed), .radius = (float)(trial % 3) * 0.3F};
        rp_vec3 to = rp_vec3_add(sphere.base, random_offset(&seed, trial % 2 == 0 ? 80 : 5));
        rp_vec3 move = rp_vec3_subtract(to, sphere.base);
        rp_hit hit = {.fraction = 1};
        for (uint32_t index = 0; index < world.level->triangle_count; index++) {
            rp_facet_sweep(&world.level->bvh->facets[index], &sphere, move, -FLT_MAX, &hit);
        }
        assert_near(rp_level_trace(world.level, sphere.base, to, sphere.radius), hit.fraction,
                    1e-3F / rp_vec3_length(move));
    }
    scene_release(&world);
}

TEST(gathering_misses_nothing_however_much_there_is) {
    scene world = scene_of_arena();
    const rp_bvh *bvh = world.level->bvh;
    uint32_t seed = 4;
    for (int trial = 0; trial < 500; trial++) {
        rp_vec3 corners[3];
        corners[0] = random_place(&seed);
        corners[1] = rp_vec3_add(corners[0], random_offset(&seed, 4));
        corners[2] = rp_vec3_add(corners[0], random_offset(&seed, trial % 2 == 0 ? 60 : 4));
        rp_box box = rp_box_around(corners);
        rp_nearby nearby;
        rp_level_gather(world.level, box, &nearby);
        bool is_gathered[6000] = {0};
        for (uint32_t index = 0; index < nearby.count; index++) {
            is_gathered[rp_nearby_facet(&nearby, index) - bvh->facets] = true;
        }
        for (uint32_t index = 0; index < world.level->triangle_count; index++) {
            assert_true(is_gathered[index] ||
                        !rp_boxes_meet(box, rp_box_around(bvh->facets[index].corners)));
        }
    }
    scene_release(&world);
}

TEST(empty_flat_and_piled_up_levels_can_be_traced) {
    const char *const shapes[] = {
        "", "{'kind':'mesh','vertices':[[0,0,0],[1,0,0],[2,0,0]],'triangles':[[0,1,2],[0,0,0]]}",
        "{'kind':'floor','size':[2,2],'row':{'count':20000,'step':[0,0,0]}}"};
    for (size_t index = 0; index < RP_COUNT_OF(shapes); index++) {
        scene world = scene_of_shapes("%s", shapes[index]);
        assert_near(rp_level_trace(world.level, (rp_vec3){0, 1, 0}, (rp_vec3){0, -1, 0}, 0),
                    index == 2 ? 0.5 : 1, 1e-6);
        scene_step(&world, 1, 0, 0.05F);
        assert_int_equal(world.motion.is_grounded, index == 2);
        scene_release(&world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_meets_faces_edges_and_corners),
        cmocka_unit_test(a_patch_of_floor_answers_as_the_level_does),
        cmocka_unit_test(no_ray_slips_between_triangles),
        cmocka_unit_test(a_trace_ends_at_the_first_touch),
        cmocka_unit_test(the_hierarchy_traces_as_trying_every_triangle_does),
        cmocka_unit_test(gathering_misses_nothing_however_much_there_is),
        cmocka_unit_test(empty_flat_and_piled_up_levels_can_be_traced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
