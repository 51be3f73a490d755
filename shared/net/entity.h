// An actor as the other players get it, and how that goes over the wire.
#ifndef RP_NET_ENTITY_H
#define RP_NET_ENTITY_H

#include "net/facts.h"

enum {
    RP_PLACED_GROUNDED = 1,
    RP_PLACED_DEAD = 2,
    RP_PLACED_STOWED = 4,
    RP_PLACED_TURNED = 8,
    RP_PLACED_FALLEN = 16, // a ragdoll, whose hips are `lift` above its spot, turned by `attitude`
};
enum { RP_PLACED_ANGLE_STEP = RP_FULL_TURN / 256 };

// Right to 1.8 cm and 0.71 degrees.
typedef struct {
    rp_spot spot;
    uint8_t yaw;
    int8_t pitch;
    uint8_t flags;
    uint8_t lift;      // in the steps of a spot
    uint32_t attitude; // packed; 0 unless it is turned or fallen
} rp_placement;

typedef struct {
    rp_actor_id id; // 0: there is none
    rp_placement placement;
    rp_facts *facts;
} rp_entity;

rp_placement rp_placement_of(const rp_game *game, const rp_state *state);

// The baseline is `age` snapshots old. An age of 0 means that there is none.
void rp_entity_write(rp_writer *writer, const rp_fact_frame *frame, const rp_entity *baseline,
                     uint32_t age, const rp_entity *entity);

typedef struct {
    rp_fact_frame frame;
    rp_pool *pool;
    rp_fact_draft *draft;
} rp_entity_room;

// The entity holds a reference to its facts, which are NULL only if the reader has failed.
rp_entity rp_entity_read(rp_reader *reader, const rp_entity_room *room, uint32_t slot,
                         const rp_entity *baseline, uint32_t age);

#endif
