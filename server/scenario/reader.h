// What the files that read a scenario share. Like those of content/read.h, these functions take
// NULL for a key that is absent, and report a mistake and go on.
#ifndef RP_SCENARIO_READER_H
#define RP_SCENARIO_READER_H

#include "scenario/plan.h"

typedef struct {
    const rp_game *game;
    rp_arena *arena;
    rp_report *report;
    rp_plan plan;
    rp_names actor_names;
} rp_plan_reader;

typedef enum {
    RP_NAMES_ACTOR,
    RP_NAMES_TAG,
    RP_NAMES_ATTRIBUTE,
    RP_NAMES_EFFECT,
    RP_NAMES_ABILITY,
    RP_NAMES_BUTTON,
    RP_NAMES_PAWN,
    RP_NAMES_LEVEL,
    RP_NAMES_TEAM,
    RP_NAMES_LINE
} rp_named_kind;

// These give RP_NONE for a name that is absent or wrong.
uint16_t rp_plan_name(const rp_plan_reader *reader, const rp_value *name, rp_named_kind kind);
uint16_t rp_plan_key(const rp_plan_reader *reader, const rp_value *member, rp_named_kind kind);
rp_ids rp_plan_names(const rp_plan_reader *reader, const rp_value *list, rp_named_kind kind);

// Any number.
float rp_plan_number(const rp_plan_reader *reader, const rp_value *value, float fallback);

// Degrees from -limit to limit, as radians.
float rp_plan_angle(const rp_plan_reader *reader, const rp_value *value, float limit,
                    float fallback);

rp_plan_step rp_plan_read_step(const rp_plan_reader *reader, const rp_value *given);
void rp_plan_read_checks(const rp_plan_reader *reader, rp_plan_step *step, const rp_value *given);
void rp_plan_read_site_step(const rp_plan_reader *reader, rp_plan_step *step, const rp_value *given,
                            const rp_value *head);

// For the role, or RP_NONE, that a step's "on" names.
void rp_plan_require_client(const rp_plan_reader *reader, uint16_t viewer, const rp_value *on);

// The first key of each is its name.
extern const rp_shape rp_plan_step_shapes[RP_PLAN_KIND_COUNT];

// plan_cutscenes.c

void rp_plan_read_cutscene_step(const rp_plan_reader *reader, rp_plan_step *step,
                                const rp_value *given, const rp_value *head);

// plan_match.c

// As rp_plan_name, for an actor that must be a player.
uint16_t rp_plan_player(const rp_plan_reader *reader, const rp_value *name);

// After the actors, and before the steps.
void rp_plan_read_mode(rp_plan_reader *reader, const rp_value *scenario);
void rp_plan_read_match_step(const rp_plan_reader *reader, rp_plan_step *step,
                             const rp_value *given, const rp_value *head);

#endif
