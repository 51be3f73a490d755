// Traces against each form, compared with walking along the line in small steps.
#include "base/hash.h"
#include "combat/hit_box.h"
#include "support/check.h"

enum { TRIALS = 1500, STEPS = 1000 };

static float random_between(uint32_t *generator, float least, float most) {
    return least + (most - least) * rp_random_fraction(generator);
}

static rp_vec3 random_vector(uint32_t *generator, float least, float most) {
    rp_vec3 vector;
    vector.x = random_between(generator, least, most);
    vector.y = random_between(generator, least, most);
    vector.z = random_between(generator, least, most);
    return vector;
}

// In the box's own frame, where a capsule lies along z.
static float gap_to(const rp_hit_box *box, rp_vec3 point) {
    rp_vec3 half = box->form == RP_FORM_BOX ? box->half_size : (rp_vec3){0, 0, box->end.z / 2};
    point.z -= box->end.z / 2;
    rp_vec3 outside = {rp_max(fabsf(point.x) - half.x, 0), rp_max(fabsf(point.y) - half.y, 0),
                       rp_max(fabsf(point.z) - half.z, 0)};
    return rp_vec3_length(outside) - box->radius;
}

static float first_step_within(const rp_hit_box *box, rp_vec3 from, rp_vec3 to, float radius) {
    for (int step = 0; step < STEPS; step++) {
        if (gap_to(box, rp_vec3_blend(from, to, (float)step / STEPS)) <= radius) {
            return (float)step / STEPS;
        }
    }
    return 1;
}

static rp_hit_box random_box(uint32_t *generator, rp_form form) {
    if (form == RP_FORM_BOX) {
        return (rp_hit_box){.form = form, .half_size = random_vector(generator, 0.1F, 1)};
    }
    rp_hit_box box = {.form = form, .radius = random_between(generator, 0.1F, 0.8F)};
    box.end.z = form == RP_FORM_CAPSULE ? random_between(generator, 0, 2) : 0;
    return box;
}

static void check_form(rp_form form) {
    const float slack = 1e-3F;
    uint32_t generator = form;
    uint32_t hits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        rp_hit_box box = random_box(&generator, form);
        rp_transform place = {.translation = random_vector(&generator, -50, 50),
                              .scale = {1, 1, 1}};
        place.rotation = rp_quat_from_vector(random_vector(&generator, -2, 2));
        rp_placed_box placed = {.frame = rp_matrix_of(&place)};
        placed.end = rp_matrix_point(&placed.frame, box.end);
        rp_vec3 from = random_vector(&generator, -2, 2);
        rp_vec3 to = random_vector(&generator, -2, 2);
        float radius = trial % 2 == 0 ? 0 : random_between(&generator, 0.01F, 0.6F);
        float fraction = rp_hit_box_trace(&box, &placed, rp_matrix_point(&placed.frame, from),
                                          rp_matrix_point(&placed.frame, to), radius);
        assert_true(fraction <= first_step_within(&box, from, to, radius - slack));
        if (fraction < 1) {
            rp_vec3 centre = rp_vec3_blend(from, to, fraction);
            rp_vec3 in_world = rp_matrix_point(&placed.frame, centre);
            assert_true(gap_to(&box, centre) <= radius + slack);
            assert_true(fraction == 0 || gap_to(&box, centre) >= radius - slack);
            assert_near(rp_vec3_distance(rp_hit_box_nearest(&box, &placed, in_world), in_world),
                        rp_max(gap_to(&box, centre), 0), slack);
            hits++;
        }
    }
    assert_in_range(hits, TRIALS / 10, TRIALS * 9 / 10);
}

TEST(a_sphere_is_touched_where_the_gap_closes) {
    check_form(RP_FORM_SPHERE);
}

TEST(a_capsule_is_touched_where_the_gap_closes) {
    check_form(RP_FORM_CAPSULE);
}

TEST(a_box_is_touched_where_the_gap_closes_at_its_edges_too) {
    check_form(RP_FORM_BOX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_is_touched_where_the_gap_closes),
        cmocka_unit_test(a_capsule_is_touched_where_the_gap_closes),
        cmocka_unit_test(a_box_is_touched_where_the_gap_closes_at_its_edges_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
