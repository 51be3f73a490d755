#include "base/bits.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "support/check.h"

#include <stdlib.h>

TEST(numbers_come_back_in_every_order) {
    const uint32_t values[] = {0, 1, 31, 32, 65535, INT32_MAX, UINT32_MAX};
    for (uint32_t order = 0; order < 32; order++) {
        uint8_t buffer[256];
        rp_writer writer = rp_writer_on(buffer, sizeof buffer);
        for (size_t index = 0; index < RP_COUNT_OF(values); index++) {
            rp_write_number(&writer, values[index], order);
            rp_write_signed(&writer, (int32_t)~values[index], order);
        }
        rp_reader reader = rp_reader_on(buffer, rp_writer_size(&writer));
        for (size_t index = 0; index < RP_COUNT_OF(values); index++) {
            assert_int_equal(rp_read_number(&reader, order), values[index]);
            assert_int_equal(rp_read_signed(&reader, order), (int32_t)~values[index]);
        }
        assert_false(reader.failed || writer.overran);
    }
}

TEST(floats_and_text_come_back_bit_for_bit) {
    const float values[] = {0.0F, -0.0F, 3, -65536, 65537, 0.1F, FLT_MAX, FLT_MIN};
    uint8_t buffer[128];
    rp_writer writer = rp_writer_on(buffer, sizeof buffer);
    for (size_t index = 0; index < RP_COUNT_OF(values); index++) {
        rp_write_float(&writer, values[index]);
    }
    rp_write_text(&writer, "parry");
    rp_write_float(&writer, INFINITY);
    rp_reader reader = rp_reader_on(buffer, rp_writer_size(&writer));
    for (size_t index = 0; index < RP_COUNT_OF(values); index++) {
        assert_int_equal(rp_float_to_bits(rp_read_float(&reader)), rp_float_to_bits(values[index]));
    }
    char text[6];
    rp_read_text(&reader, text, sizeof text);
    assert_string_equal(text, "parry");
    assert_false(reader.failed);
    rp_read_float(&reader);
    assert_true(reader.failed);
}

TEST(a_full_writer_notes_the_overrun) {
    uint8_t buffer[2 + RP_WRITER_SLACK_BYTES];
    rp_writer writer = rp_writer_on(buffer, sizeof buffer);
    rp_write_bits(&writer, 0xffff, 16);
    assert_false(writer.overran);
    rp_write_flag(&writer, true);
    assert_true(writer.overran);
    assert_int_equal(rp_writer_size(&writer), 2);
}

TEST(a_reader_stays_in_its_buffer) {
    uint32_t generator = 1;
    for (uint32_t round = 0; round < 2000; round++) {
        uint32_t size = 1 + rp_random_below(&generator, 12);
        uint8_t *bytes = rp_allocate(size, 1);
        bytes[rp_random_below(&generator, size)] = (uint8_t)rp_random_bits(&generator);
        rp_reader reader = rp_reader_on(bytes, size);
        for (uint32_t read = 0; read < 100; read++) {
            rp_read_number(&reader, round % 8);
            assert_true(reader.position <= reader.size_bits);
        }
        assert_true(reader.failed);
        free(bytes);
    }
}

TEST(a_peek_gives_the_next_bits_and_then_zeros_wherever_it_is) {
    uint32_t generator = 7;
    for (uint32_t size = 1; size <= 20; size++) {
        uint8_t *bytes = rp_allocate(size, 1);
        for (uint32_t index = 0; index < size; index++) {
            bytes[index] = (uint8_t)rp_random_bits(&generator);
        }
        rp_reader reader = rp_reader_on(bytes, size);
        for (; reader.position <= 8 * size; reader.position++) {
            for (uint32_t offset = 0; offset < RP_MAX_BITS_AT_ONCE; offset++) {
                uint32_t bit = reader.position + offset;
                assert_int_equal(rp_peek_bits(&reader) >> offset & 1,
                                 bit < 8 * size ? bytes[bit / 8] >> bit % 8 & 1 : 0);
            }
        }
        free(bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_come_back_in_every_order),
        cmocka_unit_test(a_peek_gives_the_next_bits_and_then_zeros_wherever_it_is),
        cmocka_unit_test(floats_and_text_come_back_bit_for_bit),
        cmocka_unit_test(a_full_writer_notes_the_overrun),
        cmocka_unit_test(a_reader_stays_in_its_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
