// A scenario file, checked and with its names resolved.
#ifndef RP_SCENARIO_PLAN_H
#define RP_SCENARIO_PLAN_H

#include "character/game.h"
#include "riposte/client.h"
#include "scenario/site_plan.h"

typedef struct {
    const char *name;
    bool is_player;
    uint16_t body_role; // whose body it begins in: itself, unless it is a player with its own name
    uint16_t pawn;      // RP_NONE: the first pawn's shape, and none of its equipment
    uint32_t team;
    rp_vec3 position;
    float yaw;
    const rp_base_value *bases;
    uint32_t base_count;
    rp_ids tags;
    rp_ids abilities;
} rp_role;

typedef enum {
    RP_CHECK_CURRENT,
    RP_CHECK_BASE,
    RP_CHECK_HIDDEN,
    RP_CHECK_TAG,
    RP_CHECK_STACKS,
    RP_CHECK_ACTIVE,
    RP_CHECK_GRANTED,
    RP_CHECK_POSITION,
    RP_CHECK_DEAD,
    RP_CHECK_GONE,
    RP_CHECK_PAWN,
    RP_CHECK_CONTROLS,
    RP_CHECK_BODIES,
    RP_CHECK_DENIALS,
    RP_CHECK_HITS,
    RP_CHECK_KILLS,
    RP_CHECK_PROJECTILES,
    RP_CHECK_BEAM_END,
    RP_CHECK_TERM,
    RP_CHECK_STATE,
    RP_CHECK_BONE,
    RP_CHECK_LINE,
    RP_CHECK_MOOD,
    RP_CHECK_MOOD_LEVEL,
    RP_CHECK_GAZE,
    RP_CHECK_CUES,
    RP_CHECK_FAULTS,
    RP_CHECK_CONFIRMED,
    RP_CHECK_REJECTED,
    RP_CHECK_CORRECTIONS
} rp_check_kind;

// One thing that an expect step says. Each kind uses the fields that it needs.
typedef struct {
    rp_check_kind kind;
    rp_place place;
    uint16_t subject; // the attribute, tag, effect, term, layer, bone, pawn, role or denial
    const rp_rig *rig;
    rp_cue_phase phase;
    const char *text;
    double number; // or how far from `position` is near enough
    rp_vec3 position;
    rp_ids abilities;
} rp_check;

typedef enum {
    RP_PLAN_WAIT,
    RP_PLAN_APPLY,
    RP_PLAN_REMOVE,
    RP_PLAN_ACTIVATE,
    RP_PLAN_ACTIVATE_TAG,
    RP_PLAN_GRANT,
    RP_PLAN_REVOKE,
    RP_PLAN_CANCEL,
    RP_PLAN_PRESS,
    RP_PLAN_RELEASE,
    RP_PLAN_SEND,
    RP_PLAN_ADD_TAG,
    RP_PLAN_REMOVE_TAG,
    RP_PLAN_STEER,
    RP_PLAN_AIM,
    RP_PLAN_PLACE,
    RP_PLAN_EXPECT,
    RP_PLAN_EXPECT_MATCH,
    RP_PLAN_START_CUTSCENE,
    RP_PLAN_VOTE_TO_SKIP,
    RP_PLAN_EXPECT_CUTSCENE,
    RP_PLAN_DAMAGE_SITE,
    RP_PLAN_BREAK_SITE,
    RP_PLAN_EXPECT_SITE,
    RP_PLAN_KIND_COUNT
} rp_plan_step_kind;

static inline bool rp_concerns_cutscene(rp_plan_step_kind kind) {
    return kind >= RP_PLAN_START_CUTSCENE && kind <= RP_PLAN_EXPECT_CUTSCENE;
}

// Actors are numbered as the plan's roles are.
typedef struct {
    rp_plan_step_kind kind;
    rp_place place;
    uint16_t actor;
    uint16_t other;    // the source, sender or target, or whose client is read; or RP_NONE
    uint16_t subject;  // the effect, ability, tag, button or bone
    const rp_rig *rig; // of that bone
    uint32_t count;    // of ticks or stacks
    float level;
    float magnitude;
    bool is_once;
    bool expects_refusal;
    rp_answer answer;
    const rp_caller_value *callers;
    uint32_t caller_count;
    rp_vec3 position;
    rp_input steering; // NaN where it stays as it is
    const rp_check *checks;
    uint32_t check_count;
    rp_site_step site;
    const rp_value *client_checks;
} rp_plan_step;

typedef struct {
    rp_place place;
    uint32_t tick_rate;
    uint16_t level;
    const char *mode; // or NULL
    const char *difficulty;
    bool is_populated;
    bool has_link;
    rp_impairment link;
    rp_role *roles;
    uint32_t role_count;
    rp_plan_step *steps;
    uint32_t step_count;
} rp_plan;

// Reports every mistake. A plan that came with errors must not be run.
rp_plan rp_plan_read(const rp_value *scenario, const rp_game *game, rp_arena *arena,
                     rp_report *report);

// As an expect step spells them, in the order of rp_cue_phase.
extern const rp_shape rp_cue_counts_shape;

// Likewise for rp_denial, from 1.
extern const rp_shape rp_denial_counts_shape;

#endif
