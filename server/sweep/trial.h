// A route while it is played, with or without a link.
#ifndef RP_SWEEP_TRIAL_H
#define RP_SWEEP_TRIAL_H

#include "sim/world.h"
#include "sweep/route.h"

enum { RP_MAX_TRIAL_STARTS = 128, RP_FAULT_BYTES = 200 };

enum { RP_HERO, RP_PARTNER, RP_TRIAL_BODIES };

// A run is hasty if it ends in its first tick although the ability has steps that wait. One that
// has fired a weapon is not: the wait for a single shot is over as soon as that is fired.
typedef enum { RP_UNREACHED, RP_THWARTED, RP_HASTY, RP_REACHED } rp_progress;

typedef struct {
    uint16_t ability;
    uint32_t tick;
} rp_start;

// The worlds in which trials take turns. Ready when zeroed, but for the game.
typedef struct {
    const rp_game *game;
    rp_world *worlds[2]; // on the endless floor, and in the yard
} rp_grounds;

void rp_grounds_release(rp_grounds *grounds);

typedef struct {
    const rp_game *game;
    rp_route route; // deeds may be added for the present tick and later ones
    rp_world *world;
    rp_actor_id bodies[RP_TRIAL_BODIES];
    rp_state *at_rest[RP_TRIAL_BODIES]; // as each was before the route began
    uint32_t tick;                      // the next to be played
    uint32_t sequence;

    // Of the hero's abilities, each one's first.
    rp_start starts[RP_MAX_TRIAL_STARTS];
    uint32_t start_count;

    // What became of the first run of the route's ability.
    bool has_started;
    bool has_ended;
    bool has_ended_at_once;
    bool has_fired;
    bool was_thwarted; // it was cancelled at once, or denied whom it reached for
    uint32_t start_tick;
    uint32_t start_tick_of_world;
    uint32_t earlier_shots;

    char fault[RP_FAULT_BYTES]; // the first, or ""
} rp_trial;

// The ticks between setting the bodies out and the route's first.
enum { RP_RESTING_TICKS = 2 };

// The trial must stay where it is, and end before another begins.
void rp_trial_begin(rp_trial *trial, rp_grounds *grounds, const rp_route *route);
void rp_trial_tick(rp_trial *trial);
void rp_trial_end(rp_trial *trial);

// Plays on until the route's ability has started, or is overdue. Returns whether it has.
bool rp_trial_reach_start(rp_trial *trial);

rp_progress rp_trial_progress(const rp_trial *trial);

// From the present tick, lets go of all input and takes back the tags and effects of the route.
void rp_trial_let_go(rp_trial *trial);

// A press in the present tick, after a release if the button is down.
void rp_trial_add_press(const rp_trial *trial, rp_route *route, uint16_t button);

// NULL if it is gone.
static inline rp_actor *rp_trial_body(const rp_trial *trial, uint32_t role) {
    return rp_stage_find(&trial->world->stage, trial->bodies[role]);
}

static inline bool rp_trial_is_airborne(const rp_trial *trial) {
    const rp_actor *hero = rp_trial_body(trial, RP_HERO);
    return hero != NULL && rp_body_of(hero->state)->is_airborne;
}

static inline uint32_t rp_trial_ticks(const rp_trial *trial, double seconds) {
    return rp_ticks_of(seconds, trial->game->tick_rate);
}

// For a trial over a link, whose world is a session's.

uint32_t rp_trial_slot_count(const rp_game *game);
void rp_trial_spawn(rp_trial *trial);
void rp_trial_equip(rp_trial *trial);
void rp_trial_hear(void *context, const rp_notice *notice);
void rp_trial_hear_news(void *context, const rp_news *news);

// deeds.c

// What is done to the partner in tick 0 is done beforehand, so that a client has time to see it.
void rp_trial_prepare_partner(rp_trial *trial);

// The server's other deeds of the present tick. Returns whether there were any.
bool rp_trial_intervene(rp_trial *trial);

// The latest RP_DEED_STEER up to that tick, or else one to stand still.
rp_deed rp_trial_steering(const rp_trial *trial, uint32_t tick);

#endif
