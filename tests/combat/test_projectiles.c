#include "combat/field.h"
#include "sim/strikes/hits.h"

static const float touch = 0.1F + WALKER_RADIUS;

static rp_actor *start_with(test_field *field, uint32_t tick_rate, const char *projectile) {
    field_add_act(field, rp_arena_format(&field->arena,
                                         "{`strike`: {`projectile`: {`radius`: 0.1, %s},"
                                         " `effects`: [`hurt`], `cue`: `Cue.Hit`}}",
                                         projectile));
    field_start(field, tick_rate);
    return field_spawn(field, 0, 0);
}

// The tick of the launch is the first.
static uint32_t ticks_of_flight(test_field *field, const rp_actor *shooter) {
    uint32_t ticks = 1;
    for (field_act(field, shooter); field->world->hits->projectile_count > 0; ticks++) {
        field_run(field, 1);
    }
    return ticks;
}

TEST_ON_FIELD(it_arrives_after_distance_over_speed_at_any_tick_rate) {
    static const uint32_t rates[] = {20, 60, 128};
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        rp_actor *shooter = start_with(field, rates[index], "`speed`: 25");
        rp_actor *victim = field_spawn(field, 0, 20);
        assert_near(ticks_of_flight(field, shooter), ceil((20.0 - touch) / 25 * rates[index]), 0);
        assert_near(field_damage(field, victim), 1, 0);
        assert_near(field->hit_place.z, 20 - WALKER_RADIUS, 1e-3);
        field_clear(field);
    }
}

TEST_ON_FIELD(it_expires_after_its_seconds) {
    rp_actor *shooter = start_with(field, 60, "`speed`: 10, `seconds`: 0.5");
    rp_actor *victim = field_spawn(field, 0, 5 + touch + 0.01F);
    assert_int_equal(ticks_of_flight(field, shooter), 30);
    assert_near(field_damage(field, victim), 0, 0);
}

TEST_ON_FIELD(it_drops_by_half_gravity_times_time_squared) {
    rp_actor *shooter = start_with(field, 60, "`speed`: 40, `gravity`: 10");
    field_spawn(field, 0, 12 + touch);
    ticks_of_flight(field, shooter);
    assert_near(field->hit_place.y, AIM_HEIGHT - 10 * 0.3 * 0.3 / 2, 2e-3);
}

TEST_ON_FIELD(a_lob_stays_up_until_it_meets_the_floor) {
    rp_actor *shooter = start_with(field, 60, "`speed`: 20, `gravity`: 10");
    field_controls(field, shooter)->steering.pitch = RP_FULL_TURN / 12;
    double rise = 20 * sin(M_PI / 6);
    double seconds = (rise + sqrt(rise * rise + 2 * 10 * (AIM_HEIGHT - 0.1))) / 10;
    assert_near(ticks_of_flight(field, shooter), ceil(seconds * 60), 0);
}

TEST_ON_FIELD(the_fastest_hits_the_first_body_and_no_other) {
    rp_actor *shooter = start_with(field, 20, "`speed`: 2000");
    rp_actor *far = field_spawn(field, 0, 160);
    rp_actor *near = field_spawn(field, touch - 0.02F, 150);
    rp_actor *aside = field_spawn(field, touch + 0.02F, 140);
    assert_int_equal(ticks_of_flight(field, shooter), 2);
    assert_near(field_damage(field, aside), 0, 0);
    assert_near(field_damage(field, near), 1, 0);
    assert_near(field_damage(field, far), 0, 0);
}

TEST_ON_FIELD(the_fastest_stops_at_a_thin_wall) {
    field_add_wall(field, 30);
    rp_actor *shooter = start_with(field, 20, "`speed`: 2000");
    rp_actor *victim = field_spawn(field, 0, 30.45F);
    assert_int_equal(ticks_of_flight(field, shooter), 1);
    assert_near(field_damage(field, victim), 0, 0);
}

TEST_ON_FIELD(a_runner_cannot_pass_through_it) {
    rp_actor *shooter = start_with(field, 20, "`speed`: 40");
    for (int start = 0; start < 20; start++) {
        rp_actor *runner = field_spawn(field, 0, 20 + (float)start / 8);
        field_controls(field, runner)->steering.forward = -RP_FULL_TILT;
        ticks_of_flight(field, shooter);
        assert_near(field_damage(field, runner), 1, 0);
        rp_world_remove(field->world, runner);
    }
}

TEST_ON_FIELD(it_passes_through_allies) {
    rp_actor *shooter = start_with(field, 60, "`speed`: 30");
    rp_actor *ally = field_spawn(field, 0, 3);
    rp_actor *enemy = field_spawn(field, 0, 6);
    rp_body_of(shooter->state)->team = 1;
    rp_body_of(ally->state)->team = 1;
    ticks_of_flight(field, shooter);
    assert_near(field_damage(field, ally), 0, 0);
    assert_near(field_damage(field, enemy), 1, 0);
}

TEST_ON_FIELD(its_source_is_read_at_launch_even_if_it_is_gone) {
    field_add(field, "effects/grow.json", "{`modifiers`: [{`attribute`: `Power`, `value`: 6}]}");
    rp_actor *shooter = start_with(field, 60, "`speed`: 10");
    rp_actor *victim = field_spawn(field, 0, 10);
    field_act(field, shooter);
    field_apply(field, shooter, "grow");
    field_run(field, 60);
    assert_near(field_damage(field, victim), 1, 0);

    field_act(field, shooter);
    field_apply(field, shooter, "grow");
    rp_world_remove(field->world, shooter);
    field_run(field, 60);
    assert_near(field_damage(field, victim), 1 + 7, 0);
}

TEST_ON_FIELD(its_striker_is_copied_only_if_it_is_read_and_has_changed) {
    field_add(field, "effects/flat.json", "{`modifiers`: [{`attribute`: `Health`, `value`: -1}]}");
    field_add(field, "effects/relay.json", "{`on_apply`: [`hurt`]}");
    field_add_act(field, "{`strike`: {`projectile`: {`speed`: 1}, `effects`: [`flat`]}},"
                         "{`strike`: {`projectile`: {`speed`: 1}, `effects`: [`relay`]}}");
    field_start(field, 60);
    rp_actor *shooter = field_spawn(field, 0, 0);
    field_act(field, shooter);
    field_act(field, shooter);
    field_apply(field, shooter, "flat");
    field_act(field, shooter);
    const rp_projectile *shots = field->world->hits->projectiles;
    assert_null(shots[0].missile.payload->striker);
    assert_non_null(shots[1].missile.payload->striker);
    assert_ptr_equal(shots[1].missile.payload->striker, shots[3].missile.payload->striker);
    assert_ptr_not_equal(shots[1].missile.payload->striker, shots[5].missile.payload->striker);
}

TEST_ON_FIELD(one_that_began_within_a_tick_is_that_much_further) {
    rp_actor *shooter = start_with(field, 20, "`speed`: 40");
    rp_aim aim = rp_aim_of(&field->world->surroundings, shooter->state);
    aim.age = 0.25F;
    rp_step step = {.stage = &field->world->stage, .actor = shooter, .level = 1};
    rp_strike_make(&step, field->game->strikes->list.items[0], aim);
    field_run(field, 2);
    assert_near(rp_flight_position(&field->world->hits->projectiles->missile.flight).z,
                40 * 2.25 / 20, 1e-4);
}

// It goes round at its limit, so after half a turn it is two radii, speed over turn rate, aside.
TEST_ON_FIELD(a_homing_one_turns_no_faster_than_it_may) {
    static const uint32_t rates[] = {20, 60, 128};
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        rp_actor *shooter =
            start_with(field, rates[index], "`speed`: 10, `homing`: {`turn_rate`: 90}");
        field_controls(field, shooter)->target = field_spawn(field, 20, -90)->id;
        field_act(field, shooter);
        field_run(field, 2 * rates[index] - 1);
        assert_near(rp_flight_position(&field->world->hits->projectiles->missile.flight).x,
                    2 * 10 / (M_PI / 2), 0.05);
        field_clear(field);
    }
}

TEST_ON_FIELD(a_session_holds_tens_of_thousands_without_the_heap) {
    field_add_act(
        field,
        "{`repeat`: 1024, `do`: [{`strike`: {`projectile`: {`speed`: 1}, `effects`: [`hurt`]}}]}");
    field_start(field, 60);
    rp_actor *shooter = field_spawn(field, 0, 0);
    const rp_hits *hits = field->world->hits;
    const rp_arena_chunk *chunks = hits->pool.arena.chunks;
    for (uint32_t count = 0; count < RP_MAX_PROJECTILES / 1024; count++) {
        field_act(field, shooter);
    }
    assert_int_equal(hits->projectile_count, RP_MAX_PROJECTILES);
    assert_ptr_equal(hits->pool.arena.chunks, chunks);
    rp_world_begin_match(field->world);
    assert_int_equal(hits->projectile_count, 0);
}

// 0, 0.03 and so on up to 2.97 are 100, and the zone's 0, 0.07 and so on up to 2.94 are 43.
TEST_ON_FIELD(a_beam_and_a_zone_hit_as_often_at_any_tick_rate) {
    static const uint32_t rates[] = {20, 60, 128};
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        field_add_act(field,
                      "{`strike`: {`beam`: {`range`: 20, `period`: 0.03}, `effects`: [`hurt`]}},"
                      "{`strike`: {`zone`: {`radius`: 3, `seconds`: 3, `period`: 0.07}, `effects`: "
                      "[`hurt`]}},"
                      "{`wait`: 3}");
        field_start(field, rates[index]);
        rp_actor *shooter = field_spawn(field, 0, 0);
        rp_actor *ahead = field_spawn(field, 0, 10);
        rp_actor *beside = field_spawn(field, 2, 0);
        field_act(field, shooter);
        field_run(field, 4 * rates[index]);
        assert_near(field_damage(field, ahead), 100, 0);
        assert_near(field_damage(field, beside), 43, 0);
        field_clear(field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(it_arrives_after_distance_over_speed_at_any_tick_rate),
        FIELD_TEST(it_expires_after_its_seconds),
        FIELD_TEST(it_drops_by_half_gravity_times_time_squared),
        FIELD_TEST(a_lob_stays_up_until_it_meets_the_floor),
        FIELD_TEST(the_fastest_hits_the_first_body_and_no_other),
        FIELD_TEST(the_fastest_stops_at_a_thin_wall),
        FIELD_TEST(a_runner_cannot_pass_through_it),
        FIELD_TEST(it_passes_through_allies),
        FIELD_TEST(its_source_is_read_at_launch_even_if_it_is_gone),
        FIELD_TEST(its_striker_is_copied_only_if_it_is_read_and_has_changed),
        FIELD_TEST(one_that_began_within_a_tick_is_that_much_further),
        FIELD_TEST(a_homing_one_turns_no_faster_than_it_may),
        FIELD_TEST(a_session_holds_tens_of_thousands_without_the_heap),
        FIELD_TEST(a_beam_and_a_zone_hit_as_often_at_any_tick_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
