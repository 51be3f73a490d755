#include "render/studio.h"
#include "trace/hierarchy.h"

enum { RED = 0, GREEN = 120 };

#define CHROME "`material`: {`shading`: `pbr`, `colour`: `#ffffff`, `metal`: 1, `roughness`: 0}"
#define HIGH_SUN "`sun`: {`yaw`: 180, `pitch`: 60, `colour`: `#ffffff`}"

static bool has_hue(rp_colour colour, float hue) {
    float most = fmaxf(colour.red, fmaxf(colour.green, colour.blue));
    float least = fminf(colour.red, fminf(colour.green, colour.blue));
    return least < 0.5F * most && hue_distance(hue_of(colour), hue) < 20;
}

static rp_colour photograph_point(test_studio *studio, bool is_traced, vec3s point) {
    studio->frame.is_traced = is_traced;
    studio_photograph(studio);
    return studio_colour_at(studio, point);
}

static void a_reflection_shows_what_is_behind_the_eye(void **state) {
    test_studio *studio = studio_reset(state);
    studio_look(studio, rp_xyz(0, 1.5F, -6), rp_xyz(0, 1.5F, 0));
    studio_dress(studio,
                 "{`props`: [{`shape`: `box`, `at`: [0, 1.5, 0], `size`: [4, 3, 0.1], " CHROME
                 "}]}");
    studio_add_block(studio, rp_xyz(0, 1.5F, -9), rp_xyz(2, 3, 1), 0xe01010);
    assert_false(has_hue(photograph_point(studio, false, rp_xyz(0, 1.5F, 0)), RED));
    assert_true(has_hue(photograph_point(studio, true, rp_xyz(0, 1.5F, 0)), RED));

    // The block's edge is 1 m aside and 6 + 8.5 m along the ray, so it shows 6 / 14.5 m aside.
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(0.33F, 1.5F, 0)), RED));
    assert_false(has_hue(studio_colour_at(studio, rp_xyz(0.5F, 1.5F, 0)), RED));
}

// A periscope on its side: the ray goes along z, then along x, and then along z again.
static void a_reflection_shows_what_another_reflects(void **state) {
    test_studio *studio = studio_reset(state);
    studio_look(studio, rp_xyz(0, 1.5F, -6), rp_xyz(0, 1.5F, 0));
    studio_dress(
        studio,
        "{`props`: ["
        "{`shape`: `box`, `at`: [0, 1.5, 0], `size`: [3, 3, 0.01], `yaw`: -45, " CHROME "},"
        "{`shape`: `box`, `at`: [12, 1.5, 0], `size`: [3, 3, 0.01], `yaw`: -45, " CHROME "}]}");
    studio_add_ball(studio, rp_xyz(12, 1.5F, 5), 1, 0x10e010);
    assert_true(has_hue(photograph_point(studio, true, rp_xyz(0, 1.5F, 0)), GREEN));
}

static void a_shadow_spares_a_masked_surface(void **state) {
    test_studio *studio = studio_reset(state);
    studio_dress(studio, "{" HIGH_SUN ", `props`: ["
                         "{`shape`: `ball`, `at`: [-2, 1, 0], `material`: {`preset`: `face`}},"
                         "{`shape`: `ball`, `at`: [2, 1, 0], `material`: {`preset`: `body`}}]}");
    const vec3s points[] = {rp_xyz(-2, 1.2F, -0.45F), rp_xyz(2, 1.2F, -0.45F), rp_xyz(0, 0, 0)};
    float lit[3];
    photograph_point(studio, true, points[0]);
    for (size_t index = 0; index < 3; index++) {
        lit[index] = brightness_of(studio_colour_at(studio, points[index]));
    }
    studio_add_block(studio, rp_xyz(0, 8, -4.3F), rp_xyz(8, 0.1F, 4), 0x808080);
    assert_true(fabsf(brightness_of(photograph_point(studio, true, points[0])) - lit[0]) < 0.01F);
    assert_true(brightness_of(studio_colour_at(studio, points[1])) < 0.9F * lit[1]);
    assert_true(brightness_of(studio_colour_at(studio, points[2])) < 0.9F * lit[2]);
}

static void a_lamp_casts_shadows_only_when_traced(void **state) {
    test_studio *studio = studio_reset(state);
    const vec3s behind = rp_xyz(2, 0, 0);
    studio_add_block(studio, rp_xyz(0, 1, 0), rp_xyz(0.3F, 2, 1), 0x808080);
    float unlit = photograph_point(studio, true, behind).red;
    rp_picture_add_lamp(
        &studio->picture,
        (rp_lamp){.position = rp_xyz(-2, 2, 0), .range = 12, .light = rp_xyz(3, 0, 0)});
    assert_true(photograph_point(studio, false, behind).red > unlit + 0.1F);
    assert_true(fabsf(photograph_point(studio, true, behind).red - unlit) < 0.02F);
}

static bool holds(const rp_trace_node *node, vec4s corner) {
    vec3s point = glms_vec3(corner);
    return glms_vec3_eqv(glms_vec3_maxv(node->low, glms_vec3_minv(node->high, point)), point);
}

// Half of them are the same triangle, which no plane can part.
static void every_facet_is_in_one_leaf_and_within_all_boxes_above_it(void **state) {
    (void)state;
    enum { COUNT = 600 };
    static rp_trace_node nodes[2 * COUNT];
    rp_facets facets = {0};
    for (int index = 0; index < COUNT; index++) {
        float seed = (float)(index % 2 * index);
        vec3s at = rp_xyz(40 * sinf(seed), 9 * sinf(3 * seed), seed / 10);
        rp_facets_add(&facets, (const vec3s[]){at, rp_raised(at, 1), glms_vec3_adds(at, 1)}, NULL,
                      &(rp_facet_finish){0});
    }
    size_t node_count = rp_hierarchy_build(nodes, facets.items, facets.count);
    size_t next_facet = 0;
    for (size_t leaf = 0; leaf < node_count; leaf++) {
        size_t count = (size_t)nodes[leaf].leaf % RP_LEAF_STRIDE;
        assert_true(count == 0 || (size_t)nodes[leaf].leaf / RP_LEAF_STRIDE == next_facet);
        for (size_t above = 0; above <= leaf; above++) {
            for (size_t corner = 0; corner < 3 * count && (size_t)nodes[above].skip > leaf;
                 corner++) {
                assert_true(holds(&nodes[above],
                                  facets.items[next_facet + corner / 3].corners[corner % 3]));
            }
        }
        next_facet += count;
    }
    assert_int_equal(next_facet, COUNT);
    free(facets.items);
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reflection_shows_what_is_behind_the_eye),
        cmocka_unit_test(a_reflection_shows_what_another_reflects),
        cmocka_unit_test(a_shadow_spares_a_masked_surface),
        cmocka_unit_test(a_lamp_casts_shadows_only_when_traced),
        cmocka_unit_test(every_facet_is_in_one_leaf_and_within_all_boxes_above_it)};
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
