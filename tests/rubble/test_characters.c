#include "rubble/yard.h"
#include "sim/damage/fates.h"

static const rp_culprit nobody = {0};

// The usual damage of a material, for each kilojoule.
static const float damage_rate = 20;
static const float weight = 80;

static rp_motion *motion_of(const rp_actor *actor) {
    return &rp_body_of(actor->state)->motion;
}

TEST_ON_FIELD(a_falling_block_hurts_by_the_energy_of_the_collision_and_slips_off) {
    yard_add(field, "block", "steel", "{`size`: [0.25, 0.25, 0.25]}");
    yard_start(field, "{`structure`: `block`, `at`: [0, 6.8, 0]}");
    const rp_actor *victim = field_spawn(field, 0, 0);
    const rp_piece *piece = yard_loosen(field, 0, nobody);
    yard_settle(field, 6);
    float kilograms = YARD_DENSITY / 64;
    float reduced = kilograms * 5 * weight / (kilograms + 5 * weight);
    float expected = damage_rate * reduced * RP_GRAVITY * 5 / 1000;
    assert_near(field_damage(field, victim), expected, 0.05 * expected);
    assert_near(rp_piece_centre(piece).y, 0.125, 0.02);
    assert_near(rp_vec3_length(position_of(victim)), 0, 0.2);
}

TEST_ON_FIELD(a_slab_kills_with_credit_to_whoever_dropped_it_and_spares_one_beside_it) {
    yard_add(field, "slab", "steel", "{`size`: [3, 0.3, 3]}");
    yard_start(field, "{`structure`: `slab`, `at`: [0, 6, 0]}");
    const rp_actor *victim = field_spawn(field, 0, 0);
    const rp_actor *bystander = field_spawn(field, 1.95F, 0);
    const rp_actor *culprit = field_spawn(field, 20, 0);
    yard_loosen(field, 0, (rp_culprit){.body = culprit->id});
    yard_settle(field, 6);
    assert_true(rp_body_of(victim->state)->is_dead);
    rp_credit credit = rp_ledger_credit(&rp_fate_of(field->world, victim->id)->ledger, 0);
    assert_int_equal(credit.killer.body, culprit->id);
    assert_near(field_damage(field, bystander), 0, 0);
    assert_near(position_of(bystander).x, 1.95, 1e-3);
}

TEST_ON_FIELD(one_who_stands_in_the_gap_of_a_falling_ring_is_unhurt) {
    yard_add(
        field, "ring", "steel",
        "{`kind`: `arc`, `radius`: 1.2, `thickness`: 0.4, `height`: 0.5, `ring`: {`count`: 8}}");
    yard_start(field, "{`structure`: `ring`, `at`: [0, 8, 0]}");
    const rp_actor *actor = field_spawn(field, 0, 0);
    yard_loosen(field, 0, nobody);
    yard_settle(field, 6);
    assert_near(field_damage(field, actor), 0, 0);
}

TEST_ON_FIELD(a_slow_heavy_piece_pushes_without_harm) {
    yard_add(field, "block", "steel", "{`size`: [3, 2, 3]}");
    yard_start(field, "{`structure`: `block`, `at`: [0, 0.01, 0]}");
    const rp_actor *actor = field_spawn(field, 1.95F, 0);
    rp_piece *piece = yard_loosen(field, 0, nobody);
    rp_rubble_push(field->world, piece, (rp_vec3){2.8F * piece->mass.kilograms, 0, 0},
                   rp_piece_centre(piece));
    yard_settle(field, 4);
    assert_true(rp_piece_centre(piece).x > 0.4F);
    assert_true(position_of(actor).x >= rp_piece_centre(piece).x + 1.5F + WALKER_RADIUS - 0.03F);
    assert_near(field_damage(field, actor), 0, 0);
}

static const rp_actor *stand_on(test_field *field, float height) {
    const rp_actor *actor = field_spawn(field, 0, 0);
    *motion_of(actor) = (rp_motion){.position = {0, height + 0.2F, 0}};
    field_run(field, YARD_RATE / 2);
    assert_true(motion_of(actor)->is_grounded);
    assert_near(position_of(actor).y, height, 0.03);
    return actor;
}

TEST_ON_FIELD(a_character_stands_on_settled_rubble_and_falls_when_that_is_gone) {
    yard_add(field, "cube", "steel", "{`size`: [1, 1, 1]}");
    yard_start(field, "{`structure`: `cube`, `at`: [0, 3, 0]}");
    yard_loosen(field, 0, nobody);
    yard_settle(field, 3);
    const rp_actor *actor = stand_on(field, 1);
    yard_cut(field, (rp_break){RP_BREAK_CRUMBLE, 0, 0});
    field_run(field, YARD_RATE / 2);
    assert_near(position_of(actor).y, 0, 0.03);
}

TEST_ON_FIELD(a_character_rides_a_falling_floor_and_ends_on_top_of_it) {
    yard_add(field, "floor", "steel", "{`size`: [4, 0.4, 4]}");
    yard_start(field, "{`structure`: `floor`, `at`: [0, 3, 0]}");
    const rp_actor *actor = stand_on(field, 3.4F);
    yard_loosen(field, 0, nobody);
    yard_settle(field, 4);
    field_run(field, YARD_RATE / 2);
    assert_true(motion_of(actor)->is_grounded);
    assert_near(position_of(actor).y, 0.4, 0.03);
    assert_near(position_of(actor).x, 0, 0.1);
    assert_near(field_damage(field, actor), 0, 0);
}

TEST_ON_FIELD(nobody_is_left_inside_a_piece_that_has_come_to_rest) {
    yard_add(field, "slab", "steel", "{`size`: [12, 0.5, 12]}");
    yard_start(field, "{`structure`: `slab`, `at`: [0, 1.9, 0]}");
    const rp_actor *actor = field_spawn(field, 0, 0);
    yard_loosen(field, 0, nobody);
    yard_settle(field, 4);
    field_run(field, YARD_RATE / 2);
    rp_vec3 place = position_of(actor);
    assert_false(rp_body_of(actor->state)->is_dead);
    assert_true(place.y > 0.47F || rp_max(fabsf(place.x), fabsf(place.z)) > 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_falling_block_hurts_by_the_energy_of_the_collision_and_slips_off),
        FIELD_TEST(a_slab_kills_with_credit_to_whoever_dropped_it_and_spares_one_beside_it),
        FIELD_TEST(one_who_stands_in_the_gap_of_a_falling_ring_is_unhurt),
        FIELD_TEST(a_slow_heavy_piece_pushes_without_harm),
        FIELD_TEST(a_character_stands_on_settled_rubble_and_falls_when_that_is_gone),
        FIELD_TEST(a_character_rides_a_falling_floor_and_ends_on_top_of_it),
        FIELD_TEST(nobody_is_left_inside_a_piece_that_has_come_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
