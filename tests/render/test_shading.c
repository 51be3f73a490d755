#include "render/studio.h"

// A ball is a toon surface and a block a physical one.
static void a_toon_surface_keeps_its_hue_under_a_red_sun_and_a_physical_one_does_not(void **state) {
    enum { PAINT = 0x80b080, GREEN = 120 };
    test_studio *studio = studio_reset(state);
    studio_add_ball(studio, rp_xyz(-1.5F, 1, 0), 1, PAINT);
    studio_add_block(studio, rp_xyz(1.5F, 1, 0), rp_xyz(2, 2, 2), PAINT);
    studio_dress(studio, "{`sun`: {`yaw`: 180, `pitch`: 20, `colour`: `#ff0000`, `strength`: 3}}");
    studio_photograph(studio);
    assert_true(hue_distance(hue_of(studio_colour_at(studio, rp_xyz(-1.5F, 1, -1))), GREEN) < 3);
    assert_true(hue_distance(hue_of(studio_colour_at(studio, rp_xyz(1.5F, 1, -1))), GREEN) > 90);
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_toon_surface_keeps_its_hue_under_a_red_sun_and_a_physical_one_does_not),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
