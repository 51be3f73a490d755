// A scenario while it runs.
#ifndef RP_SCENARIO_RUN_H
#define RP_SCENARIO_RUN_H

#include "rehearsal/repertoire.h"
#include "scenario/coverage.h"
#include "scenario/plan.h"

#include <stdio.h>

// Something that is counted for an actor. What a kind of check has no use for is 0.
typedef struct {
    rp_check_kind check;
    uint32_t viewer;  // the player whose client was told, or RP_NONE for the server
    uint32_t subject; // a cue's tag, or a denial
    rp_cue_phase phase;
} rp_tally_key;

typedef struct {
    rp_tally_key key;
    uint32_t count;
} rp_tally;

// One for each role.
typedef struct {
    rp_actor_id body; // 0 for a player that has a name of its own
    uint32_t player;  // or 0
    bool is_disguised;
    rp_vec3 last_place;
    rp_input steering;
    bool has_aimed;
    RP_LIST(rp_tally) tallies;
    RP_LIST(const char *) faults;

    rp_client *client; // or NULL
    uint32_t confirmed;
    uint32_t rejected;
    uint64_t corrections;
    uint64_t earlier_corrections; // before the first step
} rp_cast_member;

typedef struct {
    const rp_game *game;
    rp_repertoire *repertoire; // of that game
    rp_coverage *coverage;     // or NULL
    const rp_plan *plan;
    FILE *out;
    bool is_tracing;

    rp_arena arena;
    rp_world *world;
    rp_rehearsal *rehearsal; // NULL without a link
    rp_cast_member *cast;    // by role, and then one that counts the cues of nobody
    uint16_t *roles_by_slot; // true only where that role's body agrees
    uint32_t ticks;          // since the first step
    rp_place place;          // of the step in hand
    uint32_t stray_faults;
    bool has_failed;
} rp_run;

// cast.c

// Puts the actors in the world, and then gives them what the scenario says that they have.
void rp_run_spawn(rp_run *run);
void rp_run_equip(rp_run *run);

uint32_t rp_run_slot_count(const rp_run *run);

// The body that a role stands for now, which for a player is the one that it controls; or NULL.
rp_actor *rp_run_actor(const rp_run *run, uint16_t role);

// The same, but a body that is gone still has its id. 0 for RP_NONE.
rp_actor_id rp_run_id(const rp_run *run, uint16_t role);

// The one that it began with, or NULL.
rp_actor *rp_run_first_body(const rp_run *run, uint16_t role);

// The role of a body, and that of its pilot. Returns how many it wrote.
enum { RP_ROLES_OF_ACTOR = 2 };
uint32_t rp_run_roles_of(const rp_run *run, rp_actor_id actor, uint16_t *roles);

// Valid as long as the run.
const char *rp_run_name_of(rp_run *run, rp_actor_id actor);

// Before and after each tick.
void rp_run_follow_disguises(rp_run *run);

uint32_t *rp_run_tally(rp_run *run, uint16_t role, rp_tally_key key);

// Adds 1 for each role of the actor.
void rp_run_count(rp_run *run, rp_actor_id actor, rp_tally_key key);

// perform.c

void rp_run_step(rp_run *run, const rp_plan_step *step);

// steering.c

// NaN leaves a value as it is.
void rp_run_steer(rp_run *run, uint16_t role, const rp_input *change);
void rp_run_aim(rp_run *run, const rp_plan_step *step);
void rp_run_place(rp_run *run, const rp_plan_step *step);

// Before a tick: does for actors without a client what a client does with its target.
void rp_run_give_targets(rp_run *run);

// sites.c

void rp_run_harm_site(rp_run *run, const rp_plan_step *step);
void rp_run_expect_site(rp_run *run, const rp_plan_step *step);

// match_sight.c

void rp_run_expect_match(rp_run *run, const rp_plan_step *step);

// Each checks that key of the step, if it has one.
void rp_run_expect_text(rp_run *run, const rp_plan_step *step, const char *key, const char *seen);
void rp_run_expect_count(rp_run *run, const rp_plan_step *step, const char *key, uint32_t seen);

// cutscenes.c

void rp_run_cutscene_step(rp_run *run, const rp_plan_step *step);

// expect.c

#define RP_OUT_OF_VIEW "nothing: the actor is not in view"

// What the server or a client has to say to one check.
typedef struct {
    const char *obstacle; // why there is nothing to see, or NULL
    double number;
    const char *text;
    rp_vec3 position;
    uint16_t abilities[RP_MAX_GRANTED];
    uint32_t ability_count;
} rp_sight;

void rp_run_expect(rp_run *run, const rp_plan_step *step);

// speech_sight.c: for the checks of a line, a mood and a gaze. The actor must be there.
void rp_speech_look(rp_run *run, const rp_plan_step *step, const rp_check *check, rp_sight *sight);
const char *rp_speech_spell(const rp_run *run, rp_check_kind kind, uint32_t number);

// journal.c: all that is printed, with control characters escaped.

void rp_run_fail(rp_run *run, rp_place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void rp_run_trace(rp_run *run, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Counts cues and faults, and traces. `context` is the run.
void rp_run_hear(void *context, const rp_notice *notice);
void rp_run_hear_news(void *context, const rp_news *news);

// "blocked (the tag State.Stunned)". Valid as long as the run.
const char *rp_run_describe(rp_run *run, rp_verdict verdict);

// link.c

// Sets up the world and its actors. False, after a failure, if that could not be done.
bool rp_link_begin(rp_run *run);
void rp_link_tick(rp_run *run);
void rp_link_steer(const rp_cast_member *player);
void rp_link_command(rp_run *run, const rp_plan_step *step);

// animation_sight.c

void rp_animation_look(rp_run *run, const rp_plan_step *step, const rp_check *check,
                       rp_sight *sight);

// cast_sight.c: the checks that need no body of the actor's. False for any other.

bool rp_cast_look(rp_run *run, const rp_plan_step *step, const rp_check *check, rp_sight *sight);

// client_sight.c

void rp_link_look(const rp_run *run, const rp_plan_step *step, const rp_check *check,
                  rp_sight *sight);

#endif
