// What the server remembers of bodies, to test hits against what a player saw.
#ifndef RP_BOXES_HISTORY_H
#define RP_BOXES_HISTORY_H

#include "combat/hit_box_figure.h"
#include "sim/boxes/trail.h"
#include "sim/world.h"

// A body's animation state, from one tick until that of the next take.
typedef struct rp_take {
    struct rp_take *older;
    uint32_t tick;
    rp_clock clock;
    rp_timeline timeline;
} rp_take;

// So many of the latest restarts are remembered.
enum { RP_RECENT_RESTARTS = 8 };

typedef struct {
    rp_take *takes;   // the newest first; NULL without a rig
    uint32_t restart; // the number of its latest

    // Of its bounds, so that a chart is drawn without looking at any state.
    uint32_t team;
    float reach;
    float centre_height;
    float girth;       // the radius of an upright capsule that is its one box; otherwise 0
    double settles_at; // on its clock: when the transitions under way are over, and reach shrinks

    // The player who is told of its searches, and for which tick.
    struct rp_witness *witness;
    uint32_t witness_id;
    uint32_t witnessed_tick;
} rp_past;

typedef struct rp_history {
    rp_trail trail;
    rp_past *pasts; // by slot
    uint32_t restart_count;
    uint32_t restarted_slots[RP_RECENT_RESTARTS]; // by their restarts' numbers

    struct rp_chart *charts; // by row of the trail
    struct rp_lead *leads;   // room for one search
    struct rp_fittings *fittings;
    struct rp_sitting *posers[RP_MAX_RIGS]; // each is made when it is first needed
    uint64_t pose_count;                    // since the world began
} rp_history;

// Makes a body have been as it is now all along, as after a teleport.
void rp_history_restart(rp_world *world, rp_actor *actor);

// Call it after changing a body's team, which searches would not heed until the next step is over.
void rp_history_note_team(rp_world *world, const rp_actor *actor);

// The figure points into the history, and is good until that next changes.
rp_figure rp_history_figure(const rp_world *world, const rp_moment *moment, const rp_actor *actor);

// A body on its way from the last tick, at 0, to the present, at 1.
rp_figure rp_passing_figure(const rp_world *world, const rp_actor *actor, float fraction);

#endif
