// Decides how far back a player's hits are tested: as far as it claims, if the server's own measure
// of its link and its earlier claims make that likely.
#ifndef RP_BOXES_GAUGE_H
#define RP_BOXES_GAUGE_H

#include "net/wire.h"

// A client keeps its delay for three seconds after a gap in snapshots, and sheds it in three more.
enum { RP_GAUGED_SECONDS = 7 };

// What the server itself saw of the first packet that brought an input.
typedef struct {
    uint32_t tick;         // the last that had run
    uint32_t newest_input; // in that packet
    uint32_t new_inputs;   // by how many ticks that was newer than any before
    uint32_t acknowledged; // the newest snapshot of all that were by then, or 0
} rp_delivery;

// Ready when zeroed. Lags are in RP_LAG_STEPS_IN_TICK.
typedef struct {
    bool has_begun;
    float usual_lag;
    uint32_t last_lag;
    struct {
        uint32_t second;
        uint32_t ticks; // the longest from a snapshot until an input that knew of no newer
    } round_trips[RP_GAUGED_SECONDS];
} rp_gauge;

// Call one of these two in each tick: the first if there is an input.
uint16_t rp_gauge_grant(rp_gauge *gauge, const rp_wire *wire, const rp_delivery *delivery,
                        uint16_t claimed_lag);
uint16_t rp_gauge_guess(rp_gauge *gauge, const rp_wire *wire);

#endif
