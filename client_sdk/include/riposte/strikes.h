// Strikes, as they are shown: projectiles, tracers, explosions, beams and zones. Only those that
// the game gives a look are. Include riposte/client.h.
//
// The player's own appear at once, and are never shown again when the server tells of them.
#ifndef RIPOSTE_STRIKES_H
#define RIPOSTE_STRIKES_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint32_t id;       // never 0
    rp_actor_id owner; // 0 if that was not in view at the launch
    rp_id ability;     // 0 for a weapon's
    rp_id look;        // a tag from the game's files
    rp_vector position;
    rp_vector velocity;
    float radius;
    rp_actor_id target; // that it homes on, or 0
    float seconds_left; // until its fuse ends, or it expires
    uint32_t reserved[3];
} rp_projectile_info;

// Those that are in flight, or lie waiting for their fuse.
RP_API size_t rp_client_projectiles(const rp_client *client, rp_projectile_info *projectiles,
                                    size_t capacity);

typedef uint32_t rp_flight_phase;
enum {
    RP_FLIGHT_LAUNCHED = 0, // exactly one of the next three follows, with the same id
    RP_FLIGHT_HIT = 1,
    RP_FLIGHT_EXPIRED = 2, // or its fuse has ended
    RP_FLIGHT_REVOKED = 3, // it was predicted wrongly
    RP_FLIGHT_GLANCED = 4  // it bounced, went through a wall or came to rest, and is still there
};

typedef struct {
    rp_flight_phase phase;
    rp_actor_id victim; // 0 if it hit the level
    rp_projectile_info info;
    rp_vector normal; // of the level, if it met that and the way that it faces is known; else 0
    uint32_t reserved[4];
} rp_projectile_event;

typedef uint32_t rp_strike_form;
enum {
    RP_SHOWN_TRACER = 0, // one straight part of a hitscan; another follows a bounce or a wall
    RP_SHOWN_EXPLOSION = 1,
    RP_SHOWN_BEAM = 2,
    RP_SHOWN_ZONE = 3
};

typedef uint32_t rp_strike_ending;
enum { RP_ENDS_IN_AIR = 0, RP_ENDS_AT_LEVEL = 1, RP_ENDS_AT_BODY = 2 };

typedef struct {
    uint32_t id; // never 0
    rp_strike_form form;
    rp_actor_id owner; // 0 if that was not in view
    rp_id ability;     // 0 for a weapon's
    rp_id look;
    rp_vector from; // both are the centre of an explosion or a zone
    rp_vector to;
    rp_strike_ending ending; // of a tracer or a beam
    rp_vector normal;        // of the level, where it ends at that; else 0
    float radius;
    float seconds;      // since it began
    float seconds_left; // until it leaves the list; 0 for a beam
    uint32_t reserved[6];
} rp_strike_info;

// The beams and zones that there are, and the tracers and explosions of the last quarter second.
// Finding where a beam ends may pose the bodies near it, once for an update.
RP_API size_t rp_client_strikes(const rp_client *client, rp_strike_info *strikes, size_t capacity);

typedef uint32_t rp_strike_phase;
enum {
    RP_STRIKE_BEGAN =
        0, // for a beam or a zone, exactly one of the others follows, with the same id
    RP_STRIKE_ENDED = 1,
    RP_STRIKE_REVOKED = 2 // a zone was predicted wrongly
};

typedef struct {
    rp_strike_phase phase;
    rp_strike_info info;
    uint32_t reserved[4];
} rp_strike_event;

#ifdef __cplusplus
}
#endif

#endif
