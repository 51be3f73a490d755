// Which actors one client has in view, what it has acknowledged of each, and which of them fit in
// its next snapshot.
#ifndef RP_SIM_INTEREST_H
#define RP_SIM_INTEREST_H

#include "sim/gallery.h"
#include "sim/slot_set.h"

// All that a client's pass reads of its own is a few sets of slots. These two are one word of each.
typedef struct {
    uint64_t seen;
    uint64_t known; // the client may have somebody there
} rp_outlook;

// Of one snapshot.
typedef struct {
    uint64_t included;
    uint64_t changed; // who is seen there, so that earlier snapshots say nothing of use about it
} rp_coverage;

typedef struct {
    const rp_gallery *gallery;
    uint32_t words; // grows with the slots that are in use
    uint32_t team;
    uint32_t surveyed;     // the latest snapshot
    uint32_t acknowledged; // a bit for each place in the ring
    rp_outlook *outlook;
    rp_coverage *coverage; // a ring of snapshots
    float *priorities;     // by slot
} rp_interest;

#define RP_EVERYWHERE_METRES (8.0F * RP_MAX_COORDINATE_METRES)

typedef struct {
    rp_vec3 position;
    float reach; // the gallery's view distance, or RP_EVERYWHERE_METRES
    rp_actor_id body;
    uint32_t team;
    uint32_t assumed; // an unacknowledged snapshot to build on, or 0
    uint32_t pilot;   // the body's player, or 0 without a body
} rp_viewpoint;

typedef struct {
    _Alignas(8) uint16_t slot; // so that the whole is one word
    uint8_t age;               // of its baseline, or RP_AGE_GONE
    uint8_t audience;
    uint8_t rank;
    bool is_chosen;
} rp_candidate;

rp_interest rp_interest_create(const rp_gallery *gallery);
void rp_interest_release(rp_interest *interest, rp_pool *pool);

// For a survey whose baselines will mostly be that old.
void rp_interest_prefetch(const rp_interest *interest, uint32_t usual_age);

// Decides who is in view, and lists a record for each. There must be room for one in every slot.
uint32_t rp_interest_survey(rp_interest *interest, rp_gallery *gallery,
                            const rp_viewpoint *viewpoint, rp_candidate *candidates);

typedef struct {
    rp_candidate *candidates;
    uint16_t *order; // room for as many indices
    uint32_t count;
    uint32_t usual_age;
    uint32_t budget_bits;
    rp_vec3 position;
} rp_shortlist;

// Writes them all if they fit, and otherwise those that have waited longest, nearer ones sooner.
// One that is larger than the whole budget gets its turn too.
void rp_interest_write(rp_interest *interest, rp_gallery *gallery, rp_shortlist *shortlist,
                       rp_writer *writer);

void rp_interest_acknowledge(rp_interest *interest, uint32_t number);

static inline bool rp_interest_sees(const rp_interest *interest, rp_actor_id actor) {
    uint32_t slot = rp_actor_slot(actor);
    const rp_landmark *landmarks = interest->gallery->landmarks;
    return actor != 0 && slot / 64 < interest->words &&
           (interest->outlook[slot / 64].seen >> slot % 64 & 1) != 0 &&
           landmarks[slot].id == actor && landmarks[slot].since <= interest->surveyed;
}

#endif
