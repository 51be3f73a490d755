// The packets of RP_LANE_ART. They pass between a client and the host, and no session sees them.
#ifndef RP_NET_ART_NOTES_H
#define RP_NET_ART_NOTES_H

#include "net/wire.h"

enum { RP_ART_NOTE_BYTES = 16, RP_ART_CHUNK_BYTES = 1024, RP_ART_WINDOW_BYTES = 48 << 10 };

// A client asks for the bytes from `start` to `end` of the bundle with that hash. A host says that
// its bundle has that hash and ends at `end`; any bytes after its note are those from `start` on.
typedef struct {
    uint64_t hash;
    uint32_t start;
    uint32_t end;
} rp_art_note;

// The buffer has RP_PACKET_BUFFER_BYTES.
static inline void rp_art_note_write(const rp_art_note *note, uint8_t *buffer) {
    rp_writer writer = rp_writer_on(buffer, RP_PACKET_BUFFER_BYTES);
    rp_write_bits(&writer, (uint32_t)note->hash, 32);
    rp_write_bits(&writer, note->hash >> 32, 32);
    rp_write_bits(&writer, note->start, 32);
    rp_write_bits(&writer, note->end, 32);
}

static inline bool rp_art_note_read(rp_art_note *note, const uint8_t *bytes, size_t size) {
    rp_reader reader = rp_reader_on(bytes, size);
    note->hash = rp_read_bits(&reader, 32);
    note->hash |= (uint64_t)rp_read_bits(&reader, 32) << 32;
    note->start = rp_read_bits(&reader, 32);
    note->end = rp_read_bits(&reader, 32);
    return !reader.failed && note->start <= note->end;
}

#endif
