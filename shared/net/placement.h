// Where an actor is and how it is turned, and how a change in that goes over the wire.
//
// A number travels as its low bits: as many as tell it from each baseline that the reader may have.
// The reader takes the number with those bits that is nearest to its own.
#ifndef RP_NET_PLACEMENT_H
#define RP_NET_PLACEMENT_H

#include "net/field_kinds.h"
#include "net/wire.h"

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

rp_placement rp_placement_of(const rp_game *game, const rp_state *state);

// How far a placement is from some baselines: for each number, its zigzagged differences from
// them, or-ed together. It is ready when zeroed.
typedef struct {
    uint32_t level; // x and z
    uint32_t height;
    uint32_t yaw;
    uint32_t pitch;
    uint32_t flags;
    uint32_t lift;
    uint32_t attitude[3];
} rp_placement_spread;

void rp_placement_spread_over(rp_placement_spread *spread, const rp_placement *placement,
                              const rp_placement *baseline);

// Whether the actor's facts follow is part of the same code. `age` is that of the oldest baseline,
// or 0 if the baseline is all zeros.
void rp_placement_encode(rp_writer *writer, const rp_placement *placement,
                         const rp_placement_spread *spread, uint32_t age, bool do_facts_follow,
                         rp_entity_bill *bill);

// Changes a baseline into the placement. Returns whether facts follow.
bool rp_placement_decode(rp_reader *reader, rp_placement *placement, uint32_t age);

#endif
