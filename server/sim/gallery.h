// The public part of every actor in the last snapshots, and the deltas between them. Each delta is
// encoded once, for all the clients that have the same baseline and audience.
#ifndef RP_SIM_GALLERY_H
#define RP_SIM_GALLERY_H

#include "net/entity.h"
#include "sim/atlas.h"
#include "sim/world.h"

enum { RP_FOR_ALL, RP_FOR_ALLIES, RP_AUDIENCE_COUNT };

// Those whom an actor's facts name, and who may be out of a client's view.
enum { RP_REGARD_LISTENER, RP_REGARD_GAZE, RP_REGARD_COUNT };

typedef struct {
    rp_actor_id id;
    uint32_t changed_in; // the snapshot
    rp_placement placement;
    uint16_t regards[RP_REGARD_COUNT];  // slots plus 1, or 0
    rp_facts *facts[RP_AUDIENCE_COUNT]; // the second only in a game that tells allies more
} rp_portrait;

// What choosing needs of an actor, packed so that a client's pass reads little memory.
typedef struct {
    rp_vec3 position;
    rp_actor_id id;
    uint32_t since;          // the first snapshot in which this actor had the slot
    uint16_t confiding_team; // 0 unless its allies are told more
    uint16_t still_for;      // snapshots since what everyone sees of it last changed
} rp_landmark;

// Deltas lie end to end on a tape, in the order in which they were first needed. So clients who see
// the same actors are sent long stretches of it.
typedef struct {
    uint32_t start;     // in bits
    uint32_t bit_count; // 0 until it is encoded
    uint32_t uses;      // how often it has been sent
} rp_delta;

typedef struct {
    rp_delta *delta;
    rp_entity_bill bill;
} rp_billed_delta;

typedef struct {
    const rp_wire *wire;
    rp_pool *pool;
    bool has_team_secrets;
    float view_distance;
    uint32_t number; // of the newest snapshot
    rp_portrait *portraits;
    uint32_t row_lengths[RP_SNAPSHOT_RING];
    uint32_t usual_slot_count; // for which a client's sets have room from the start
    uint64_t *occupied;        // the slots in which the newest snapshot has somebody
    uint64_t *arrived;         // those of them in which the one before had another, or nobody
    uint64_t *regarded;        // the slots that somebody speaks to or looks at
    bool has_regards;
    rp_landmark *landmarks; // of the occupied slots
    rp_atlas_page *atlas;   // likewise
    rp_page_scan *scan;
    rp_fact_draft draft;

    rp_delta *deltas;         // by age, slot and audience
    rp_billed_delta *encoded; // those that are on the tape
    uint32_t encoded_count;
    rp_writer tape;
    uint32_t tape_number; // how often it has been begun again

    // Whole packets are entered as head, and each writer moves its own part from there. Deltas are
    // moved to the records, and on to their kinds when they are settled.
    rp_field_totals ledger;
} rp_gallery;

// An actor in view stays so until it is this much further, so that none flickers at the edge.
#define RP_VIEW_STICKINESS 1.05F

void rp_gallery_create(rp_gallery *gallery, const rp_wire *wire, rp_pool *pool,
                       float view_distance);
void rp_gallery_release(rp_gallery *gallery);

// `players` gives the id of each slot's player, or 0.
void rp_gallery_capture(rp_gallery *gallery, rp_world *world, const uint32_t *players);

// In place of that, for a gallery without team secrets: an empty snapshot, and then each actor.
void rp_gallery_begin(rp_gallery *gallery, uint32_t number, uint32_t slot_count);
void rp_gallery_add(rp_gallery *gallery, rp_actor_id id, rp_placement placement,
                    const rp_fact_draft *facts);

// The portraits of one of the last snapshots, by slot.
rp_portrait *rp_gallery_row(const rp_gallery *gallery, uint32_t number);

// Call it before a client's pass. It may forget the deltas of earlier passes.
void rp_gallery_make_room(rp_gallery *gallery);

// Enters the uses of its deltas in the ledger, and forgets them.
void rp_gallery_settle(rp_gallery *gallery);

// Gives NULL if there is no room for it in this pass.
rp_delta *rp_gallery_encode(rp_gallery *gallery, rp_delta *delta, uint32_t slot, uint32_t age,
                            uint32_t audience);

// The deltas of that age, by slot and then by audience.
static inline rp_delta *rp_gallery_deltas(const rp_gallery *gallery, uint32_t age) {
    return gallery->deltas + (size_t)age * gallery->wire->slot_count * RP_AUDIENCE_COUNT;
}

static inline rp_delta *rp_gallery_delta(rp_gallery *gallery, uint32_t slot, uint32_t age,
                                         uint32_t audience) {
    rp_delta *delta = rp_gallery_deltas(gallery, age) + slot * RP_AUDIENCE_COUNT + audience;
    return delta->bit_count != 0 ? delta : rp_gallery_encode(gallery, delta, slot, age, audience);
}

// Appends the tape from one bit up to another. Whole bytes go at a time, so both shifts stay the
// same.
static inline void rp_gallery_write(const rp_gallery *gallery, uint32_t start, uint32_t end,
                                    rp_writer *writer) {
    const uint32_t step_bytes = RP_MAX_BITS_AT_ONCE / 8;
    if (writer->bit_count + (end - start) > writer->capacity_bits) {
        writer->overran = true;
        return;
    }
    const uint8_t *from = gallery->tape.bytes + start / 8;
    uint8_t *to = writer->bytes + writer->bit_count / 8;
    uint32_t left = end - start;
    uint64_t word;
    for (; left >= RP_MAX_BITS_AT_ONCE; left -= RP_MAX_BITS_AT_ONCE) {
        memcpy(&word, from, sizeof word);
        word = (word >> start % 8) % (UINT64_C(1) << RP_MAX_BITS_AT_ONCE);
        word = writer->partial_byte | word << writer->bit_count % 8;
        memcpy(to, &word, sizeof word);
        writer->partial_byte = word >> RP_MAX_BITS_AT_ONCE;
        from += step_bytes;
        to += step_bytes;
    }
    writer->bit_count += end - start - left;
    memcpy(&word, from, sizeof word);
    rp_write_bits(writer, word >> start % 8, left);
}

#endif
