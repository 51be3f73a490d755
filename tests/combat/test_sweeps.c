#include "combat/field.h"

// The blade's sphere touches a walker whose axis is this near to its path.
static const float touch = 0.2F + WALKER_RADIUS;

static rp_actor *start_with(test_field *field, const char *sweep, const char *rest) {
    field_add_act(field, rp_arena_format(&field->arena,
                                         "{`strike`: {`sweep`: {`radius`: 0.2, %s},"
                                         " `effects`: [`hurt`], `cue`: `Cue.Hit`%s}}",
                                         sweep, rest));
    field_start(field, 60);
    return field_spawn(field, 0, 0);
}

static bool hits_one_at(test_field *field, const rp_actor *striker, float x, float z) {
    rp_actor *victim = field_spawn(field, x, z);
    field_act(field, striker);
    float damage = field_damage(field, victim);
    rp_world_remove(field->world, victim);
    assert_true(damage == 0 || damage == 1);
    assert_near(field_damage(field, striker), 0, 0);
    return damage == 1;
}

TEST_ON_FIELD(a_thrust_reaches_as_far_and_as_wide_as_its_sphere) {
    rp_actor *striker = start_with(field, "`reach`: 2", "");
    assert_true(hits_one_at(field, striker, 0, 2 + touch - 0.01F));
    assert_false(hits_one_at(field, striker, 0, 2 + touch + 0.01F));
    assert_true(hits_one_at(field, striker, touch - 0.01F, 1.5F));
    assert_false(hits_one_at(field, striker, -touch - 0.01F, 1.5F));
    assert_false(hits_one_at(field, striker, 0, -1));
}

TEST_ON_FIELD(an_arc_covers_half_its_angle_to_each_side_of_any_yaw) {
    const float distance = 2;
    float edge = 45 + asinf(touch / distance) / RP_RADIANS_PER_DEGREE;
    rp_actor *striker = start_with(field, "`reach`: 3, `arc`: 90", "");
    for (int yaw = 0; yaw < 360; yaw += 70) {
        field_controls(field, striker)->steering.yaw =
            rp_angle_of((float)yaw * RP_RADIANS_PER_DEGREE);
        for (int degrees = -180; degrees < 180; degrees++) {
            float bearing = (float)(yaw + degrees) * RP_RADIANS_PER_DEGREE;
            assert_int_equal(
                hits_one_at(field, striker, distance * sinf(bearing), distance * cosf(bearing)),
                fabsf((float)degrees) < edge);
        }
    }
}

TEST_ON_FIELD(a_full_circle_hits_behind) {
    rp_actor *striker = start_with(field, "`reach`: 2, `arc`: 360", "");
    assert_true(hits_one_at(field, striker, 0, -2));
    assert_false(hits_one_at(field, striker, 0, -2 - touch - 0.01F));
}

TEST_ON_FIELD(a_blade_aimed_high_passes_over_the_head) {
    const float distance = 2;
    float rise = WALKER_HEIGHT - WALKER_RADIUS - AIM_HEIGHT;
    float grazing = atanf(rise / distance) + asinf(touch / hypotf(rise, distance));
    rp_actor *striker = start_with(field, "`reach`: 3", "");
    field_controls(field, striker)->steering.pitch = (int16_t)rp_angle_of(grazing - 0.01F);
    assert_true(hits_one_at(field, striker, 0, distance));
    field_controls(field, striker)->steering.pitch = (int16_t)rp_angle_of(grazing + 0.01F);
    assert_false(hits_one_at(field, striker, 0, distance));
}

TEST_ON_FIELD(the_cue_is_on_the_victims_near_side) {
    rp_actor *striker = start_with(field, "`reach`: 2", "");
    assert_true(hits_one_at(field, striker, 0, 2));
    assert_int_equal(field->hit_cue_count, 1);
    assert_near(rp_vec3_distance(field->hit_place, (rp_vec3){0, AIM_HEIGHT, 2 - WALKER_RADIUS}), 0,
                1e-3);
}

TEST_ON_FIELD(a_wall_shields_only_those_behind_it) {
    field_add_wall(field, 1.5F);
    rp_actor *striker = start_with(field, "`reach`: 3", "");
    assert_true(hits_one_at(field, striker, 0, 1.05F));
    assert_false(hits_one_at(field, striker, 0, 1.95F));
}

static void assert_damage_to_teams(test_field *field, const char *rest, float to_ally) {
    rp_actor *striker = start_with(field, "`reach`: 5", rest);
    rp_actor *ally = field_spawn(field, 0, 1);
    rp_actor *enemy = field_spawn(field, 0, 2);
    rp_actor *stranger = field_spawn(field, 0, 3);
    rp_actor *corpse = field_spawn(field, 0, 4);
    rp_body_of(striker->state)->team = 1;
    rp_body_of(ally->state)->team = 1;
    rp_body_of(enemy->state)->team = 2;
    rp_body_of(corpse->state)->is_dead = true;
    field_act(field, striker);
    assert_near(field_damage(field, ally), to_ally, 0);
    assert_near(field_damage(field, enemy), 1, 0);
    assert_near(field_damage(field, stranger), 1, 0);
    assert_near(field_damage(field, corpse), 0, 0);
}

TEST_ON_FIELD(allies_and_the_dead_are_spared) {
    assert_damage_to_teams(field, "", 0);
}

TEST_ON_FIELD(hits_allies_hits_allies) {
    assert_damage_to_teams(field, ", `hits_allies`: true", 1);
}

TEST_ON_FIELD(max_targets_keeps_the_nearest) {
    static const float distances[] = {4, 2, 5, 1, 3};
    rp_actor *striker = start_with(field, "`reach`: 6, `max_targets`: 2", "");
    rp_actor *victims[RP_COUNT_OF(distances)];
    for (size_t index = 0; index < RP_COUNT_OF(distances); index++) {
        victims[index] = field_spawn(field, 0, distances[index]);
    }
    field_act(field, striker);
    for (size_t index = 0; index < RP_COUNT_OF(distances); index++) {
        assert_near(field_damage(field, victims[index]), distances[index] <= 2, 0);
    }
}

TEST_ON_FIELD(later_steps_act_on_what_was_hit) {
    field_add_act(field, "{`on_event`: `Event.Hit`, `do`: [{`apply`: `hurt`, `to`: `target`}]},"
                         "{`strike`: {`sweep`: {`reach`: 3}, `event`: `Event.Hit`}}, {`wait`: 1}");
    field_start(field, 60);
    rp_actor *striker = field_spawn(field, 0, 0);
    rp_actor *first = field_spawn(field, 0, 1);
    rp_actor *second = field_spawn(field, 0, 2);
    field_act(field, striker);
    assert_near(field_damage(field, first), 1, 0);
    assert_near(field_damage(field, second), 1, 0);
    assert_near(field_damage(field, striker), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_thrust_reaches_as_far_and_as_wide_as_its_sphere),
        FIELD_TEST(an_arc_covers_half_its_angle_to_each_side_of_any_yaw),
        FIELD_TEST(a_full_circle_hits_behind),
        FIELD_TEST(a_blade_aimed_high_passes_over_the_head),
        FIELD_TEST(the_cue_is_on_the_victims_near_side),
        FIELD_TEST(a_wall_shields_only_those_behind_it),
        FIELD_TEST(allies_and_the_dead_are_spared),
        FIELD_TEST(hits_allies_hits_allies),
        FIELD_TEST(max_targets_keeps_the_nearest),
        FIELD_TEST(later_steps_act_on_what_was_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
