// The quality of a client's link, as its acknowledgements of snapshots show it.
#ifndef RP_SIM_LINK_METER_H
#define RP_SIM_LINK_METER_H

#include <stdint.h>

// Ready when zeroed.
typedef struct {
    float round_trip_ticks;
    float loss;
} rp_link_meter;

// A snapshot was acknowledged `ticks` whole ticks after it was sent, and the `missed` before it
// never were.
static inline void rp_link_meter_note(rp_link_meter *meter, uint32_t ticks, uint32_t missed) {
    const float round_trip_smoothing = 1.0F / 16;
    const float loss_smoothing = 1.0F / 96;
    float sample = (float)ticks + 0.5F;
    float weight = meter->round_trip_ticks > 0 ? round_trip_smoothing : 1;
    meter->round_trip_ticks += (sample - meter->round_trip_ticks) * weight;
    for (; missed > 0; missed--) {
        meter->loss += (1 - meter->loss) * loss_smoothing;
    }
    // Never so small that arithmetic on it is slow.
    meter->loss = meter->loss > 1e-4F ? meter->loss * (1 - loss_smoothing) : 0;
}

#endif
