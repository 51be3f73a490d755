// Compares the closed form with a walk along the line in small steps.
#include "character/capsule.h"
#include "support/check.h"

enum { TRIALS = 4000, STEPS = 2000 };

static float between(uint32_t *seed, float least, float most) {
    *seed = *seed * 1664525 + 1013904223;
    return least + (most - least) * (float)(*seed >> 8) / (1 << 24);
}

static rp_vec3 point_near(uint32_t *seed, rp_vec3 centre, float range) {
    float x = between(seed, -range, range);
    float y = between(seed, -range, range);
    float z = between(seed, -range, range);
    return rp_vec3_add(centre, (rp_vec3){x, y, z});
}

// Negative inside.
static double distance_to(const rp_capsule *capsule, rp_vec3 point) {
    double below = (double)capsule->feet.y + capsule->radius - point.y;
    double above = (double)point.y - (capsule->feet.y + capsule->height - capsule->radius);
    double level = hypot((double)point.x - capsule->feet.x, (double)point.z - capsule->feet.z);
    return hypot(level, fmax(0, fmax(below, above))) - capsule->radius;
}

static rp_capsule any_capsule(uint32_t *seed) {
    rp_capsule capsule = {.feet = point_near(seed, (rp_vec3){0}, 50)};
    capsule.radius = between(seed, 0.1F, 1);
    capsule.height = 2 * capsule.radius + fmaxf(between(seed, -0.5F, 2), 0);
    return capsule;
}

TEST(a_trace_ends_at_the_first_touch) {
    const double tolerance = 1e-3;
    uint32_t seed = 1;
    int hit_count = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        rp_capsule capsule = any_capsule(&seed);
        rp_vec3 from = point_near(&seed, capsule.feet, 3);
        rp_vec3 to = point_near(&seed, capsule.feet, 3);
        if (trial % 5 == 0) {
            to = (rp_vec3){from.x, to.y, from.z};
        }
        float radius = fmaxf(between(&seed, -0.2F, 0.8F), 0);
        float fraction = rp_capsule_trace(&capsule, from, to, radius);
        assert_true(fraction >= 0 && fraction <= 1);
        for (int step = 0; (float)step < fraction * STEPS; step++) {
            rp_vec3 point = rp_vec3_blend(from, to, (float)step / STEPS);
            assert_true(distance_to(&capsule, point) > radius - tolerance);
        }
        if (fraction == 0) {
            assert_true(distance_to(&capsule, from) < radius + tolerance);
        } else if (fraction < 1) {
            assert_near(distance_to(&capsule, rp_vec3_blend(from, to, fraction)), radius,
                        tolerance);
            hit_count++;
        }
    }
    assert_in_range(hit_count, TRIALS / 20, TRIALS / 2);
}

TEST(a_line_of_no_length_hits_only_from_inside) {
    rp_capsule capsule = {.radius = 0.5F, .height = 2};
    assert_near(rp_capsule_trace(&capsule, (rp_vec3){0.6F, 1, 0}, (rp_vec3){0.6F, 1, 0}, 0), 1, 0);
    assert_near(rp_capsule_trace(&capsule, (rp_vec3){0.4F, 1, 0}, (rp_vec3){0.4F, 1, 0}, 0), 0, 0);
}

TEST(a_long_line_grazes_to_the_centimetre) {
    rp_capsule capsule = {.feet = {0, 0, 900}, .radius = 0.4F, .height = 1.8F};
    for (int centimetres = 30; centimetres <= 50; centimetres++) {
        float x = ((float)centimetres + 0.5F) / 100;
        float fraction = rp_capsule_trace(&capsule, (rp_vec3){x, 1, 0}, (rp_vec3){x, 1, 1000}, 0);
        assert_near(fraction, x < 0.4 ? (900 - sqrt(0.16 - x * x)) / 1000 : 1, 1e-5);
    }
}

TEST(the_nearest_point_is_on_the_surface_or_the_point_itself) {
    uint32_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        rp_capsule capsule = any_capsule(&seed);
        rp_vec3 point = point_near(&seed, capsule.feet, 2);
        rp_vec3 nearest = rp_capsule_nearest(&capsule, point);
        double distance = distance_to(&capsule, point);
        assert_near(rp_vec3_distance(point, nearest), fmax(distance, 0), 1e-4);
        assert_near(distance_to(&capsule, nearest), fmin(distance, 0), 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_ends_at_the_first_touch),
        cmocka_unit_test(a_line_of_no_length_hits_only_from_inside),
        cmocka_unit_test(a_long_line_grazes_to_the_centimetre),
        cmocka_unit_test(the_nearest_point_is_on_the_surface_or_the_point_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
