// What a reported collision does to a piece and to what stands.
#include "breaking/quarry.h"

// A point of damage for each 100 J. A bond of a square metre bears 50, and no part ever breaks.
static const char brittle[] = "{`strength`: 1e6, `bonds`: {`strength`: 50, `tension`: 1e3},"
                              " `impact`: {`speed`: 4, `joules`: 100}}";

static const char beam[] = "{`material`: `stone`, `anchored`: false, `parts`: [{`size`: [8, 1, 1], "
                           "`split`: [[8, 1, 1]]}]}";

static const rp_culprit ana = {.body = 7, .pilot = 1};
static const rp_culprit ben = {.body = 8, .pilot = 2};

// High enough to meet nothing during a test.
static rp_piece *loose_beam(test_field *field) {
    rp_ruin *ruin = quarry_start(field, brittle, beam, "{`structure`: `thing`, `at`: [0, 50, 0]}");
    rp_solid_part solid = quarry_solid_at(field, (rp_vec3){0, 50.5F, 0});
    rp_breaking_hit(field->world, &solid, (rp_vec3){0, 50.5F, 0}, (rp_vec3){0, 0, 1},
                    &(rp_battering){.impulse = 1, .element = RP_NONE, .culprit = ana});
    field_run(field, 1);
    assert_int_equal(ruin->piece_count, 1);
    return ruin->wrecks[0]->pieces.items[0];
}

static uint32_t pieces_after(test_field *field, float speed, float joules, rp_culprit culprit) {
    const rp_piece *piece = field->world->ruin->wrecks[0]->pieces.items[0];
    rp_breaking_collide(field->world, &(rp_collision){0, piece->parts[0], rp_piece_centre(piece),
                                                      speed, joules, culprit});
    field_run(field, 1);
    return field->world->ruin->piece_count;
}

TEST_ON_FIELD(a_slow_collision_breaks_nothing_however_heavy) {
    loose_beam(field);
    assert_int_equal(pieces_after(field, 3.9F, 1e9F, ana), 1);
}

// Half of the damage goes into the crack, which needs 50.
TEST_ON_FIELD(a_piece_cracks_through_if_the_energy_pays_for_the_section) {
    loose_beam(field);
    assert_int_equal(pieces_after(field, 5, 9900, ana), 1);
    assert_int_equal(pieces_after(field, 5, 10100, ana), 2);
}

TEST_ON_FIELD(more_energy_cracks_each_half_again_up_to_eight_pieces) {
    static const struct {
        float cracks_paid;
        uint32_t pieces;
    } cases[] = {{2.9F, 2}, {3.1F, 4}, {7.1F, 8}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        loose_beam(field);
        assert_int_equal(pieces_after(field, 5, 10000 * cases[index].cracks_paid, ana),
                         cases[index].pieces);
        field_clear(field);
    }
}

static void assert_blamed(const test_field *field, rp_culprit culprit) {
    const rp_pointers *pieces = &field->world->ruin->wrecks[0]->pieces;
    for (uint32_t index = 0; index < pieces->count; index++) {
        rp_culprit blamed = rp_breaking_piece_culprit(field->world, pieces->items[index]);
        assert_memory_equal(&blamed, &culprit, sizeof culprit);
    }
}

TEST_ON_FIELD(the_halves_of_a_piece_keep_its_culprit_until_another_hits_them) {
    loose_beam(field);
    assert_int_equal(pieces_after(field, 5, 10100, (rp_culprit){0}), 2);
    assert_blamed(field, ana);
    quarry_hit(field, rp_piece_centre(field->world->ruin->wrecks[0]->pieces.items[0]), 1);
    field_run(field, 1);
    assert_blamed(field, ana);
    rp_breaking_blast(field->world, &(rp_blast){{0, 50, 0}, 9, {.share = 1}, .cover = 1},
                      &(rp_battering){.amount = 1, .element = RP_NONE, .culprit = ben});
    field_run(field, 1);
    assert_blamed(field, ben);
}

// Half of 3,200 damage on a strength of 100 makes a crater with a radius of a metre.
TEST_ON_FIELD(a_collision_knocks_a_hole_in_what_stands) {
    rp_ruin *ruin = quarry_start(field, "{`strength`: 100, `impact`: {`joules`: 1}}",
                                 "{`material`: `stone`, `anchors`: [`-x`, `+x`, `-y`],"
                                 " `parts`: [{`size`: [6, 4, 0.2], `split`: [[24, 16, 1]]}]}",
                                 NULL);
    rp_breaking_collide(field->world, &(rp_collision){0, 0, {0.1F, 2.1F, -0.1F}, 9, 3200, ben});
    field_run(field, 1);
    for (int step = -5; step <= 5; step++) {
        float x = 0.1F + 0.5F * (float)step;
        bool is_open =
            rp_level_trace(&ruin->level, (rp_vec3){x, 2.1F, -1}, (rp_vec3){x, 2.1F, 1}, 0) == 1;
        assert_true(step == -2 || step == 2 || is_open == (step > -2 && step < 2));
    }
    assert_int_equal(rp_breaking_site_culprit(field->world, 0).pilot, ben.pilot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_slow_collision_breaks_nothing_however_heavy),
        FIELD_TEST(a_piece_cracks_through_if_the_energy_pays_for_the_section),
        FIELD_TEST(more_energy_cracks_each_half_again_up_to_eight_pieces),
        FIELD_TEST(the_halves_of_a_piece_keep_its_culprit_until_another_hits_them),
        FIELD_TEST(a_collision_knocks_a_hole_in_what_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
