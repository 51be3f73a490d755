#include "sim/boxes/gauge.h"

// Each of these two has a tick added. They allow for a frame's time, and for chance in measuring.
static const float link_tolerance_seconds = 0.05F;
static const float swing_tolerance_seconds = 0.025F;

// No client waits longer than this for late snapshots, however unsteady its link has been.
static const float greatest_delay_seconds = 0.2F;

// A slower frontend is not made up for in full.
static const float longest_frame_seconds = 0.05F;

// The usual lag is a mean over about this long.
static const float settling_seconds = 0.25F;

static float steps_of(const rp_wire *wire, float seconds) {
    return seconds * (float)(wire->tick_rate * RP_LAG_STEPS_IN_TICK);
}

static float swing_of(const rp_wire *wire) {
    return steps_of(wire, swing_tolerance_seconds) + RP_LAG_STEPS_IN_TICK;
}

// Returns the longest of late.
static uint32_t note_round_trip(rp_gauge *gauge, uint32_t second, uint32_t ticks) {
    uint32_t place = second % RP_GAUGED_SECONDS;
    bool is_new = gauge->round_trips[place].second != second;
    gauge->round_trips[place].second = second;
    gauge->round_trips[place].ticks =
        rp_max_u32(is_new ? 0 : gauge->round_trips[place].ticks, ticks);
    for (uint32_t index = 0; index < RP_GAUGED_SECONDS; index++) {
        if (second - gauge->round_trips[index].second < RP_GAUGED_SECONDS) {
            ticks = rp_max_u32(ticks, gauge->round_trips[index].ticks);
        }
    }
    return ticks;
}

// A frontend that makes several inputs at once reads snapshots that much later, and its player
// acts on a picture that is that much older.
static uint32_t slowness_of(const rp_wire *wire, const rp_delivery *delivery) {
    uint32_t most = rp_ticks_of(longest_frame_seconds, wire->tick_rate);
    return 2 * (rp_max_u32(rp_min_u32(delivery->new_inputs, most), 1) - 1);
}

// A client shows the others just so far back that the latest of its snapshots are in time, and the
// input has then waited here for its tick.
static float longest_likely_lag(rp_gauge *gauge, const rp_wire *wire, const rp_delivery *delivery) {
    uint64_t sent = (uint64_t)delivery->acknowledged * wire->interval;
    uint32_t round_trip = sent != 0 && sent <= delivery->tick ? delivery->tick - (uint32_t)sent : 0;
    uint32_t longest = note_round_trip(gauge, delivery->tick / wire->tick_rate,
                                       round_trip + slowness_of(wire, delivery));
    uint32_t wait = delivery->newest_input - delivery->tick;
    float delay = rp_min((float)(longest - round_trip) * RP_LAG_STEPS_IN_TICK,
                         steps_of(wire, greatest_delay_seconds));
    return ((float)round_trip + (float)wait + 1) * RP_LAG_STEPS_IN_TICK + delay +
           steps_of(wire, link_tolerance_seconds);
}

// The moment seen may stand still, but it never goes back.
static float furthest_steady_lag(const rp_gauge *gauge, const rp_wire *wire) {
    return rp_min((float)gauge->last_lag + RP_LAG_STEPS_IN_TICK, gauge->usual_lag + swing_of(wire));
}

uint16_t rp_gauge_grant(rp_gauge *gauge, const rp_wire *wire, const rp_delivery *delivery,
                        uint16_t claimed_lag) {
    uint32_t cap_ticks = rp_ticks_of(wire->game->max_rewind_seconds, wire->tick_rate);
    float most = rp_min(longest_likely_lag(gauge, wire, delivery),
                        (float)(cap_ticks * RP_LAG_STEPS_IN_TICK));
    float lag = rp_min(claimed_lag, most);
    if (gauge->has_begun) {
        lag = rp_max(lag, gauge->usual_lag - swing_of(wire));
        lag = rp_min(lag, rp_min(most, furthest_steady_lag(gauge, wire)));
        gauge->usual_lag += (lag - gauge->usual_lag) / (settling_seconds * (float)wire->tick_rate);
    } else {
        gauge->usual_lag = lag;
    }
    gauge->has_begun = true;
    gauge->last_lag = (uint32_t)lag;
    return (uint16_t)gauge->last_lag;
}

// The aim stays as it was, so the moment that it was meant for stays too.
uint16_t rp_gauge_guess(rp_gauge *gauge, const rp_wire *wire) {
    gauge->last_lag = gauge->has_begun ? (uint32_t)furthest_steady_lag(gauge, wire) : 0;
    return (uint16_t)gauge->last_lag;
}
