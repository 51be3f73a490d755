// Keeps from a client whom an actor speaks to or looks at, while that one is out of its view.
// Deltas are shared, so for the length of its pass a client's own take the place of a few of them.
#ifndef RP_SIM_VEILS_H
#define RP_SIM_VEILS_H

#include "sim/interest.h"

// Of one client. It is ready when zeroed.
typedef struct {
    // By slot, with a bit for each regard in each snapshot of the ring: whether it was withheld.
    // NULL if none of late was.
    uint64_t *histories;
    uint32_t last_drawn; // the snapshot
} rp_veils;

// The last that was encoded for a slot. The next client is often kept from the same.
typedef struct {
    uint32_t tape_number;
    uint8_t age;
    uint8_t audience;
    uint64_t withheld;
    rp_delta delta;
    rp_entity_bill bill;
    rp_delta *place; // of the shared one that it stands in for, during a pass
    rp_delta shared;
} rp_veiled_delta;

// What all the clients of a session share. It is ready when zeroed.
typedef struct {
    rp_veiled_delta *by_slot; // of the gallery's pool
    RP_LIST(uint16_t) in_place;
} rp_veiled_deltas;

typedef struct {
    const rp_interest *interest;
    const rp_shortlist *shortlist;
    rp_actor_id body;
} rp_veil_view;

static inline bool rp_veils_may_matter(const rp_veils *veils, const rp_gallery *gallery) {
    return gallery->has_regards || veils->histories != NULL;
}

// Before and after rp_interest_write.
void rp_veils_draw(rp_veils *veils, rp_gallery *gallery, const rp_veil_view *view,
                   rp_veiled_deltas *veiled);
void rp_veils_lift(rp_gallery *gallery, rp_veiled_deltas *veiled);

void rp_veils_release(rp_veils *veils, rp_pool *pool);

#endif
