#include "game/manner.h"

#include "ability/runtime.h"
#include "combat/targeting.h"

typedef struct {
    rp_mood_code mood;
    uint32_t serial;
} claim;

static void keep_stronger(claim *best, claim other) {
    uint32_t level = rp_mood_code_level(other.mood);
    uint32_t best_level = rp_mood_code_level(best->mood);
    if (level > best_level || (level == best_level && other.serial > best->serial)) {
        *best = other;
    }
}

rp_mood_code rp_mood_of(const rp_game *game, const rp_state *state) {
    const rp_speech *speech = game->speech;
    claim best = {0};
    if (speech->effect_moods != NULL) {
        RP_EACH_EFFECT (active, state) {
            rp_mood_code mood = active->is_on ? speech->effect_moods[active->effect] : 0;
            keep_stronger(&best, (claim){mood, active->serial});
        }
    }
    if (speech->miens != NULL) {
        RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
            keep_stronger(&best, (claim){speech->miens[running->ability].mood, running->serial});
        }
    }
    return best.mood;
}

static rp_actor_id target_of_abilities(const rp_mien *miens, const rp_state *state) {
    rp_actor_id target = 0;
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        const rp_frame *frame =
            miens[running->ability].looks_at_target ? rp_find_frame(state, running->serial) : NULL;
        if (frame != NULL && frame->occasion.target != 0) {
            target = frame->occasion.target;
        }
    }
    return target;
}

rp_actor_id rp_gaze_of(const rp_game *game, const rp_state *state) {
    if (rp_body_of(state)->is_dead) {
        return 0;
    }
    const rp_mien *miens = game->speech->miens;
    rp_actor_id target = miens != NULL ? target_of_abilities(miens, state) : 0;
    if (target != 0) {
        return target;
    }
    target = rp_pawn_of(game, state)->looks_at_targets ? rp_locked_target(game, state) : 0;
    if (target != 0 &&
        game->targeting->rules.items[rp_sights_of(game, state)->lock.rule]->is_shown) {
        return target;
    }
    const rp_voice *voice = rp_voice_of(game, state);
    return voice != NULL ? voice->watched : 0;
}
