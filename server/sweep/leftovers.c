#include "sweep/leftovers.h"

#include "base/hash.h"
#include "character/animator.h"
#include "character/speech.h"
#include "combat/damage_state.h"
#include "combat/targeting.h"
#include "combat/weapon_arm.h"

// For a dash, a clip and a time scale, once no ability is left running.
enum { MOTION_PATIENCE_SECONDS = 5 };

typedef struct {
    const rp_trial *trial;
    const rp_game *game;
    const rp_state *state;
    const rp_state *at_rest;
} inspection;

static bool stays(const rp_value *resolved) {
    const rp_value *flag = rp_value_member(resolved, "stays");
    return flag != NULL && flag->flag;
}

static const rp_grant *grant_of(const rp_state *state, uint16_t ability) {
    RP_EACH_RECORD (rp_grant, grant, state, RP_SECTION_GRANTS) {
        if (grant->ability == ability) {
            return grant;
        }
    }
    return NULL;
}

bool rp_may_keep_running(const rp_trial *trial, const rp_state *state, uint16_t ability) {
    const rp_ability *definition = &trial->game->rules.abilities[ability];
    const rp_grant *grant = grant_of(state, ability);
    for (uint32_t index = 0; grant != NULL && index < definition->trigger_count; index++) {
        if (definition->triggers[index].kind >= RP_TRIGGER_TAG_PRESENT &&
            (grant->holding >> index & 1) != 0) {
            return true;
        }
    }
    return stays(definition->resolved);
}

static bool has_started_one_that_stays(const rp_trial *trial) {
    for (uint32_t index = 0; index < trial->start_count; index++) {
        if (stays(trial->game->rules.abilities[trial->starts[index].ability].resolved)) {
            return true;
        }
    }
    return false;
}

static uint16_t find_ability(const inspection *body) {
    RP_EACH_RECORD (rp_running, running, body->state, RP_SECTION_RUNNING) {
        if (rp_state_running(body->at_rest, running->ability) == NULL &&
            !rp_may_keep_running(body->trial, body->state, running->ability)) {
            return running->ability;
        }
    }
    return RP_NONE;
}

static uint16_t find_dash(const inspection *body) {
    return rp_body_of(body->state)->dash_ends != 0 ? 0 : RP_NONE;
}

static uint16_t find_time_scale(const inspection *body) {
    return rp_state_time_scale(body->state) != rp_state_time_scale(body->at_rest) ? 0 : RP_NONE;
}

static uint16_t find_clip(const inspection *body) {
    if (rp_pawn_of(body->game, body->state)->rig == NULL) {
        return RP_NONE;
    }
    const rp_animator *animator = rp_animator_of(body->state);
    for (uint32_t layer = 0; layer < RP_MAX_LAYERS; layer++) {
        const rp_segment *segment = rp_playing(animator, layer);
        if (segment != NULL && segment->state >= RP_STATE_ACTION &&
            !rp_state_is_running(body->state, animator->tracks[layer].terms.run)) {
            return segment->clip;
        }
    }
    return RP_NONE;
}

static uint16_t find_lock(const inspection *body) {
    const rp_sights *sights = rp_sights_of(body->game, body->state);
    bool is_left = sights != NULL && sights->lock.target != 0 &&
                   !rp_state_is_running(body->state, sights->lock.run) &&
                   !has_started_one_that_stays(body->trial);
    return is_left ? 0 : RP_NONE;
}

static uint16_t find_grant(const inspection *body) {
    const rp_grant *earlier = rp_section_start(body->at_rest, RP_SECTION_GRANTS);
    const rp_grant *end = rp_section_end(body->at_rest, RP_SECTION_GRANTS);
    RP_EACH_RECORD (rp_grant, grant, body->state, RP_SECTION_GRANTS) {
        while (earlier != end && earlier->ability < grant->ability) {
            earlier++;
        }
        uint32_t given = earlier != end && earlier->ability == grant->ability ? earlier->given : 0;
        if (grant->given > given && grant->ability != body->trial->route.ability &&
            !has_started_one_that_stays(body->trial)) {
            return grant->ability;
        }
    }
    return RP_NONE;
}

static bool is_held_in(const rp_state *holder, rp_section section, uint32_t serial) {
    RP_EACH_RECORD (rp_hold, hold, holder, section) {
        if (hold->effect_serial == serial && rp_state_is_running(holder, hold->running)) {
            return true;
        }
    }
    return false;
}

static bool is_held(const rp_trial *trial, uint32_t serial) {
    for (uint32_t role = 0; role < RP_TRIAL_BODIES; role++) {
        const rp_actor *holder = rp_trial_body(trial, role);
        if (holder != NULL && (is_held_in(holder->state, RP_SECTION_HOLDS, serial) ||
                               is_held_in(holder->state, RP_SECTION_SERVER_HOLDS, serial))) {
            return true;
        }
    }
    return false;
}

// Whether it, or what follows its expiry, goes on until something removes it.
static bool is_endless(const rp_rules *rules, const rp_effect *effect, uint32_t depth) {
    if (stays(effect->resolved)) {
        return false;
    }
    bool is_found = depth == RP_MAX_CHAIN_DEPTH || effect->lifetime == RP_EFFECT_INFINITE ||
                    (effect->stacking.is_on && effect->stacking.on_expiry == RP_EXPIRY_REFRESH);
    for (uint32_t index = 0; !is_found && index < effect->on_expire.count; index++) {
        is_found = is_endless(rules, &rules->effects[effect->on_expire.items[index]], depth + 1);
    }
    return is_found;
}

static uint16_t find_effect(const inspection *body) {
    const rp_rules *rules = &body->game->rules;
    RP_EACH_EFFECT (active, body->state) {
        if (rp_state_stacks(body->state, active->effect) >
                rp_state_stacks(body->at_rest, active->effect) &&
            is_endless(rules, &rules->effects[active->effect], 0) &&
            !is_held(body->trial, active->serial)) {
            return active->effect;
        }
    }
    return RP_NONE;
}

static uint32_t count_lent_by_gear(const rp_game *game, const rp_state *state, uint16_t tag) {
    const rp_sights *sights = rp_sights_of(game, state);
    uint32_t count = sights != NULL && sights->lock.target != 0 &&
                     game->targeting->rules.items[sights->lock.rule]->tag == tag;
    for (uint32_t hand = 0; hand < RP_HAND_COUNT; hand++) {
        const rp_weapon *weapon = rp_holding_of(game, state, hand).weapon;
        count += weapon != NULL && rp_ids_have(weapon->tags, tag);
    }
    return count;
}

// How often the body has the tag beyond what lends it to it.
static int64_t surplus_of(const rp_game *game, const rp_state *state, uint16_t tag) {
    const rp_rules *rules = &game->rules;
    int64_t count = 0;
    RP_EACH_RECORD (rp_owned_tag, owned, state, RP_SECTION_TAGS) {
        count += owned->tag == tag ? owned->count : 0;
    }
    RP_EACH_EFFECT (active, state) {
        count -= active->is_on && rp_ids_have(rules->effects[active->effect].granted_tags, tag);
    }
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        count -= rp_ids_have(rules->abilities[running->ability].owned_tags, tag);
    }
    RP_EACH_RECORD (rp_cooldown, cooldown, state, RP_SECTION_COOLDOWNS) {
        const rp_ability *ability = &rules->abilities[cooldown->ability];
        count -= cooldown->spent >= ability->charges && rp_ids_have(ability->cooldown_tags, tag);
    }
    count -= rp_body_of(state)->is_airborne && rp_pawn_of(game, state)->airborne_tag == tag;
    return count - count_lent_by_gear(game, state, tag);
}

static uint16_t find_tag(const inspection *body) {
    RP_EACH_RECORD (rp_owned_tag, owned, body->state, RP_SECTION_TAGS) {
        uint16_t tag = (uint16_t)owned->tag;
        if (surplus_of(body->game, body->state, tag) > surplus_of(body->game, body->at_rest, tag)) {
            return tag;
        }
    }
    return RP_NONE;
}

// What the dead, the downed and those whom a player has entered or left have is not the ability's.
static bool is_inspected(const rp_trial *trial, uint32_t role) {
    const rp_actor *actor = rp_trial_body(trial, role);
    return actor != NULL && !rp_body_of(actor->state)->is_dead &&
           !rp_state_is_downed(trial->game, actor->state) &&
           (trial->world->pilots[rp_actor_slot(actor->id)] != 0) == (role == RP_HERO);
}

rp_leftover rp_leftover_of(const rp_trial *trial) {
    static uint16_t (*const finders[])(const inspection *body) = {[RP_LEFT_ABILITY] = find_ability,
                                                                  [RP_LEFT_DASH] = find_dash,
                                                                  [RP_LEFT_TIME_SCALE] =
                                                                      find_time_scale,
                                                                  [RP_LEFT_CLIP] = find_clip,
                                                                  [RP_LEFT_LOCK] = find_lock,
                                                                  [RP_LEFT_GRANT] = find_grant,
                                                                  [RP_LEFT_EFFECT] = find_effect,
                                                                  [RP_LEFT_TAG] = find_tag};
    for (rp_leftover_kind kind = RP_LEFT_ABILITY; kind < RP_COUNT_OF(finders); kind++) {
        for (uint32_t role = 0; role < RP_TRIAL_BODIES; role++) {
            uint16_t subject = is_inspected(trial, role)
                                   ? finders[kind](&(inspection){trial, trial->game,
                                                                 rp_trial_body(trial, role)->state,
                                                                 trial->at_rest[role]})
                                   : RP_NONE;
            if (subject != RP_NONE) {
                return (rp_leftover){kind, subject, role == RP_PARTNER};
            }
        }
    }
    return (rp_leftover){0};
}

// It takes two ticks in a row without one, since one may be on its way.
rp_leftover rp_leftovers_await(rp_trial *trial) {
    uint32_t last = trial->tick + rp_trial_ticks(trial, RP_PATIENCE_SECONDS);
    uint32_t busy_tick = trial->tick;
    for (uint32_t clean_ticks = 0; clean_ticks < 2;) {
        rp_trial_tick(trial);
        rp_leftover leftover = rp_leftover_of(trial);
        clean_ticks = leftover.kind == RP_LEFT_NOTHING ? clean_ticks + 1 : 0;
        busy_tick = leftover.kind == RP_LEFT_ABILITY ? trial->tick : busy_tick;
        bool is_motion = leftover.kind >= RP_LEFT_DASH && leftover.kind <= RP_LEFT_CLIP;
        if (trial->tick >= last ||
            (is_motion &&
             trial->tick > busy_tick + rp_trial_ticks(trial, MOTION_PATIENCE_SECONDS))) {
            return leftover;
        }
    }
    return (rp_leftover){0};
}

static uint64_t hash_places(uint64_t hash, const rp_rules *rules, const rp_state *state,
                            rp_section section) {
    RP_EACH_SIZED (rp_frame, frame, state, section) {
        for (uint32_t thread = 0; thread < rules->abilities[frame->ability].thread_count;
             thread++) {
            hash =
                rp_scramble(hash + ((uint32_t)frame->ability << 16 | frame->threads[thread].place));
        }
    }
    return hash;
}

uint64_t rp_trial_bearings(const rp_trial *trial) {
    uint64_t hash = 0;
    for (uint32_t role = 0; role < RP_TRIAL_BODIES; role++) {
        const rp_actor *actor = rp_trial_body(trial, role);
        if (actor == NULL) {
            continue;
        }
        const rp_state *state = actor->state;
        hash = rp_hash_bytes(hash, rp_section_start(state, RP_SECTION_TAGS),
                             rp_section_words(state, RP_SECTION_TAGS) * sizeof(uint32_t));
        RP_EACH_EFFECT (active, state) {
            hash = rp_scramble(hash + ((uint32_t)active->effect << 16 | active->stacks));
        }
        hash = rp_scramble(hash + rp_spoken_line(&trial->world->stage, state));
        hash = hash_places(hash, &trial->game->rules, state, RP_SECTION_FRAMES);
        hash = hash_places(hash, &trial->game->rules, state, RP_SECTION_SERVER_FRAMES);
    }
    return hash;
}

static const char *name_leftover(rp_leftover leftover, const rp_game *game, rp_arena *arena) {
    const rp_rules *rules = &game->rules;
    uint16_t id = leftover.subject;
    switch (leftover.kind) {
    case RP_LEFT_ABILITY:
        return rp_arena_format(arena, "the ability \"%s\" running", rules->abilities[id].name);
    case RP_LEFT_DASH:
        return "a dash";
    case RP_LEFT_TIME_SCALE:
        return "a time scale";
    case RP_LEFT_CLIP:
        return rp_arena_format(arena, "the clip \"%s\"", game->clip_names.list.items[id].text);
    case RP_LEFT_LOCK:
        return "a lock";
    case RP_LEFT_GRANT:
        return rp_arena_format(arena, "a grant of \"%s\"", rules->abilities[id].name);
    case RP_LEFT_EFFECT:
        return rp_arena_format(arena, "the effect \"%s\"", rules->effects[id].name);
    default:
        return rp_arena_format(arena, "the tag \"%s\"", rules->tags[id].name);
    }
}

const char *rp_leftover_describe(rp_leftover leftover, const rp_game *game, rp_arena *arena) {
    return rp_arena_format(arena, "%s%s", name_leftover(leftover, game, arena),
                           leftover.is_on_partner ? " on its target" : "");
}
