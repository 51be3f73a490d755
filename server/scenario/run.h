// A scenario while it runs.
#ifndef RP_SCENARIO_RUN_H
#define RP_SCENARIO_RUN_H

#include "rehearsal/rehearsal.h"
#include "scenario/plan.h"

#include <stdio.h>

typedef struct {
    uint16_t viewer; // the player whose client got them, or RP_NONE for the server
    uint16_t tag;
    uint32_t by_phase[RP_CUE_REVOKED + 1];
} rp_cue_tally;

// One for each role.
typedef struct {
    rp_actor *actor;
    rp_input steering;
    bool has_aimed;
    RP_LIST(rp_cue_tally) cues;
    RP_LIST(const char *) faults;

    rp_client *client; // or NULL
    uint32_t confirmed;
    uint32_t rejected;
    uint64_t corrections;
    uint64_t earlier_corrections; // before the first step
} rp_cast_member;

typedef struct {
    const rp_game *game;
    const rp_plan *plan;
    FILE *out;
    bool is_tracing;

    rp_arena arena;
    rp_world *world;
    rp_rehearsal *rehearsal; // NULL without a link
    rp_bundle bundle;
    rp_cast_member *cast;
    uint32_t ticks; // since the first step
    rp_place place; // of the step in hand
    bool has_failed;
} rp_run;

// cast.c

// Puts the actors in the world, and then gives them what the scenario says that they have.
void rp_run_spawn(rp_run *run);
void rp_run_equip(rp_run *run);

// RP_NONE if it is nobody's.
uint16_t rp_run_role_of(const rp_run *run, rp_actor_id actor);
uint32_t *rp_run_cue_count(rp_run *run, uint16_t viewer, uint16_t actor, uint16_t tag,
                           rp_cue_phase phase);

// perform.c

void rp_run_step(rp_run *run, const rp_plan_step *step);

// steering.c

// NaN leaves a value as it is.
void rp_run_steer(rp_cast_member *member, const rp_input *change);
void rp_run_aim(rp_run *run, const rp_plan_step *step);
void rp_run_place(rp_run *run, const rp_plan_step *step);

// Before a tick: does for actors without a client what a client does with its target.
void rp_run_give_targets(rp_run *run);

// expect.c

// What the server or a client has to say to one check.
typedef struct {
    const char *obstacle; // why there is nothing to see, or NULL
    double number;
    rp_vec3 position;
    uint16_t abilities[RP_MAX_GRANTED];
    uint32_t ability_count;
} rp_sight;

void rp_run_expect(rp_run *run, const rp_plan_step *step);

// journal.c: all that is printed, with control characters escaped.

void rp_run_fail(rp_run *run, rp_place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void rp_run_trace(rp_run *run, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Counts cues and faults, and traces. `context` is the run.
void rp_run_hear(void *context, const rp_notice *notice);

// "blocked (the tag State.Stunned)". Valid as long as the run.
const char *rp_run_describe(rp_run *run, rp_verdict verdict);

// link.c

// Sets up the world and its actors. False, after a failure, if that could not be done.
bool rp_link_begin(rp_run *run, const rp_files *files);
void rp_link_end(rp_run *run);
void rp_link_tick(rp_run *run);
void rp_link_steer(const rp_cast_member *player);
void rp_link_command(rp_run *run, const rp_plan_step *step);

// animation_sight.c

void rp_animation_look(rp_run *run, const rp_plan_step *step, const rp_check *check,
                       rp_sight *sight);

// client_sight.c

void rp_link_look(const rp_run *run, const rp_plan_step *step, const rp_check *check,
                  rp_sight *sight);

#endif
