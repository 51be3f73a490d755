// What the player and the host say through their pipes. The player leads, and time passes only when
// it asks, so a run gives the same bytes however slowly either of them goes.
#ifndef LOCKSTEP_RECORDS_H
#define LOCKSTEP_RECORDS_H

#include <riposte/link.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Unlike the tick rate, so that frames fall between ticks; and exact in any rounding mode.
enum { FRAME_RATE = 64 };

// The first three are those of rp_link_message_kind.
enum {
    RECORD_BEGIN_LINKED = RP_LINK_CLOSED + 1, // "MODE LEVEL": a new server, and a link to it
    RECORD_BEGIN_LISTENING,                   // the same, and the answer is the server's address
    RECORD_FRAME // the server runs for a frame, and answers with its messages and then this
};

typedef struct {
    uint8_t kind;
    uint8_t lane;
    uint16_t size;
    uint8_t bytes[RP_LINK_MAX_PACKET_BYTES + 1]; // followed by a NUL
} record;

static inline void require(bool holds, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "failed: %s\n", otherwise);
        exit(1);
    }
}

static inline void write_record(uint32_t kind, uint32_t lane, const void *bytes, size_t size) {
    record given = {.kind = (uint8_t)kind, .lane = (uint8_t)lane, .size = (uint16_t)size};
    if (size > 0) {
        memcpy(given.bytes, bytes, size);
    }
    fwrite(&given, offsetof(record, bytes) + size, 1, stdout);
}

// False once the other side has gone.
static inline bool read_record(record *taken) {
    *taken = (record){0};
    return fread(taken, offsetof(record, bytes), 1, stdin) == 1 &&
           taken->size <= RP_LINK_MAX_PACKET_BYTES &&
           fread(taken->bytes, 1, taken->size, stdin) == taken->size;
}

#endif
