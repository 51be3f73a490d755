// Bit streams, lowest bit first. Neither end ever leaves its buffer: it notes the overrun, and the
// caller looks once, at the end.
#ifndef RP_BASE_BITS_H
#define RP_BASE_BITS_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    // A writer stores whole words, so the last bytes of its buffer hold no data.
    RP_WRITER_SLACK_BYTES = 8,
    RP_MAX_BITS_AT_ONCE = 56,
};

typedef struct {
    uint8_t *bytes;
    uint32_t capacity_bits;
    uint32_t bit_count;
    uint64_t partial_byte;
    bool overran;
} rp_writer;

typedef struct {
    const uint8_t *bytes;
    uint32_t size_bits;
    uint32_t position;
    bool failed;
} rp_reader;

// How many bits tell `count` values apart.
static inline uint32_t rp_bits_for(uint32_t count) {
    return count <= 1 ? 0 : rp_highest_bit(count - 1) + 1;
}

// Maps 0, -1, 1, -2 to 0, 1, 2, 3.
static inline uint32_t rp_zigzag(int32_t value) {
    return ((uint32_t)value << 1) ^ (value < 0 ? UINT32_MAX : 0);
}

static inline int32_t rp_unzigzag(uint32_t value) {
    return (int32_t)((value >> 1) ^ (0U - (value & 1)));
}

static inline rp_writer rp_writer_on(uint8_t *buffer, size_t size) {
    return (rp_writer){.bytes = buffer,
                       .capacity_bits = (uint32_t)(size - RP_WRITER_SLACK_BYTES) * 8};
}

static inline uint32_t rp_writer_size(const rp_writer *writer) {
    return (writer->bit_count + 7) / 8;
}

// Writes the low `count` bits of `value`, up to RP_MAX_BITS_AT_ONCE.
static inline void rp_write_bits(rp_writer *writer, uint64_t value, uint32_t count) {
    uint32_t start = writer->bit_count;
    if (start + count > writer->capacity_bits) {
        writer->overran = true;
        return;
    }
    // The analyser cannot bound a count that comes from rp_highest_bit.
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
    uint64_t word = writer->partial_byte | (value & ((UINT64_C(1) << count) - 1)) << (start % 8);
    memcpy(writer->bytes + start / 8, &word, sizeof word);
    writer->partial_byte = word >> ((start % 8 + count) & ~7U);
    writer->bit_count = start + count;
}

// Returns the flag, so that what depends on it can follow in an `if`.
static inline bool rp_write_flag(rp_writer *writer, bool flag) {
    rp_write_bits(writer, flag, 1);
    return flag;
}

// Appends the first `count` bits that another writer left in its buffer.
static inline void rp_write_stream(rp_writer *writer, const uint8_t *buffer, uint32_t count) {
    while (count > 0) {
        uint32_t part = count < RP_MAX_BITS_AT_ONCE ? count : RP_MAX_BITS_AT_ONCE;
        uint64_t word;
        memcpy(&word, buffer, sizeof word);
        rp_write_bits(writer, word, part);
        buffer += RP_MAX_BITS_AT_ONCE / 8;
        count -= part;
    }
}

// An exponential Golomb code: values below 2 to the power `order` take order + 1 bits, and each
// doubling takes two more.
static inline void rp_write_number(rp_writer *writer, uint32_t value, uint32_t order) {
    uint64_t shifted = (uint64_t)value + (UINT64_C(1) << order);
    uint32_t width = rp_highest_bit(shifted);
    uint32_t zeros = width - order;
    if (zeros + 1 + width <= RP_MAX_BITS_AT_ONCE) {
        rp_write_bits(writer, (shifted << 1 | 1) << zeros, zeros + 1 + width);
    } else {
        rp_write_bits(writer, UINT64_C(1) << zeros, zeros + 1);
        rp_write_bits(writer, shifted, width);
    }
}

static inline void rp_write_signed(rp_writer *writer, int32_t value, uint32_t order) {
    rp_write_number(writer, rp_zigzag(value), order);
}

// Small whole numbers are short, and every value comes back bit for bit.
void rp_write_float(rp_writer *writer, float value);
void rp_write_bytes(rp_writer *writer, const void *bytes, size_t size);
void rp_write_text(rp_writer *writer, const char *text);

static inline rp_reader rp_reader_on(const uint8_t *bytes, size_t size) {
    return (rp_reader){.bytes = bytes, .size_bits = (uint32_t)size * 8};
}

// The next bits, with zeros past the end. Near the end it takes the stream's last word, since in a
// short packet a branch or a loop for that would often be mispredicted.
static inline uint64_t rp_peek_bits(const rp_reader *reader) {
    uint64_t word = 0;
    if (reader->size_bits < 64) {
        for (uint32_t bit = 0; bit < reader->size_bits; bit += 8) {
            word |= (uint64_t)reader->bytes[bit / 8] << bit;
        }
        return reader->position < 64 ? word >> reader->position : 0;
    }
    uint32_t first = reader->position / 8;
    uint32_t last = reader->size_bits / 8 - (uint32_t)sizeof word;
    uint32_t start = first < last ? first : last;
    memcpy(&word, reader->bytes + start, sizeof word);
    return reader->position < reader->size_bits ? word >> (reader->position - 8 * start) : 0;
}

// Returns 0, in place of what could not be read.
static inline uint32_t rp_reader_fail(rp_reader *reader) {
    reader->failed = true;
    return 0;
}

// Reads up to 32 bits.
static inline uint32_t rp_read_bits(rp_reader *reader, uint32_t count) {
    if (reader->position + count > reader->size_bits) {
        return rp_reader_fail(reader);
    }
    uint64_t word = rp_peek_bits(reader);
    reader->position += count;
    return (uint32_t)(word & ((UINT64_C(1) << count) - 1));
}

static inline bool rp_read_flag(rp_reader *reader) {
    return rp_read_bits(reader, 1) != 0;
}

// Reads rp_bits_for(count) bits, and fails unless they are below `count`.
static inline uint32_t rp_read_index(rp_reader *reader, uint32_t count) {
    uint32_t index = rp_read_bits(reader, rp_bits_for(count));
    return index < count ? index : rp_reader_fail(reader);
}

static inline uint32_t rp_read_number(rp_reader *reader, uint32_t order) {
    uint64_t next = rp_peek_bits(reader);
    uint32_t zeros = rp_lowest_bit(next | UINT64_C(1) << 33);
    uint32_t width = zeros + order;
    uint32_t end = reader->position + zeros + 1 + width;
    if (width > 32 || end > reader->size_bits) {
        return rp_reader_fail(reader);
    }
    reader->position += zeros + 1;
    next = zeros + 1 + width <= RP_MAX_BITS_AT_ONCE ? next >> (zeros + 1) : rp_peek_bits(reader);
    reader->position = end;
    uint64_t top = UINT64_C(1) << width;
    uint64_t value = (top | (next & (top - 1))) - (UINT64_C(1) << order);
    return value <= UINT32_MAX ? (uint32_t)value : rp_reader_fail(reader);
}

static inline int32_t rp_read_signed(rp_reader *reader, uint32_t order) {
    return rp_unzigzag(rp_read_number(reader, order));
}

// Fails on NaN and infinity.
float rp_read_float(rp_reader *reader);
void rp_read_bytes(rp_reader *reader, void *bytes, size_t size);

// Fails unless the text and its NUL fit in `size` bytes.
void rp_read_text(rp_reader *reader, char *text, size_t size);

#endif
