// What clients are told of strikes that have a look.
#ifndef RP_NET_STRIKE_NEWS_H
#define RP_NET_STRIKE_NEWS_H

#include "combat/launch.h"

// Each body numbers its projectiles, and its zones, in so many bits.
enum { RP_STRIKE_NUMBER_BITS = 12, RP_TRACER_LEGS = 8 };

static inline uint16_t rp_strike_number(uint32_t count) {
    return (uint16_t)(count % (1U << RP_STRIKE_NUMBER_BITS));
}

// A zone or a projectile is told of again this often, for those who come near later. A projectile
// is not when it has less than that to go.
enum { RP_RETELLING_SECONDS = 2 };

typedef enum { RP_LEG_IN_AIR, RP_LEG_AT_LEVEL, RP_LEG_AT_BODY, RP_LEG_ENDINGS } rp_leg_ending;

// `victim` is the body that cut the stretch short, or 0.
static inline uint8_t rp_leg_ending_of(const rp_stretch *stretch, rp_actor_id victim) {
    if (victim != 0) {
        return RP_LEG_AT_BODY;
    }
    return stretch->ending == RP_STRETCH_OPEN ? RP_LEG_IN_AIR : RP_LEG_AT_LEVEL;
}

typedef struct {
    rp_spot end;
    uint8_t ending;
    bool goes_on; // from the end of the leg before; else it starts at the origin
} rp_tracer_leg;

// The straight parts of some hitscans that left one place together.
typedef struct {
    const rp_strike *strike;
    bool has_origin; // else they left their owner, wherever that is shown
    rp_spot origin;
    uint32_t count;
    rp_tracer_leg legs[RP_TRACER_LEGS];
} rp_tracer;

// False if the news would be too long with it. The first always fits.
bool rp_tracer_add(rp_tracer *tracer, rp_tracer_leg leg);

// How a homing or slowed projectile really flies, at the news's place.
typedef struct {
    uint32_t ticks_flown;
    float ticks_lost;     // of those, to slow motion
    uint32_t launch_tick; // if any were, since it may then be older than its launch can tell
    rp_spot velocity;
    uint16_t bounces_left;
    bool has_target;
    bool is_stopped;
} rp_bearing;

typedef enum {
    // RP_NEWS_HIT, of the projectile or zone whose number is the subject:
    RP_TOLD_END, // at the place, and on the other actor if there is one
    RP_TOLD_BEARING,
    RP_TOLD_ZONE_END,
    // RP_NEWS_LAUNCH:
    RP_TOLD_VOLLEY, // projectiles, numbered on from the subject; or one area or zone
    RP_TOLD_TRACER
} rp_strike_topic;

typedef struct {
    rp_strike_topic topic;
    union {
        rp_volley volley;
        rp_tracer tracer;
        rp_bearing bearing;
    };
} rp_strike_news;

#endif
