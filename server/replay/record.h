// What the journal and the track are made of: a kind, some numbers and some bytes. A reader skips
// the kinds and the numbers that it does not know, and takes missing numbers for 0.
#ifndef RP_REPLAY_RECORD_H
#define RP_REPLAY_RECORD_H

#include "replay/spool.h"

enum { RP_RECORD_NUMBERS = 64 };

typedef struct {
    uint32_t kind;
    uint32_t count;
    uint32_t numbers[RP_RECORD_NUMBERS];
    const uint8_t *bytes;
    uint32_t size;
} rp_record;

void rp_record_write(rp_tape *tape, uint32_t kind, const uint32_t *numbers, uint32_t count,
                     const void *bytes, size_t size);

#define RP_WRITE_NUMBERS(tape, kind, ...)                        \
    rp_record_write(tape, kind, (const uint32_t[]){__VA_ARGS__}, \
                    sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t), NULL, 0)

typedef struct {
    const uint8_t *next;
    size_t left;
    bool has_failed;
} rp_record_reader;

static inline rp_record_reader rp_records_in(const rp_bytes *bytes) {
    return (rp_record_reader){.next = bytes->items, .left = bytes->count};
}

// False at the end, and for one that is malformed. Its bytes are the reader's.
bool rp_record_read(rp_record_reader *reader, rp_record *record);

static inline uint64_t rp_join_halves(const uint32_t *halves) {
    return halves[0] | (uint64_t)halves[1] << 32;
}

#endif
