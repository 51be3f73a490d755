// How many snapshots a client may be trusted not to lose in a row.
//
// Against an acknowledged baseline, each change is repeated for a whole round trip. With a window
// of two to four snapshots it goes that often, and a client that has any of them can read the next.
#ifndef RP_SIM_TRUST_H
#define RP_SIM_TRUST_H

#include "net/facts.h"

enum { RP_LEAST_WINDOW = 2 };

// It is ready when zeroed. Times are the numbers of snapshots.
typedef struct {
    uint32_t heard_at; // when the acknowledgement last moved on
    uint32_t counted;  // snapshots whose fate is known, up to a limit
    float loss;
    uint32_t
        remembered_until[RP_WINDOW_AGE + 1]; // a run of so many losses, or in the last, of more
} rp_trust;

// An acknowledgement has moved on by `advance` snapshots, of which `lost` did not arrive. `newest`
// is the last snapshot sent.
void rp_trust_acknowledge(rp_trust *trust, uint32_t advance, uint32_t lost, uint32_t newest);

// The window for the snapshot with this number; 0 if it must build on an acknowledged one.
uint32_t rp_trust_window(const rp_trust *trust, uint32_t number);

#endif
