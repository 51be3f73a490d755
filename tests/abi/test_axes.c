// What is expected follows from each engine's own forward, right and up.
#include "riposte/client.h"
#include "support/check.h"

#define QUARTER_TURN 1.5707963F

static const rp_vector ahead = {0, 0, 1};
static const rp_vector right = {-1, 0, 0};
static const rp_vector up = {0, 1, 0};

static void assert_vector(rp_vector actual, rp_vector expected) {
    assert_near(actual.x, expected.x, 1e-3);
    assert_near(actual.y, expected.y, 1e-3);
    assert_near(actual.z, expected.z, 1e-3);
}

static rp_vector cross(rp_vector a, rp_vector b) {
    return (rp_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Every engine multiplies quaternions by the same formula.
static rp_vector turn(const float rotation[4], rp_vector vector) {
    rp_vector axis = {rotation[0], rotation[1], rotation[2]};
    rp_vector once = cross(axis, vector);
    rp_vector twice = cross(axis, once);
    return (rp_vector){vector.x + 2 * (rotation[3] * once.x + twice.x),
                       vector.y + 2 * (rotation[3] * once.y + twice.y),
                       vector.z + 2 * (rotation[3] * once.z + twice.z)};
}

static rp_vector transform(const rp_matrix4 *matrix, rp_vector point) {
    float result[3];
    for (int row = 0; row < 3; row++) {
        const float *values = matrix->values + row;
        result[row] = values[0] * point.x + values[4] * point.y + values[8] * point.z + values[12];
    }
    return (rp_vector){result[0], result[1], result[2]};
}

TEST(ahead_right_and_up_stay_so) {
    assert_vector(rp_direction_to_engine(RP_AXES_UNITY, ahead), (rp_vector){0, 0, 1});
    assert_vector(rp_direction_to_engine(RP_AXES_UNITY, right), (rp_vector){1, 0, 0});
    assert_vector(rp_position_to_engine(RP_AXES_UNITY, up), (rp_vector){0, 1, 0});
    assert_vector(rp_direction_to_engine(RP_AXES_UNREAL, ahead), (rp_vector){1, 0, 0});
    assert_vector(rp_direction_to_engine(RP_AXES_UNREAL, right), (rp_vector){0, 1, 0});
    assert_vector(rp_position_to_engine(RP_AXES_UNREAL, up), (rp_vector){0, 0, 100});
    assert_vector(rp_position_to_engine(RP_AXES_GODOT, (rp_vector){1, 2, 3}), (rp_vector){1, 2, 3});
}

TEST(a_camera_that_looks_left_and_up_does_so) {
    assert_near(rp_yaw_to_engine(RP_AXES_UNITY, QUARTER_TURN), -90, 1e-3);
    assert_near(rp_pitch_to_engine(RP_AXES_UNITY, QUARTER_TURN / 2), -45, 1e-3);
    assert_near(rp_yaw_to_engine(RP_AXES_UNREAL, 5 * QUARTER_TURN), -90, 1e-3);
    assert_near(rp_pitch_to_engine(RP_AXES_UNREAL, QUARTER_TURN / 2), 45, 1e-3);
    float half = rp_yaw_to_engine(RP_AXES_GODOT, QUARTER_TURN) / 2;
    assert_vector(turn((float[]){0, sinf(half), 0, cosf(half)}, (rp_vector){0, 0, -1}),
                  (rp_vector){1, 0, 0});
    assert_near(rp_pitch_to_engine(RP_AXES_GODOT, 0.5F), 0.5, 0);
}

TEST(moving_before_or_after_a_conversion_is_the_same_and_all_comes_back) {
    const float rotation[4] = {0.2F, -0.4F, 0.4F, 0.8F};
    const rp_matrix4 matrix = {{1, 2, 3, 0, -4, 5, 6, 0, 7, 8, -9, 0, 0.5F, 1.5F, -2, 1}};
    const rp_vector point = {0.25F, -0.5F, 1};
    for (rp_axes axes = RP_AXES_RIPOSTE; axes <= RP_AXES_GODOT + 1; axes++) {
        rp_vector theirs = rp_position_to_engine(axes, point);
        float turned[4];
        rp_rotation_to_engine(axes, rotation, turned);
        assert_vector(turn(turned, theirs), rp_position_to_engine(axes, turn(rotation, point)));
        rp_matrix4 moved;
        rp_matrix_to_engine(axes, &matrix, &moved);
        assert_vector(transform(&moved, theirs),
                      rp_position_to_engine(axes, transform(&matrix, point)));

        rp_rotation_from_engine(axes, turned, turned);
        assert_memory_equal(turned, rotation, sizeof rotation);
        assert_vector(rp_position_from_engine(axes, theirs), point);
        assert_vector(rp_direction_from_engine(axes, rp_direction_to_engine(axes, point)), point);
        assert_near(rp_yaw_from_engine(axes, rp_yaw_to_engine(axes, -2)), -2, 1e-5);
        assert_near(rp_pitch_from_engine(axes, rp_pitch_to_engine(axes, 1)), 1, 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ahead_right_and_up_stay_so),
        cmocka_unit_test(a_camera_that_looks_left_and_up_does_so),
        cmocka_unit_test(moving_before_or_after_a_conversion_is_the_same_and_all_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
