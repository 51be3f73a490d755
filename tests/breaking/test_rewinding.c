// A strike meets the structures as its striker saw them.
#include "breaking/quarry.h"

enum { LAG_TICKS = 6 };

static const rp_vec3 in_wall = {0, AIM_HEIGHT, 1};

static const char *const forms[] = {"`hitscan`: {`range`: 9}", "`projectile`: {`speed`: 500}",
                                    "`sweep`: {`reach`: 3}", "`area`: {`radius`: 3}",
                                    "`beam`: {`range`: 9, `period`: 9}"};

// The wall goes `age` ticks before the one in which the strike is made.
static bool reaches_past_wall(test_field *field, const char *form, uint32_t lag, uint32_t age,
                              bool only_falls) {
    field_add_act(
        field,
        rp_arena_format(&field->arena, "{`strike`: {%s, `effects`: [`hurt`]}}, {`wait`: 1}", form));
    rp_ruin *ruin =
        quarry_start(field, "{}", "{`material`: `stone`, `parts`: [{`size`: [3, 3, 0.2]}]}",
                     "{`structure`: `thing`, `at`: [0, 0, 1]}");
    rp_actor *striker = field_spawn(field, 0, 0);
    rp_actor *victim = field_spawn(field, 0, 2);
    field_run(field, TICK_RATE);
    if (only_falls) {
        ruin->tick = field->world->stage.tick + 1;
        rp_breaking_break(field->world, (rp_break){.kind = RP_BREAK_BOND}, (rp_culprit){0});
        rp_ruin_sort_out(ruin);
        rp_piece *piece = ruin->wrecks[0]->pieces.items[0];
        rp_piece_move(ruin, piece, (rp_rigid_pose){{50, 0, 0}, piece->pose.rotation});
    } else {
        quarry_hit(field, in_wall, 1e6F);
    }
    field_run(field, age);
    field_controls(field, striker)->view_lag = (uint16_t)(lag * RP_LAG_STEPS_IN_TICK);
    field_act(field, striker);
    field_run(field, 2);
    bool has_reached = field_damage(field, victim) > 0;
    field_clear(field);
    return has_reached;
}

TEST_ON_FIELD(broken_cover_stops_nothing_from_the_next_tick) {
    for (size_t form = 0; form < RP_COUNT_OF(forms); form++) {
        assert_true(reaches_past_wall(field, forms[form], 0, 1, false));
    }
}

TEST_ON_FIELD(cover_stops_a_striker_who_still_saw_it_and_no_other) {
    for (size_t form = 0; form < RP_COUNT_OF(forms); form++) {
        assert_false(reaches_past_wall(field, forms[form], LAG_TICKS, LAG_TICKS - 1, false));
        assert_true(reaches_past_wall(field, forms[form], LAG_TICKS, LAG_TICKS, false));
    }
}

TEST_ON_FIELD(cover_that_has_come_loose_since_is_still_in_its_place) {
    assert_false(reaches_past_wall(field, forms[0], LAG_TICKS, 1, true));
}

// A sheet 20 m high falls across the shot's way after 0.6 s, just before the shot gets there.
TEST_ON_FIELD(a_slow_projectile_meets_a_piece_that_has_only_just_come_into_its_way) {
    for (uint32_t delay = 0; delay < 8; delay++) {
        field_add_act(field, "{`strike`: {`projectile`: {`speed`: 8}, `effects`: [`hurt`]}}");
        quarry_start(field, "{`strength`: 1e9}",
                     "{`material`: `stone`, `parts`: [{`size`: [3, 20, 0.1]}]}",
                     rp_arena_format(&field->arena, "{`structure`: `thing`, `at`: [0, 2.9, %g]}",
                                     5.25 + 0.25 * delay));
        rp_actor *striker = field_spawn(field, 0, 0);
        rp_actor *victim = field_spawn(field, 0, 9);
        rp_breaking_break(field->world, (rp_break){.kind = RP_BREAK_BOND}, (rp_culprit){0});
        field_act(field, striker);
        field_run(field, 80);
        assert_true(field_damage(field, victim) == 0);
        field_clear(field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(broken_cover_stops_nothing_from_the_next_tick),
        FIELD_TEST(cover_stops_a_striker_who_still_saw_it_and_no_other),
        FIELD_TEST(cover_that_has_come_loose_since_is_still_in_its_place),
        FIELD_TEST(a_slow_projectile_meets_a_piece_that_has_only_just_come_into_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
