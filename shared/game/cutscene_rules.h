// What a server needs of each cutscene, from the cutscenes/ folder, and what starts them. A client
// reads none of it.
#ifndef RP_GAME_CUTSCENE_RULES_H
#define RP_GAME_CUTSCENE_RULES_H

#include "game/cutscene_news.h"
#include "pilots/mind_population.h"

enum {
    RP_CUTSCENE_RULES_FORMAT = 1,
    RP_MAX_CUTSCENES = 256,
    RP_MAX_CUTSCENE_EVENTS = 256,
    RP_MAX_CUTSCENE_SECONDS = 3600,
    RP_MAX_CUTSCENE_TRIGGERS = 64,           // of a level
    RP_EVERY_PLAYER = RP_MAX_CUTSCENE_ROLES, // in place of a role
};

// The step hands its cutscene's name to the server under this number, which no system has.
#define RP_CUTSCENE_DEED RP_SYSTEM_COUNT

typedef struct {
    rp_vec3 at;
    float yaw_degrees;
} rp_stage_mark;

typedef enum {
    RP_BIND_NONE,
    RP_BIND_INSTIGATOR,
    RP_BIND_PLAYER,
    RP_BIND_PAWN,
    RP_BIND_SPAWN
} rp_binding;

typedef struct {
    const char *name;
    rp_binding binding;
    uint16_t pawn; // or RP_NONE, as may the tag be
    uint16_t tag;
    uint32_t team;         // or 0
    const rp_breed *breed; // for RP_BIND_SPAWN
    bool has_end;
    rp_stage_mark end;
} rp_role_rule;

typedef enum {
    RP_BEAT_EFFECT,
    RP_BEAT_REMOVE_EFFECT,
    RP_BEAT_EVENT,
    RP_BEAT_BREAK,
    RP_BEAT_SPAWN,
    RP_BEAT_DESPAWN,
    RP_BEAT_KIND_COUNT
} rp_beat_kind;

// One of a cutscene's events.
typedef struct {
    uint32_t frame;
    rp_beat_kind kind;
    uint16_t role;
    uint16_t source;  // a role, or RP_NONE
    uint16_t subject; // the effect or the tag
    float amount;     // an event's magnitude, or a break's damage
    float radius;
    float impulse;
    rp_stage_mark mark;
    const rp_breed *breed;
} rp_beat;

typedef enum { RP_SKIP_MAJORITY, RP_SKIP_ALL, RP_SKIP_ANY, RP_SKIP_NEVER } rp_skip_rule;

typedef struct rp_cutscene_rules {
    const char *name;
    const rp_value *resolved;
    float frame_rate;
    uint32_t frames;
    bool is_at_instigator;
    rp_stage_mark origin;
    rp_role_rule *roles;
    uint32_t role_count;
    rp_beat *beats; // in the order in which they happen
    uint32_t beat_count;
    rp_breed *breeds; // of all the bodies that it brings
    uint32_t breed_count;
    uint32_t max_bodies;
    rp_ids tags;
    rp_skip_rule skip;
    bool is_asked_for; // by a mode, a trigger volume or an ability
    bool plays_once;
    bool waits_its_turn;
    uint32_t holds; // RP_HOLDS_
} rp_cutscene_rules;

typedef struct {
    const rp_cutscene_rules *cutscene;
    rp_stage_mark base;
    rp_vec3 size;
} rp_trigger_volume;

typedef struct {
    const rp_trigger_volume *items;
    uint32_t count;
} rp_trigger_volumes;

// Each may be NULL.
typedef struct {
    const rp_cutscene_rules *start;
    const rp_cutscene_rules *victory;
    const rp_cutscene_rules *defeat;
    const rp_cutscene_rules *end;
    const rp_cutscene_rules **waves; // from 0
} rp_mode_cutscenes;

typedef struct rp_playbill {
    rp_cutscene_rules *items;
    uint32_t count;
    uint32_t max_bodies;          // of all together
    rp_trigger_volumes *triggers; // by level
    rp_mode_cutscenes *modes;     // by mode
} rp_playbill;

// cutscene_step.c, which clients have too.
extern const rp_step_kind rp_cutscene_step;

// cutscene_rules.c

extern const rp_shape *const rp_cutscene_rules_shapes[]; // ends with NULL
extern const rp_shape rp_trigger_volume_shape;
extern const rp_shape rp_mode_cutscenes_shape;

rp_stage_mark rp_stage_mark_read(rp_report *report, const rp_value *object);
rp_cutscene_rules rp_cutscene_rules_compile(rp_compiler *compiler, const rp_asset *asset);

// playbill.c

// Leaves the game's `playbill` NULL if it has no cutscene.
void rp_playbill_link(rp_compiler *compiler);

// NULL if the game has none of that name.
const rp_cutscene_rules *rp_cutscene_rules_find(const rp_game *game, const char *name);

static inline bool rp_cutscene_brings(const rp_cutscene_rules *cutscene, const rp_breed *breed) {
    return (uintptr_t)breed - (uintptr_t)cutscene->breeds < cutscene->breed_count * sizeof *breed;
}

// For a cutscene's breed, the one of that cutscene and pawn in another edition. Otherwise NULL.
const rp_breed *rp_cutscene_breed_in(const rp_game *from, const rp_game *to, const rp_breed *breed);

#endif
