// Where the tangible bodies are at the start of a tick, for minds to search. A search among few
// goes through them all, and one among many spreads over a grid, which is then filled once.
#ifndef RP_MINDS_CENSUS_H
#define RP_MINDS_CENSUS_H

#include "sim/world.h"

// A set of parties has a bit for each team, 0 included, and one for the bodies that players are in.
enum {
    RP_PILOTED_PARTY = RP_MAX_TEAMS + 1,
    RP_ALL_TEAMS = (1 << RP_PILOTED_PARTY) - 1,
    RP_MOST_FOUND = 4,
};

typedef struct rp_census rp_census;

rp_census *rp_census_create(rp_arena *arena, uint32_t slot_count);
void rp_census_take(rp_census *census, const rp_world *world);
bool rp_census_has_pilots(const rp_census *census);

typedef struct {
    uint32_t slot;
    float squared_distance;
} rp_sighting;

typedef struct {
    uint32_t parties;
    rp_vec3 centre;
    float radius;
    uint32_t capacity; // at most RP_MOST_FOUND
    // May be NULL. `offset` leads from the centre to the body's feet.
    bool (*accepts)(const void *context, uint32_t slot, rp_vec3 offset);
    const void *context;

    rp_sighting found[RP_MOST_FOUND]; // nearest first
    uint32_t count;
} rp_lookout;

void rp_census_search(rp_census *census, rp_lookout *lookout);

// Puts a body in its place among those found, unless they are all nearer.
void rp_lookout_add(rp_lookout *lookout, rp_sighting sighting);

// What a mind that sees an enemy tells its allies.
typedef struct {
    rp_vec3 place; // of the caller
    rp_actor_id enemy;
    uint32_t team;
    uint32_t ends_tick;
} rp_alarm;

// A cell of the grid keeps only the newest.
void rp_census_raise(rp_census *census, const rp_alarm *alarm);

// The enemy of an alarm that this team has raised within the radius, or 0.
rp_actor_id rp_census_listen(const rp_census *census, uint32_t team, rp_vec3 centre, float radius);

#endif
