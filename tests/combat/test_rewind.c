// A runner crosses the line of fire at 5 m/s. The attacker aims at where it was some time ago, and
// says how far in the past it saw the world.
#include "combat/field.h"

static const float distance = 3;

static const char thrust[] =
    "{`strike`: {`sweep`: {`reach`: 6, `radius`: 0}, `effects`: [`hurt`]}}";
static const char shot[] =
    "{`strike`: {`projectile`: {`speed`: 2000, `radius`: 0}, `effects`: [`hurt`]}}";

// `aside` is in metres from where the runner was that many ticks before the attack's tick ends.
static bool hits(test_field *field, const char *strike, float claimed_ticks, float aimed_ticks,
                 float aside) {
    const uint32_t run_up = 60;
    field_add_act(field, strike);
    field_start(field, 60);
    rp_actor *attacker = field_spawn(field, 0, 0);
    float travelled = ((float)run_up + 1 - aimed_ticks) * WALKING_SPEED / 60;
    rp_actor *runner = field_spawn(field, travelled + aside, distance);
    field_run(field, 1);
    field_controls(field, runner)->steering.right = RP_FULL_TILT;
    field_controls(field, attacker)->view_lag = (uint16_t)(claimed_ticks * RP_LAG_STEPS_IN_TICK);
    field_run(field, run_up);
    field_act(field, attacker);
    bool has_hit = field_damage(field, runner) > 0;
    field_clear(field);
    return has_hit;
}

// Both edges to 5 mm, which the runner covers in a sixteenth of a tick.
static void assert_rewinds(test_field *field, const char *strike, float claimed, float expected) {
    assert_true(hits(field, strike, claimed, expected, WALKER_RADIUS - 0.005F));
    assert_true(hits(field, strike, claimed, expected, -WALKER_RADIUS + 0.005F));
    assert_false(hits(field, strike, claimed, expected, WALKER_RADIUS + 0.005F));
    assert_false(hits(field, strike, claimed, expected, -WALKER_RADIUS - 0.005F));
}

TEST_ON_FIELD(a_strike_meets_what_the_player_saw_even_between_ticks) {
    static const float lags[] = {1, 2.5F, 12, 17.125F, 24};
    for (size_t index = 0; index < RP_COUNT_OF(lags); index++) {
        assert_rewinds(field, thrust, lags[index], lags[index]);
        assert_rewinds(field, shot, lags[index], lags[index]);
    }
}

TEST_ON_FIELD(without_lag_a_strike_meets_the_newest_place) {
    assert_rewinds(field, thrust, 0, 1);
    assert_rewinds(field, shot, 0, 0);
}

TEST_ON_FIELD(nobody_reaches_back_more_than_400_ms) {
    assert_rewinds(field, thrust, 25, 24);
    assert_rewinds(field, thrust, 8000, 24);
    assert_rewinds(field, shot, 8000, 24);
}

TEST_ON_FIELD(a_game_sets_its_own_cap) {
    field_add(field, "game.json", "{`format`: 1, `max_rewind_seconds`: 0.1}");
    assert_true(hits(field, thrust, 24, 6, 0));
    field_add(field, "game.json", "{`format`: 1, `max_rewind_seconds`: 0.1}");
    assert_false(hits(field, thrust, 24, 24, 0));
}

TEST_ON_FIELD(a_new_body_is_not_hit_where_its_slots_last_body_stood) {
    field_add_act(field, thrust);
    field_start(field, 60);
    rp_actor *attacker = field_spawn(field, 0, 0);
    rp_actor *leaver = field_spawn(field, 0, distance);
    field_controls(field, attacker)->view_lag = 12 * RP_LAG_STEPS_IN_TICK;
    field_run(field, 30);
    rp_world_remove(field->world, leaver);
    rp_actor *newcomer = field_spawn(field, 20, 20);
    field_act(field, attacker);
    assert_near(field_damage(field, newcomer), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_strike_meets_what_the_player_saw_even_between_ticks),
        FIELD_TEST(without_lag_a_strike_meets_the_newest_place),
        FIELD_TEST(nobody_reaches_back_more_than_400_ms),
        FIELD_TEST(a_game_sets_its_own_cap),
        FIELD_TEST(a_new_body_is_not_hit_where_its_slots_last_body_stood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
