// Granted abilities, cooldowns, and the runs that go on.
#include "ability/runtime.h"
#include "base/scalar.h"
#include "pilots/possession.h"
#include "sim/reload/move.h"

static uint16_t renumbered(const rp_move *move, uint16_t ability) {
    return RP_RENUMBER(&move->games, rules.ability_names, ability);
}

// How often the files give it to this body: as its pawn's, and as its player's.
static int count_listed(const rp_game *game, const rp_state *state, uint16_t ability) {
    return rp_ids_have(rp_pawn_of(game, state)->abilities, ability) +
           (rp_state_is_lodged(game, state) && rp_ids_have(game->possession->abilities, ability));
}

static void copy_grant(const rp_move *move, const rp_actor *old, rp_actor *actor, rp_grant grant) {
    uint16_t ability = renumbered(move, grant.ability);
    if (ability == RP_NONE) {
        return;
    }
    int withdrawn = count_listed(move->games.from, old->state, grant.ability) -
                    count_listed(move->games.to, actor->state, ability);
    if (withdrawn > 0) {
        grant.given = (uint16_t)(grant.given - rp_min_u32(grant.given, (uint32_t)withdrawn));
    }
    grant.ability = ability;
    grant.lent = 0;
    grant.reserved = 0;
    const void *next = rp_grant_from(actor->state, ability);
    *(rp_grant *)rp_state_insert(&move->to->pool, &actor->state, RP_SECTION_GRANTS,
                                 next != NULL ? next
                                              : rp_section_end(actor->state, RP_SECTION_GRANTS),
                                 RP_WORDS_OF(rp_grant)) = grant;
}

// An effect whose abilities no longer fit is dropped.
static void count_loans(rp_stage *stage, rp_actor *actor) {
    uint32_t serial = 0;
    for (rp_active_effect *active; (active = rp_effect_after(actor->state, serial)) != NULL;) {
        rp_ids abilities = stage->rules->effects[active->effect].granted_abilities;
        bool is_on = active->is_on;
        serial = active->serial;
        if (!rp_has_room_to_grant(actor->state, abilities)) {
            rp_state_erase(actor->state, RP_SECTION_EFFECTS, active, active->words);
            continue;
        }
        rp_reserve_grants(stage, actor, abilities, active->cause);
        for (uint32_t index = 0; is_on && index < abilities.count; index++) {
            rp_find_grant(actor->state, abilities.items[index])->lent++;
        }
    }
}

static void drop_unused_grants(rp_state *state) {
    rp_grant *grant = rp_section_start(state, RP_SECTION_GRANTS);
    while (grant != rp_section_end(state, RP_SECTION_GRANTS)) {
        if (rp_grant_counts(grant) || grant->reserved > 0) {
            grant++;
        } else {
            rp_state_erase(state, RP_SECTION_GRANTS, grant, RP_WORDS_OF(rp_grant));
        }
    }
}

static void append(const rp_move *move, rp_actor *actor, rp_section section, const void *record,
                   uint32_t words) {
    memcpy(rp_append(&move->to->stage, actor, section, words), record, words * sizeof(uint32_t));
}

static void copy_cooldowns(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    RP_EACH_RECORD (rp_cooldown, former, old->state, RP_SECTION_COOLDOWNS) {
        rp_cooldown cooldown = *former;
        cooldown.ability = renumbered(move, former->ability);
        if (cooldown.ability != RP_NONE) {
            uint32_t charges = move->games.to->rules.abilities[cooldown.ability].charges;
            cooldown.spent = (uint16_t)rp_min_u32(cooldown.spent, charges);
            append(move, actor, RP_SECTION_COOLDOWNS, &cooldown, RP_WORDS_OF(rp_cooldown));
        }
    }
}

static void copy_section(const rp_move *move, const rp_actor *old, rp_actor *actor,
                         rp_section section) {
    append(move, actor, section, rp_section_start(old->state, section),
           rp_section_words(old->state, section));
}

// Only abilities that are unchanged still run, so their places and locals mean the same.
static void copy_runs(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    for (rp_section section = RP_SECTION_RUNNING; section < RP_SECTION_COUNT; section++) {
        copy_section(move, old, actor, section);
    }
    RP_EACH_RECORD (rp_running, running, actor->state, RP_SECTION_RUNNING) {
        running->ability = renumbered(move, running->ability);
        rp_frame *frame = rp_find_frame(actor->state, running->serial);
        frame->ability = running->ability;
        frame->occasion.event_tag = rp_renumber_tag(&move->games, frame->occasion.event_tag);
    }
}

void rp_move_copy_abilities(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    RP_EACH_RECORD (rp_grant, grant, old->state, RP_SECTION_GRANTS) {
        copy_grant(move, old, actor, *grant);
    }
    count_loans(&move->to->stage, actor);
    drop_unused_grants(actor->state);
    copy_cooldowns(move, old, actor);
    copy_runs(move, old, actor);
}

// The bits of `holding` that stand for a condition.
static uint32_t conditions_of(const rp_ability *ability) {
    uint32_t bits = 0;
    for (uint32_t index = 0; index < ability->trigger_count; index++) {
        bits |= (uint32_t)(ability->triggers[index].kind == RP_TRIGGER_WHEN) << index;
    }
    return bits;
}

// A changed ability's triggers take the present as known, so that an edit sets none of them off.
void rp_move_arm_triggers(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    const rp_renumbering back = {move->games.to, move->games.from};
    rp_stage *stage = &move->to->stage;
    uint32_t queued_count = stage->queue.count;
    RP_EACH_RECORD (rp_grant, grant, actor->state, RP_SECTION_GRANTS) {
        uint16_t former = RP_RENUMBER(&back, rules.ability_names, grant->ability);
        bool was_granted = former != RP_NONE && rp_state_is_granted(old->state, former);
        if (was_granted && move->same_abilities[former]) {
            continue;
        }
        uint32_t kept =
            was_granted ? grant->holding & conditions_of(&move->games.from->rules.abilities[former])
                        : 0;
        rp_note_new_grant(stage, actor, grant);
        grant->holding |=
            (uint16_t)(kept & conditions_of(&stage->rules->abilities[grant->ability]));
    }
    stage->queue.count = queued_count;
}

static bool was_cut(const rp_move *move, rp_actor_id actor, uint16_t ability) {
    for (uint32_t index = 0; index < move->cut_runs.count; index++) {
        const rp_cut_run *run = &move->cut_runs.items[index];
        if (run->actor == actor && run->ability == ability) {
            return true;
        }
    }
    return false;
}

// A passive starts if the body has not had it before, or if the move has cancelled it.
static void start_passives(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    const rp_renumbering back = {move->games.to, move->games.from};
    RP_EACH_RECORD (rp_grant, grant, actor->state, RP_SECTION_GRANTS) {
        uint16_t former = RP_RENUMBER(&back, rules.ability_names, grant->ability);
        bool is_new = former == RP_NONE || !rp_state_is_granted(old->state, former);
        if (rp_grant_counts(grant) && rp_state_running(actor->state, grant->ability) == NULL &&
            (is_new || was_cut(move, actor->id, former))) {
            rp_note_new_grant(&move->to->stage, actor, grant);
        }
    }
}

static void cancel_ungranted(rp_stage *stage, rp_actor *actor) {
    uint32_t serial = 0;
    for (const rp_running *running; (running = rp_running_after(actor->state, serial)) != NULL;) {
        serial = running->serial;
        if (!rp_state_is_granted(actor->state, running->ability)) {
            rp_end_ability(stage, actor, serial, true);
        }
    }
}

static void grant_newly_listed(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    const rp_renumbering back = {move->games.to, move->games.from};
    rp_stage *stage = &move->to->stage;
    for (uint16_t ability = 0; ability < stage->rules->ability_count; ability++) {
        int added = count_listed(move->games.to, actor->state, ability);
        if (added > 0) {
            added -= count_listed(move->games.from, old->state,
                                  RP_RENUMBER(&back, rules.ability_names, ability));
        }
        for (; added > 0; added--) {
            rp_ability_grant(stage, actor, ability, 1, rp_stage_new_cause(stage));
        }
    }
}

void rp_move_adopt_abilities(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    rp_stage *stage = &move->to->stage;
    rp_chain_enter(stage);
    cancel_ungranted(stage, actor);
    if (!rp_body_of(actor->state)->is_dead) {
        start_passives(move, old, actor);
    }
    grant_newly_listed(move, old, actor);
    rp_chain_leave(stage);
}
