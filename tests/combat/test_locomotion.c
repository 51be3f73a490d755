// Walking, dashing and jumping, on the endless floor and on a level, at several tick rates.
#include "combat/field.h"

#include <stdio.h>

typedef struct {
    uint32_t tick_rate;
    bool has_level;
} ground;

static const ground grounds[] = {{20, false}, {60, false}, {20, true}, {60, true}, {128, true}};

static rp_actor *start_on(test_field *field, const ground *on, const char *steps) {
    field_clear(field);
    field_add_act(field, steps);
    field_add(
        field, "effects/haste.json",
        "{`duration`: 1, `modifiers`: [{`attribute`: `Speed`, `op`: `multiply`, `value`: 2}]}");
    if (on->has_level) {
        field_add_wall(field, 50);
    }
    field_start(field, on->tick_rate);
    rp_actor *actor = field_spawn(field, 0, 0);
    field_run(field, 2);
    return actor;
}

static rp_vec3 travel(test_field *field, const rp_actor *actor, uint32_t ticks) {
    rp_vec3 before = position_of(actor);
    field_run(field, ticks);
    return rp_vec3_subtract(position_of(actor), before);
}

static void assert_level_offset(rp_vec3 offset, float x, float z) {
    assert_near(offset.x, x, 5e-3);
    assert_near(offset.z, z, 5e-3);
}

TEST_ON_FIELD(speed_follows_the_attribute) {
    for (size_t index = 0; index < RP_COUNT_OF(grounds); index++) {
        uint32_t second = grounds[index].tick_rate;
        rp_actor *actor = start_on(field, &grounds[index], "{`apply`: `haste`}");
        field_controls(field, actor)->steering.forward = RP_FULL_TILT;
        assert_level_offset(travel(field, actor, second), 0, WALKING_SPEED);
        field_act(field, actor);
        field_run(field, second - 1);
        assert_level_offset(position_of(actor), 0, 3 * WALKING_SPEED);
        assert_level_offset(travel(field, actor, second), 0, WALKING_SPEED);
    }
}

TEST_ON_FIELD(no_tilt_is_faster_than_straight_ahead) {
    rp_actor *actor = start_on(field, &grounds[1], "");
    for (int forward = INT8_MIN; forward <= INT8_MAX; forward += 51) {
        for (int right = INT8_MIN; right <= INT8_MAX; right += 51) {
            field_controls(field, actor)->steering =
                (rp_steering){.yaw = 12345, .forward = (int8_t)forward, .right = (int8_t)right};
            double tilt = fmin(hypot(forward, right) / RP_FULL_TILT, 1);
            assert_near(rp_vec3_length(travel(field, actor, 60)), tilt * WALKING_SPEED, 1e-3);
        }
    }
}

TEST_ON_FIELD(acceleration_bounds_the_start_and_the_stop) {
    field_add(field, "pawns/walker.json", "{`speed`: 6, `acceleration`: 12}");
    field_start(field, 60);
    rp_actor *actor = field_spawn(field, 0, 0);
    field_controls(field, actor)->steering.forward = RP_FULL_TILT;
    double ramp = 6.0 * 6 / (2 * 12);
    assert_near(travel(field, actor, 30).z, ramp, 6.0 / 60);
    field_controls(field, actor)->steering.forward = 0;
    assert_near(travel(field, actor, 120).z, ramp, 6.0 / 60);
}

TEST_ON_FIELD(a_dash_covers_speed_times_seconds) {
    static const struct {
        const char *direction;
        float x, z;
    } dashes[] = {
        {"move", 0, 1}, {"forward", 0, 1}, {"backward", 0, -1}, {"left", 1, 0}, {"right", -1, 0}};
    for (size_t index = 0; index < RP_COUNT_OF(grounds); index++) {
        for (size_t turn = 0; turn < RP_COUNT_OF(dashes); turn++) {
            char steps[128];
            snprintf(steps, sizeof steps,
                     "{`dash`: {`speed`: 16, `seconds`: 0.25, `direction`: `%s`}}",
                     dashes[turn].direction);
            rp_actor *actor = start_on(field, &grounds[index], steps);
            field_act(field, actor);
            field_run(field, 100);
            assert_level_offset(position_of(actor), 4 * dashes[turn].x, 4 * dashes[turn].z);
        }
    }
}

TEST_ON_FIELD(a_dash_goes_the_way_of_the_stick_and_ends_with_its_ability) {
    rp_actor *actor =
        start_on(field, &grounds[1],
                 "{`dash`: {`speed`: 20, `seconds`: 5, `while_active`: true}}, {`wait`: 0.1}");
    field_controls(field, actor)->steering.right = 10;
    field_act(field, actor);
    field_controls(field, actor)->steering.right = 0;
    field_run(field, 60);
    assert_level_offset(position_of(actor), -2, 0);
}

TEST_ON_FIELD(the_fastest_dash_stops_at_a_thin_wall) {
    rp_actor *actor = start_on(field, &grounds[2], "{`dash`: {`speed`: 1e30, `seconds`: 1}}");
    field_act(field, actor);
    assert_near(position_of(actor).z, (double)RP_MAX_SPEED / 20, 1e-2);
    field_run(field, 30);
    assert_near(position_of(actor).z, 50 - WALKER_RADIUS, 0.02);
}

TEST_ON_FIELD(a_jump_rises_by_speed_squared_over_twice_gravity) {
    const float up = 10;
    for (size_t index = 0; index < RP_COUNT_OF(grounds); index++) {
        rp_actor *actor = start_on(field, &grounds[index], "{`launch`: {`up`: 10}}");
        const rp_rules *rules = &field->game->rules;
        uint16_t airborne = (uint16_t)rp_names_find(&rules->tag_names, "Airborne");
        float floor_height = position_of(actor).y;
        float peak = 0;
        uint32_t ticks = 1;
        for (field_act(field, actor); rp_state_has_tag(actor->state, rules, airborne); ticks++) {
            peak = fmaxf(peak, position_of(actor).y - floor_height);
            field_run(field, 1);
        }
        assert_near(peak, up * up / (2 * GRAVITY), 1e-3);
        assert_near(ticks, 2.0 * up / GRAVITY * grounds[index].tick_rate, 1);
    }
}

TEST_ON_FIELD(a_launch_throws_its_target_away_from_the_striker) {
    field_add(field, "pawns/walker.json",
              "{`gravity`: 20, `air_acceleration`: 0, `acceleration`: 1e4}");
    field_add_act(field, "{`strike`: {`sweep`: {`reach`: 2}}},"
                         "{`launch`: {`up`: 5, `forward`: 8, `to`: `target`}}");
    field_start(field, 60);
    rp_actor *striker = field_spawn(field, 0, 0);
    rp_actor *victim = field_spawn(field, 2, 0);
    field_controls(field, striker)->steering.yaw = RP_QUARTER_TURN;
    field_act(field, striker);
    field_run(field, 60);
    assert_near(position_of(victim).x, 2 + 8 * (2 * 5 / GRAVITY), 8.0 / 60 + 1e-3);
    assert_level_offset(position_of(striker), 0, 0);
}

TEST_ON_FIELD(a_time_scale_slows_only_its_actor_and_only_for_its_ticks) {
    static const float scales[] = {0, 0.25F, 2};
    for (size_t index = 0; index < RP_COUNT_OF(scales); index++) {
        char steps[64];
        snprintf(steps, sizeof steps, "{`time_scale`: %g, `seconds`: 1}", scales[index]);
        rp_actor *slowed = start_on(field, &grounds[3], steps);
        rp_actor *other = field_spawn(field, 5, 0);
        field_run(field, 1);
        field_controls(field, slowed)->steering.forward = RP_FULL_TILT;
        field_controls(field, other)->steering.forward = RP_FULL_TILT;
        field_act(field, slowed);
        field_run(field, 119);
        assert_level_offset(position_of(slowed), 0, WALKING_SPEED * (scales[index] + 1));
        assert_level_offset(position_of(other), 5, WALKING_SPEED * 2);
    }
}

TEST_ON_FIELD(a_slowed_dash_is_as_long) {
    rp_actor *actor = start_on(field, &grounds[3], "{`dash`: {`speed`: 16, `seconds`: 0.25}}");
    rp_actor_scale_time(&field->world->stage, actor, 0.5F, 1000);
    field_act(field, actor);
    field_run(field, 14);
    assert_near(position_of(actor).z, 2, 1e-2);
    field_run(field, 100);
    assert_near(position_of(actor).z, 4, 16 * 0.5 / 60 + 1e-2);
}

TEST_ON_FIELD(a_missing_input_goes_on_and_silence_stops) {
    rp_actor *actor = start_on(field, &grounds[1], "");
    rp_turn *turn = &field->world->turns[rp_actor_slot(actor->id)];
    turn->controls.steering.forward = RP_FULL_TILT;
    field_run(field, 1);
    *turn = (rp_turn){.kind = RP_TURN_GUESSED};
    assert_level_offset(travel(field, actor, 12), 0, WALKING_SPEED / 5);
    turn->kind = RP_TURN_SILENT;
    assert_level_offset(travel(field, actor, 12), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(speed_follows_the_attribute),
        FIELD_TEST(no_tilt_is_faster_than_straight_ahead),
        FIELD_TEST(acceleration_bounds_the_start_and_the_stop),
        FIELD_TEST(a_dash_covers_speed_times_seconds),
        FIELD_TEST(a_dash_goes_the_way_of_the_stick_and_ends_with_its_ability),
        FIELD_TEST(the_fastest_dash_stops_at_a_thin_wall),
        FIELD_TEST(a_jump_rises_by_speed_squared_over_twice_gravity),
        FIELD_TEST(a_launch_throws_its_target_away_from_the_striker),
        FIELD_TEST(a_time_scale_slows_only_its_actor_and_only_for_its_ticks),
        FIELD_TEST(a_slowed_dash_is_as_long),
        FIELD_TEST(a_missing_input_goes_on_and_silence_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
