// The passage of one harm through the game's stages.
#ifndef RP_COMBAT_DAMAGE_PASSAGE_H
#define RP_COMBAT_DAMAGE_PASSAGE_H

#include "combat/damage_harm.h"

enum { RP_PASSAGE_AMOUNT, RP_PASSAGE_FORCE, RP_PASSAGE_WEIGHT_RATIO, RP_PASSAGE_CALLERS };

typedef struct {
    rp_stage *stage;
    const rp_game *game;
    rp_actor *victim;
    const rp_harm *harm;
    rp_hit_details hit;
    bool cannot_die;
    bool is_harmless;
    rp_caller_value callers[RP_PASSAGE_CALLERS + RP_MAX_CALLER_VALUES]; // and then the harm's
} rp_passage;

// For a value of the game's or the pawn's, which reads the amount as it now stands.
float rp_passage_value(rp_passage *passage, const rp_expression *value);

// Whether the harm comes from within that angle of where the victim faces, turned left by `turn`
// radians.
bool rp_passage_is_faced(const rp_passage *passage, float turn, float least_cosine);

void rp_passage_run_stages(rp_passage *passage);

#endif
