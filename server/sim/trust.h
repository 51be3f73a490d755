// Whether a client's link is so clean that a snapshot may build on one that is still on its way.
//
// Against an acknowledged baseline, each change is repeated for a whole round trip. Against the
// snapshot before last it goes twice, and one loss still leaves every other snapshot readable.
#ifndef RP_SIM_TRUST_H
#define RP_SIM_TRUST_H

#include "net/wire.h"

enum { RP_TRUSTED_AGE = 2 };

// It is ready when zeroed.
typedef struct {
    uint32_t streak;   // snapshots acknowledged one after another
    uint32_t heard_at; // the newest snapshot when the last of them was
    uint32_t letdowns;
    bool is_relied_on; // since the streak began
} rp_trust;

// `advance` is how far the acknowledgement has moved on, and `newest` the last snapshot sent.
void rp_trust_acknowledge(rp_trust *trust, uint32_t advance, uint32_t newest);

// Whether the snapshot with this number may build on an unacknowledged one, which it then does.
bool rp_trust_rely(rp_trust *trust, uint32_t number);

#endif
