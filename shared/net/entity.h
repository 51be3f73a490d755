// An actor as the other players get it, and how that goes over the wire.
#ifndef RP_NET_ENTITY_H
#define RP_NET_ENTITY_H

#include "net/facts.h"
#include "net/placement.h"

typedef struct {
    rp_actor_id id; // 0: there is none
    rp_placement placement;
    rp_facts *facts;
} rp_entity;

// The age of the youngest snapshot that a delta of that age is good for.
static inline uint32_t rp_least_age_for(uint32_t age) {
    return age <= RP_WINDOW_AGE ? 1 : age;
}

// What the reader may have of an entity. It needs only one of them.
typedef struct {
    uint32_t age; // of the oldest, in snapshots; 0 if there are none
    uint32_t count;
    const rp_placement *placements[RP_WINDOW_AGE];
    const rp_facts *facts[RP_WINDOW_AGE];
} rp_baselines;

rp_entity_bill rp_entity_write(rp_writer *writer, const rp_fact_frame *frame,
                               const rp_baselines *baselines, const rp_entity *entity);

typedef struct {
    rp_fact_frame frame;
    rp_pool *pool;
    rp_fact_draft *draft;
} rp_entity_room;

// `age` is the one that it was written with, whichever baseline this is.
// The entity holds a reference to its facts, which are NULL only if the reader has failed.
rp_entity rp_entity_read(rp_reader *reader, const rp_entity_room *room, uint32_t slot,
                         const rp_entity *baseline, uint32_t age);

#endif
