// Attitudes and flags in placements.
#include "base/hash.h"
#include "character/attitude.h"
#include "net/entity.h"
#include "pawns/yard.h"

static rp_quat random_rotation(uint32_t *seed) {
    float parts[4];
    for (size_t index = 0; index < RP_COUNT_OF(parts); index++) {
        // Whole numbers give the axes, and the seams of the packing.
        parts[index] = rp_random_below(seed, 2) == 0 ? (float)rp_random_below(seed, 3) - 1
                                                     : rp_random_fraction(seed) * 2 - 1;
    }
    return rp_quat_normalize((rp_quat){parts[0], parts[1], parts[2], parts[3]});
}

TEST(a_packed_attitude_is_right_to_a_third_of_a_degree) {
    uint32_t seed = 1;
    for (int count = 0; count < 200000; count++) {
        rp_attitude attitude = {0};
        rp_quat rotation = random_rotation(&seed);
        rp_attitude_set(&attitude, rotation);
        assert_near(degrees_apart(rp_attitude_unpack(attitude.packed), rotation), 0, 1.0 / 3);
    }
}

TEST(any_bits_unpack_to_a_rotation) {
    uint32_t seed = 1;
    for (int count = 0; count < 200000; count++) {
        rp_attitude attitude = {.rotation = rp_attitude_unpack(rp_random_bits(&seed))};
        assert_true(rp_attitude_is_sound(&attitude));
    }
}

// Returns how many bits it took.
static uint32_t send(rp_placement before, rp_placement after) {
    uint8_t bytes[RP_PACKET_BUFFER_BYTES] = {0};
    rp_facts facts = {.references = 1};
    rp_entity baseline = {1, before, &facts};
    rp_writer writer = rp_writer_on(bytes, RP_MAX_PACKET_BYTES);
    rp_entity_write(&writer, NULL, &(rp_baselines){1, 1, {&before}, {&facts}},
                    &(rp_entity){1, after, &facts});
    rp_reader reader = rp_reader_on(bytes, rp_writer_size(&writer));
    rp_entity entity = rp_entity_read(&reader, NULL, 1, &baseline, 1);
    assert_false(reader.failed);
    assert_int_equal(reader.position, writer.bit_count);
    assert_memory_equal(&entity.placement, &after, sizeof after);
    return writer.bit_count;
}

static rp_placement random_placement(uint32_t *seed) {
    uint8_t flags = (uint8_t)rp_random_below(seed, 32);
    uint32_t attitude = rp_random_bits(seed) >> (2 + 10 * rp_random_below(seed, 3));
    return (rp_placement){.flags = flags,
                          .lift = flags & RP_PLACED_FALLEN ? (uint8_t)rp_random_bits(seed) : 0,
                          .attitude = flags & (RP_PLACED_TURNED | RP_PLACED_FALLEN) ? attitude : 0};
}

TEST(every_change_of_flags_and_attitude_arrives) {
    uint32_t seed = 1;
    for (int count = 0; count < 20000; count++) {
        rp_placement before = random_placement(&seed);
        send(before, random_placement(&seed));
    }
}

TEST(a_walker_pays_nothing_and_a_body_that_does_not_turn_one_bit) {
    rp_placement moved = {.spot.x = 3};
    uint32_t step = send((rp_placement){0}, moved);
    assert_int_equal(step, 3 + 2 * 3 + 2 + 1 + 1);
    rp_placement turned = {.flags = RP_PLACED_TURNED, .attitude = 123456};
    moved = turned;
    moved.spot.x = 3;
    assert_int_equal(send(turned, moved), step + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packed_attitude_is_right_to_a_third_of_a_degree),
        cmocka_unit_test(any_bits_unpack_to_a_rotation),
        cmocka_unit_test(every_change_of_flags_and_attitude_arrives),
        cmocka_unit_test(a_walker_pays_nothing_and_a_body_that_does_not_turn_one_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
