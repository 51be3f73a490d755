// Which actors one client has in view, what it has acknowledged of each, and which of them fit in
// its next snapshot.
#ifndef RP_SIM_INTEREST_H
#define RP_SIM_INTEREST_H

#include "sim/gallery.h"

typedef struct {
    rp_actor_id id;    // 0 while the client is being told that the last one has gone
    uint32_t since;    // earlier snapshots say nothing of use about it
    uint32_t baseline; // or 0
    float priority;
} rp_watch;

typedef struct {
    uint32_t words;
    rp_watch *watches;
    uint64_t *known;    // the slots in which the client may have somebody
    uint64_t *included; // those in each of the last snapshots
    uint32_t team;
    uint32_t acknowledged; // a snapshot that the watches and `known` are yet to learn of, or 0
} rp_interest;

#define RP_EVERYWHERE_METRES (8.0F * RP_MAX_COORDINATE_METRES)

typedef struct {
    rp_vec3 position;
    float reach; // the gallery's view distance, or RP_EVERYWHERE_METRES
    rp_actor_id body;
    uint32_t team;
    uint32_t assumed; // an unacknowledged snapshot to build on, or 0
} rp_viewpoint;

typedef struct {
    _Alignas(8) uint16_t slot; // so that the whole is one word
    uint8_t age;               // of its baseline, or RP_AGE_GONE
    uint8_t audience;
    uint8_t rank;
    bool has_changed;
    bool is_chosen;
} rp_candidate;

rp_interest rp_interest_create(rp_pool *pool, uint32_t slot_count);
void rp_interest_release(rp_interest *interest, rp_pool *pool);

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
    return actor != 0 && interest->watches[rp_actor_slot(actor)].id == actor;
}

#endif
