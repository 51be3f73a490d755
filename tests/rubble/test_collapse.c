#include "rubble/yard.h"

enum { RING_BLOCKS = 16, RINGS = 24 };

static void start_tower(test_field *field) {
    yard_add(field, "tower", "stone",
             "{`kind`: `arc`, `radius`: 2.5, `thickness`: 0.5, `height`: 0.6,"
             " `ring`: {`count`: 16}, `row`: {`count`: 24, `step`: [0, 0.6, 0]}}");
    yard_start(field, "{`structure`: `tower`}");
    for (uint32_t index = 0; index < 4; index++) {
        field_spawn(field, 4 + 2 * (float)index, 1);
    }
}

// All but a sliver of the lowest three rings, on the side of -x.
static void undermine(test_field *field) {
    const rp_structure *tower = rp_ruin_structure(field->world->ruin, 0);
    for (uint32_t part = 0; part < tower->part_count; part++) {
        rp_vec3 centre = tower->parts[part].mass.centre;
        if (centre.y < 1.8F && centre.x > -1.5F) {
            yard_cut(field, (rp_break){RP_BREAK_CRUMBLE, 0, part});
        }
    }
}

static float energy_of(const test_field *field) {
    float joules = 0;
    for (uint32_t index = 0; index < yard_piece_count(field, 0); index++) {
        const rp_piece *piece = yard_piece(field, 0, index);
        joules += piece->mass.kilograms * (RP_GRAVITY * rp_piece_centre(piece).y +
                                           rp_vec3_dot(piece->velocity, piece->velocity) / 2);
    }
    return joules;
}

TEST_ON_FIELD(an_undermined_tower_falls_that_way_and_gains_no_energy) {
    start_tower(field);
    const rp_structure *tower = rp_ruin_structure(field->world->ruin, 0);
    float kilograms = RING_BLOCKS * RINGS * tower->parts[0].mass.kilograms;
    float standing_joules = kilograms * RP_GRAVITY * RINGS * 0.6F / 2;
    undermine(field);
    for (uint32_t tick = 0; tick < 6 * YARD_RATE; tick++) {
        field_run(field, 1);
        assert_true(energy_of(field) <= standing_joules);
    }
    yard_settle(field, 15);
    rp_vec3 moment = {0};
    for (uint32_t index = 0; index < yard_piece_count(field, 0); index++) {
        const rp_piece *piece = yard_piece(field, 0, index);
        assert_true(piece->is_resting);
        assert_true(rp_piece_centre(piece).y > 0);
        moment = rp_vec3_along(moment, rp_piece_centre(piece), piece->mass.kilograms);
    }
    assert_true(yard_piece_count(field, 0) > 3);
    assert_true(moment.x > kilograms);
    assert_true(energy_of(field) < standing_joules / 2);
}

// Whether anything is within a hand's breadth under some point of it.
static bool is_supported(const test_field *field, const rp_piece *piece) {
    rp_box under = rp_box_grow(piece->box, 0.1F);
    under.highest.y = rp_piece_centre(piece).y;
    bool has_support = under.lowest.y <= 0;
    for (uint32_t index = 0; index < yard_piece_count(field, 0); index++) {
        const rp_piece *other = yard_piece(field, 0, index);
        has_support |= other != piece && rp_boxes_meet(under, other->box);
    }
    return has_support;
}

// Their hulls span their hollows, so they have one shape in motion and another at rest.
TEST_ON_FIELD(a_heap_of_hooks_ends_with_none_in_the_air) {
    yard_add(field, "hooks", "steel",
             "{`kind`: `group`, `ring`: {`count`: 5}, `row`: {`count`: 10, `step`: [0.05, 1.6, 0]},"
             " `parts`: [{`size`: [0.3, 0.3, 1.2], `at`: [0, 0, 1.2]},"
             " {`size`: [0.3, 0.9, 0.3], `at`: [0, 0.3, 1.65]},"
             " {`size`: [0.6, 0.3, 0.3], `at`: [0.45, 0.9, 1.65]}]}");
    yard_start(field, "{`structure`: `hooks`, `at`: [0, 0.5, 0]}");
    yard_cut(field, (rp_break){RP_BREAK_CRUMBLE, 0, 0});
    yard_loosen(field, 0, (rp_culprit){0});
    yard_settle(field, 12);
    assert_true(yard_piece_count(field, 0) >= 45);
    for (uint32_t index = 0; index < yard_piece_count(field, 0); index++) {
        assert_true(is_supported(field, yard_piece(field, 0, index)));
    }
}

static uint64_t history_of_collapse(test_field *field) {
    uint64_t hash = 0;
    field_clear(field);
    start_tower(field);
    undermine(field);
    for (uint32_t tick = 0; tick < 5 * YARD_RATE; tick++) {
        field_run(field, 1);
        hash = 31 * hash + rp_world_hash(field->world);
    }
    assert_true(yard_piece_count(field, 0) > 1);
    return hash;
}

TEST_ON_FIELD(a_collapse_repeats_bit_for_bit) {
    uint64_t first = history_of_collapse(field);
    assert_int_equal(history_of_collapse(field), first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(an_undermined_tower_falls_that_way_and_gains_no_energy),
        FIELD_TEST(a_heap_of_hooks_ends_with_none_in_the_air),
        FIELD_TEST(a_collapse_repeats_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
