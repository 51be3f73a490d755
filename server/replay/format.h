// The frame of a replay file: a signature, and then chunks. docs/replay-format.md gives every byte.
#ifndef RP_REPLAY_FORMAT_H
#define RP_REPLAY_FORMAT_H

#include <stddef.h>
#include <stdint.h>
#include <zlib.h>

#define RP_REPLAY_SIGNATURE "RIPOSTE REPLAY\r\n"
#define RP_REPLAY_SUFFIX ".replay"
#define RP_REPLAY_FOLDER "replays"

enum {
    // Each rises only if an older reader would misread a file. Every earlier one stays readable.
    RP_REPLAY_VERSION = 1,
    RP_TRACK_VERSION = 1,

    RP_SIGNATURE_BYTES = sizeof RP_REPLAY_SIGNATURE - 1,
    RP_MAX_CHUNK_BYTES = 256 << 20,
    RP_KEY_FRAME_SECONDS = 10,
};

#define RP_FOUR_LETTERS(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

typedef enum {
    RP_CHUNK_HEADING = RP_FOUR_LETTERS('H', 'E', 'A', 'D'),
    RP_CHUNK_GAME = RP_FOUR_LETTERS('G', 'A', 'M', 'E'),
    RP_CHUNK_STAGE = RP_FOUR_LETTERS('S', 'T', 'A', 'G'),
    RP_CHUNK_KEY_FRAME = RP_FOUR_LETTERS('K', 'E', 'Y', 'F'),
    RP_CHUNK_TRACK = RP_FOUR_LETTERS('T', 'R', 'A', 'K'),
    RP_CHUNK_JOURNAL = RP_FOUR_LETTERS('J', 'O', 'U', 'R'),
    RP_CHUNK_END = RP_FOUR_LETTERS('D', 'O', 'N', 'E'),
} rp_chunk_kind;

typedef struct {
    uint32_t kind;
    uint32_t tick; // the last that had been run
    uint32_t plain_size;
    uint32_t stored_size; // less than the plain size if it is compressed
    uint32_t stored_checksum;
    uint32_t head_checksum;
} rp_chunk_head;

static inline uint32_t rp_checksum(const void *bytes, size_t size) {
    return (uint32_t)crc32_z(0, bytes, size);
}

static inline uint32_t rp_head_checksum(const rp_chunk_head *head) {
    return rp_checksum(head, offsetof(rp_chunk_head, head_checksum));
}

#endif
