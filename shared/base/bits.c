#include "base/bits.h"

#include "base/scalar.h"

enum { WHOLE_FLOAT_ORDER = 5, LARGEST_SHORT_FLOAT = 1 << 16, TEXT_LENGTH_ORDER = 7 };

void rp_write_float(rp_writer *writer, float value) {
    bool is_small = fabsf(value) <= LARGEST_SHORT_FLOAT;
    int32_t whole = is_small ? (int32_t)value : 0;
    if (rp_write_flag(writer, rp_float_to_bits((float)whole) == rp_float_to_bits(value))) {
        rp_write_signed(writer, whole, WHOLE_FLOAT_ORDER);
    } else {
        rp_write_bits(writer, rp_float_to_bits(value), 32);
    }
}

void rp_write_bytes(rp_writer *writer, const void *bytes, size_t size) {
    for (size_t index = 0; index < size; index++) {
        rp_write_bits(writer, ((const uint8_t *)bytes)[index], 8);
    }
}

void rp_write_text(rp_writer *writer, const char *text) {
    size_t length = strlen(text);
    rp_write_number(writer, (uint32_t)length, TEXT_LENGTH_ORDER);
    rp_write_bytes(writer, text, length);
}

float rp_read_float(rp_reader *reader) {
    if (rp_read_flag(reader)) {
        return (float)rp_read_signed(reader, WHOLE_FLOAT_ORDER);
    }
    float value = rp_float_from_bits(rp_read_bits(reader, 32));
    return isfinite(value) ? value : (float)rp_reader_fail(reader);
}

void rp_read_bytes(rp_reader *reader, void *bytes, size_t size) {
    for (size_t index = 0; index < size; index++) {
        ((uint8_t *)bytes)[index] = (uint8_t)rp_read_bits(reader, 8);
    }
}

void rp_read_text(rp_reader *reader, char *text, size_t size) {
    uint32_t length = rp_read_number(reader, TEXT_LENGTH_ORDER);
    if (length >= size) {
        length = rp_reader_fail(reader);
    }
    rp_read_bytes(reader, text, length);
    text[length] = '\0';
    if (strlen(text) != length) {
        rp_reader_fail(reader);
    }
}
