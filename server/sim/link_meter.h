// The quality of a client's link, as its acknowledgements of snapshots show it.
#ifndef RP_SIM_LINK_METER_H
#define RP_SIM_LINK_METER_H

#include "net/inputs.h"

// Ready when zeroed.
typedef struct {
    float round_trip_ticks;
    float loss;
    uint32_t lost_count; // as the client gave it with the last acknowledgement
    uint32_t latest_lost_count;
} rp_link_meter;

// Only the newest snapshot is acknowledged, so one that is passed over may well have arrived. The
// client's count tells, unless the gap is too long for its few bits.
static inline uint32_t rp_link_meter_lost_of(rp_link_meter *meter, uint32_t missed) {
    const uint32_t range = 1U << RP_LOST_COUNT_BITS;
    uint32_t lost = (meter->latest_lost_count - meter->lost_count) % range;
    meter->lost_count = meter->latest_lost_count;
    return lost <= missed ? lost + (missed - lost) / range * range : missed;
}

// A snapshot was acknowledged `ticks` whole ticks after it was sent, and so many before it
// did not arrive.
static inline void rp_link_meter_note(rp_link_meter *meter, uint32_t ticks, uint32_t lost) {
    const float round_trip_smoothing = 1.0F / 16;
    const float loss_smoothing = 1.0F / 96;
    float sample = (float)ticks + 0.5F;
    float weight = meter->round_trip_ticks > 0 ? round_trip_smoothing : 1;
    meter->round_trip_ticks += (sample - meter->round_trip_ticks) * weight;
    for (; lost > 0; lost--) {
        meter->loss += (1 - meter->loss) * loss_smoothing;
    }
    // Never so small that arithmetic on it is slow.
    meter->loss = meter->loss > 1e-4F ? meter->loss * (1 - loss_smoothing) : 0;
}

#endif
