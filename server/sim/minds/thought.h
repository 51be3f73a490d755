// What the files of a mind share. A mind thinks a few times a second: it senses, picks a move and
// an action, and plans a straight stretch. In between it only follows that plan.
#ifndef RP_MINDS_THOUGHT_H
#define RP_MINDS_THOUGHT_H

#include "sim/minds/census.h"
#include "sim/minds/chart.h"
#include "sim/minds/hazards.h"
#include "sim/minds/thinkers.h"

typedef enum {
    RP_LEGS_STILL,
    RP_LEGS_TO_END,    // it stops at the waypoint
    RP_LEGS_TO_CORNER, // it plans again there
    RP_LEGS_AT_TARGET
} rp_legs_mode;

typedef enum {
    RP_COVER_NONE,
    RP_COVER_GOING,
    RP_COVER_HIDING,
    RP_COVER_STEPPING_OUT,
    RP_COVER_PEEKING
} rp_cover_phase;

typedef struct {
    uint8_t phase;
    uint32_t due_tick; // when the phase ends; without cover, when it may search again
    rp_vec3 place;
    rp_vec3 peek_place;
} rp_cover;

// Ticks that may be 0 are never 0 once they are set: minds count the tick that they prepare.
typedef struct {
    const rp_mind *mind;          // or NULL
    const rp_mind_move *move;     // or NULL
    const rp_mind_action *action; // chosen or being held; or NULL
    bool is_in_control;
    bool is_in_sight;
    bool is_holding;
    bool is_startled; // it thinks as soon as a tick has room for that
    bool has_old_goal;
    bool has_called_out; // that it has found a target
    uint8_t legs;
    uint32_t turn_tick;
    uint32_t thinks_tick;
    uint32_t dodges_until;
    rp_cover cover;
    rp_actor_id target;
    rp_vec3 waypoint;
    rp_vec3 heading; // to the waypoint, when that was set
    float pace;
    float aim_errors[2]; // of yaw and pitch
    uint32_t releases_tick;

    rp_vec3 target_place; // its feet, when last sensed
    uint32_t sensed_tick;
    uint32_t reacts_tick;
    uint32_t hurt_tick;
    rp_actor_id attacker; // since the last thought
    uint32_t noisy_until; // this one is kept for every body
    uint32_t generator;
    uint32_t thoughts;

    rp_vec3 home;
    float leaning;    // from -1 to 1: the side to which it scatters and strafes
    rp_vec3 old_goal; // of the last field that led it
    uint32_t lingers_until;
    uint32_t detour_until;
    uint32_t progress_tick;
    rp_vec3 progress_place;

    uint32_t sequence;
    uint32_t lost_fraction; // of a tick, to slow motion, in 65536ths
    uint32_t rests_until;
    uint32_t ready_ticks[RP_MAX_ACTIONS];
} rp_memory;

typedef struct rp_thinkers {
    rp_memory *memories;  // by slot
    uint32_t stride;      // ticks between two turns of a mind, and between two snapshots
    uint16_t *commanders; // the slots whose last turns had commands
    uint32_t commander_count;
    rp_census *census;
    rp_chart *charts[RP_MAX_NAVMESHES];
    uint32_t chart_count;
    bool has_mapped;
    rp_chart *charts_of_pawns[RP_MAX_PAWNS]; // NULL for one that goes straight

    rp_box changes[RP_MAX_NOTED_CHANGES]; // of the ground, since the last tick's turns
    uint32_t change_count;
    bool has_startled;
    uint32_t next_startled; // the slot from which they are looked for
    rp_hazards hazards;
    rp_pill *taken;               // scratch for a search for cover
    uint32_t cover_searches_left; // in this tick
    uint32_t probes_left;
} rp_thinkers;

// One mind, in one tick.
typedef struct {
    rp_world *world;
    const rp_game *game;
    rp_thinkers *thinkers;
    uint32_t now;
    uint32_t ticks; // that this turn stands for
    const rp_actor *actor;
    const rp_body *body;
    const rp_pawn *pawn;
    rp_memory *memory;
    const rp_mind *mind;
    const rp_actor *target; // or NULL
} rp_thought;

static inline uint32_t rp_thought_after(const rp_thought *thought, float seconds) {
    return thought->now + rp_ticks_of(seconds, thought->world->stage.tick_rate);
}

// 1 outside slow motion.
static inline float rp_thought_pace(const rp_thought *thought) {
    return 1 - (float)rp_header_of(thought->actor->state)->clock.slowing / RP_NORMAL_SCALE;
}

// slowing.c: once in each turn of a mind that is in slow motion.
void rp_thought_lose_time(rp_thought *thought);

static inline rp_origin *rp_thought_origin(const rp_thought *thought) {
    return &thought->world->population->origins[rp_actor_slot(thought->actor->id)];
}

static inline void rp_thinkers_startle(rp_thinkers *thinkers, rp_memory *memory) {
    thinkers->has_startled = true;
    memory->is_startled = true;
}

// senses.c

// Keeps, changes or forgets the target.
void rp_senses_update(rp_thought *thought);

// The middle of the target, where it was last sensed.
rp_vec3 rp_senses_target_middle(const rp_thought *thought);

// From the aim origin to the target's capsule, where it was last sensed.
float rp_senses_distance(const rp_thought *thought);

// judgement.c: sets the move and the action.
void rp_judgement_make(rp_thought *thought);

// cover.c: each of these needs a target.

// Whether it has cover, or now finds some.
bool rp_cover_seek(rp_thought *thought, const rp_mind_move *move);

// Gives up its cover, and returns false, if that no longer hides it.
bool rp_cover_check(rp_thought *thought);

// Goes on to the next phase when that is due, in each thought of the move.
void rp_cover_advance(rp_thought *thought, bool wants_to_peek);

bool rp_cover_hides(const rp_thought *thought);

static inline bool rp_cover_is_peeking(const rp_cover *cover) {
    return cover->phase == RP_COVER_STEPPING_OUT || cover->phase == RP_COVER_PEEKING;
}

// mapping.c: gives the pawns their charts, unless it has.
void rp_thinkers_map_level(rp_world *world, rp_thinkers *thinkers);

// legs.c

// Sets the next stretch of the move.
void rp_legs_plan(rp_thought *thought);

// Sidesteps if it has got nowhere for a while. Call it after planning, in each thought.
void rp_legs_check_progress(rp_thought *thought);

// Sets a stretch out of the way of moving pieces, if it is in that.
void rp_legs_dodge(rp_thought *thought);

// Where it goes in this tick; at most 1 long.
rp_vec3 rp_legs_way(rp_thought *thought);

// outward.c: after each thought.
void rp_outward_show(const rp_thought *thought);

// conduct.c: aims, steers and presses.
void rp_conduct_fill(rp_thought *thought, rp_vec3 way, rp_turn *turn);

#endif
