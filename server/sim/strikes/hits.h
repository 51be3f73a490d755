// The strikes that are under way in a world.
#ifndef RP_STRIKES_HITS_H
#define RP_STRIKES_HITS_H

#include "combat/blow.h"
#include "sim/world.h"

// Bodies that one shot has gone through, or that have evaded it. With more, it stops.
enum { RP_MAX_PASSED = 2 * RP_MAX_PIERCED };

// A striker's state as it was at a launch. Its launches share one for as long as that holds.
typedef struct {
    rp_state *state;
    uint32_t references;
} rp_keepsake;

// All that a strike needs only when it hits. It is a block of the pool.
typedef struct {
    rp_keepsake *striker; // or NULL
    uint32_t pierced_count;
    uint32_t passed_count;
    rp_actor_id passed[RP_MAX_PASSED];
    rp_blow blows[]; // its own, and then each follow-up's
} rp_payload;

// A hitscan, a pulse of a beam or a projectile, on its way.
typedef struct {
    const rp_strike *strike;
    rp_payload *payload;
    rp_flight flight;
    rp_actor_id striker;
    uint32_t spared_team; // or 0
    uint16_t view_lag;
} rp_missile;

typedef struct {
    rp_missile missile;
    rp_launch launch;
    rp_actor_id target; // that it still homes on, or 0
    uint32_t ticks_flown;
    float ticks_lost; // of those, to slow motion
    uint16_t number;
    bool has_met_part; // which a client may not have in the same place
} rp_projectile;

typedef struct {
    rp_actor_id body;
    uint32_t entered; // the tick
    uint32_t pulses;  // that are behind it, counting the entry
    bool is_inside;
} rp_occupant;

typedef struct {
    rp_payload *payload;
    const rp_blow *blow; // one of the payload's
    rp_vec3 centre;
    uint32_t first_tick;
    uint32_t hit_count;
    uint16_t number;
    uint32_t occupant_count;
    rp_occupant *occupants; // a block of the pool, or NULL
} rp_zone;

// What is kept for each slot.
typedef struct {
    struct rp_live_beam *beams[RP_MAX_BEAMS];
    struct rp_live_blade *blades[RP_MAX_BLADES];
    rp_keepsake *keepsake;     // its latest, or NULL
    uint16_t projectile_count; // so far; they are numbered by these
    uint16_t zone_count;
    rp_volley volley; // that is yet to be told
    rp_actor_id volley_striker;
    uint32_t volley_cause;
} rp_striker;

typedef struct rp_hits {
    rp_pool pool;
    uint32_t finished_tick; // what is made after it begins in the next
    rp_projectile *projectiles;
    uint32_t projectile_count;
    rp_zone *zones;
    uint32_t zone_count;
    uint16_t ownerless_zone_count; // so far; see rp_striker

    // By slot.
    rp_striker *strikers;
    bool *wields;        // a beam or a blade
    uint16_t *occupancy; // its place among the occupants of the zone in hand, plus 1

    // News that more may join.
    uint32_t *volley_slots;
    uint32_t volley_count;
    rp_news tracer; // without legs if there is none
    rp_spot tracer_origin;
    uint32_t tracer_cause; // of its last leg
} rp_hits;

// Ends every projectile and zone without a word: clients must know that by other means.
void rp_hits_clear(rp_world *world);

// For a client that has just joined: tells of each strike that is still under way.
void rp_hits_retell(const rp_world *world, void (*tell)(void *context, const rp_news *news),
                    void *context);

#endif
