// Alters a real server's packets. A flipped bit mostly ends the connection at once, so it also
// makes forgeries that are well formed, and get as far as being run and shown.
#ifndef RP_TESTS_HOSTILE_FORGER_H
#define RP_TESTS_HOSTILE_FORGER_H

#include "base/hash.h"
#include "src/client.h"

typedef struct {
    uint32_t generator;
    uint32_t forgeries;
    rp_pool pool;
    rp_fact_draft draft;
    rp_parcel parcel;
    rp_letter letters[RP_LETTER_KIND_COUNT]; // the last real one of each kind
} forger;

static inline bool one_in(forger *self, uint32_t odds) {
    return rp_random_below(&self->generator, odds) == 0;
}

// A number near that one or at the edge of some range, as an integer or as a float.
uint32_t forge_word(forger *self, uint32_t word);

// Each changes a packet, whose buffer has RP_PACKET_BUFFER_BYTES, and returns its new size.
size_t forge_bytes(forger *self, uint8_t *packet, size_t size);
size_t forge_snapshot(forger *self, const rp_play *play, uint8_t *packet, size_t size);

// Writes a letter of any kind, like the last real one if there was one.
size_t forge_letter(forger *self, uint8_t *packet);
void forger_read_letters(forger *self, const uint8_t *packet, size_t size);

void forger_release(forger *self);

#endif
