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

static uint32_t fail(rp_reader *reader) {
    reader->failed = true;
    return 0;
}

uint32_t rp_read_index(rp_reader *reader, uint32_t count) {
    uint32_t index = rp_read_bits(reader, rp_bits_for(count));
    return index < count ? index : fail(reader);
}

uint32_t rp_read_long_number(rp_reader *reader, uint32_t zeros, uint32_t order) {
    uint32_t width = zeros + order;
    if (width > 32 || reader->position + zeros + 1 > reader->size_bits) {
        return fail(reader);
    }
    reader->position += zeros + 1;
    uint64_t shifted = UINT64_C(1) << width | rp_read_bits(reader, width);
    uint64_t value = shifted - (UINT64_C(1) << order);
    return value <= UINT32_MAX ? (uint32_t)value : fail(reader);
}

float rp_read_float(rp_reader *reader) {
    if (rp_read_flag(reader)) {
        return (float)rp_read_signed(reader, WHOLE_FLOAT_ORDER);
    }
    float value = rp_float_from_bits(rp_read_bits(reader, 32));
    return isfinite(value) ? value : (float)fail(reader);
}

void rp_read_bytes(rp_reader *reader, void *bytes, size_t size) {
    for (size_t index = 0; index < size; index++) {
        ((uint8_t *)bytes)[index] = (uint8_t)rp_read_bits(reader, 8);
    }
}

void rp_read_text(rp_reader *reader, char *text, size_t size) {
    uint32_t length = rp_read_number(reader, TEXT_LENGTH_ORDER);
    if (length >= size) {
        length = fail(reader);
    }
    rp_read_bytes(reader, text, length);
    text[length] = '\0';
    if (strlen(text) != length) {
        fail(reader);
    }
}
