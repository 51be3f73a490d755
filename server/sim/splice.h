// Copies a short stretch of one bit stream to the end of another, as a large session does a hundred
// thousand times in a tick.
#ifndef RP_SIM_SPLICE_H
#define RP_SIM_SPLICE_H

#include "base/bits.h"

// So many bytes are read from the start of the stretch, or else up to 8 beyond its end.
enum { RP_SPLICE_READ_BYTES = 24 };

typedef struct {
    const uint8_t *bytes;
    uint32_t start; // in bits
    uint32_t count;
} rp_bit_span;

// At least its low RP_MAX_BITS_AT_ONCE are the stream's.
static inline uint64_t rp_word_at(const uint8_t *bytes, uint32_t bit) {
    uint64_t word;
    memcpy(&word, bytes + bit / 8, sizeof word);
    return word >> bit % 8;
}

// Writes a prefix of up to 32 bits, and then the stretch. Three words are copied however short that
// is, which costs less than masks or a mispredicted branch. What is written next covers the excess,
// so a stream must not end with this.
static inline void rp_splice(rp_writer *writer, uint32_t prefix, uint32_t prefix_count,
                             rp_bit_span stretch) {
    const uint32_t step = RP_MAX_BITS_AT_ONCE;
    uint32_t end = writer->bit_count + prefix_count + stretch.count;
    if (end + 3 * step > writer->capacity_bits) {
        writer->overran = true;
        return;
    }
    uint8_t *target = writer->bytes + writer->bit_count / 8;
    uint32_t lead = writer->bit_count % 8 + prefix_count;
    const uint8_t *rest = stretch.bytes + (stretch.start + step - lead) / 8;
    uint32_t shift = (stretch.start + step - lead) % 8;
    uint64_t first = writer->partial_byte | (uint64_t)prefix << writer->bit_count % 8 |
                     rp_word_at(stretch.bytes, stretch.start) << lead;
    uint64_t second = rp_word_at(rest, shift);
    uint64_t third = rp_word_at(rest + step / 8, shift);
    memcpy(target, &first, sizeof first);
    memcpy(target + step / 8, &second, sizeof second);
    memcpy(target + 2 * step / 8, &third, sizeof third);
    for (uint32_t done = 3 * step; done < lead + stretch.count; done += step) {
        uint64_t word = rp_word_at(rest + (done - step) / 8, shift);
        memcpy(target + done / 8, &word, sizeof word);
    }
    writer->bit_count = end;
    writer->partial_byte = writer->bytes[end / 8] & ((1U << end % 8) - 1);
}

#endif
