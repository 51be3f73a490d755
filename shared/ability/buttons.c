#include "ability/runtime.h"
#include "base/compiler.h"

static void set_held(rp_actor *actor, uint16_t button, bool is_held) {
    uint32_t *word = &rp_header_of(actor->state)->buttons[button / 32];
    *word = is_held ? *word | 1U << (button % 32) : *word & ~(1U << (button % 32));
    rp_touch(actor);
}

static uint32_t list_candidates(const rp_state *state, const rp_rules *rules, uint16_t button,
                                uint16_t *candidates) {
    uint32_t count = 0;
    RP_EACH_RECORD (rp_grant, grant, state, RP_SECTION_GRANTS) {
        if (rules->abilities[grant->ability].button == button && rp_grant_counts(grant)) {
            rp_list_by_priority(rules, candidates, count++, grant->ability);
        }
    }
    return count;
}

static void keep_press(rp_stage *stage, rp_actor *actor, uint16_t button) {
    rp_header *header = rp_header_of(actor->state);
    header->buffered_button = button + 1U;
    header->buffered_since = rp_actor_time(stage, actor);
}

static void drop_press(rp_actor *actor) {
    rp_header *header = rp_header_of(actor->state);
    header->buffered_button = 0;
    header->buffered_since = 0;
    rp_touch(actor);
}

bool rp_retry_press(rp_stage *stage, rp_actor *actor) {
    const rp_header *header = rp_header_of(actor->state);
    if (header->buffered_button == 0) {
        return false;
    }
    uint32_t age = rp_actor_time(stage, actor) - header->buffered_since;
    uint16_t button = (uint16_t)(header->buffered_button - 1);
    uint16_t candidates[RP_MAX_GRANTED];
    uint32_t count = list_candidates(actor->state, stage->rules, button, candidates);
    bool is_kept = false;
    for (uint32_t index = 0; index < count; index++) {
        float seconds = stage->rules->abilities[candidates[index]].buffer_seconds;
        if (seconds == 0 || age > rp_ticks_of(seconds, stage->tick_rate)) {
            continue;
        }
        is_kept = !rp_start_unprompted(stage, actor, candidates[index], true);
        if (!is_kept) {
            break;
        }
    }
    if (!is_kept) {
        drop_press(actor);
    }
    return is_kept;
}

// A player is told why the first ability was refused, and only if the press started nothing.
static void start_first_able(rp_stage *stage, rp_actor *actor, uint16_t button, uint32_t cause) {
    uint16_t candidates[RP_MAX_GRANTED];
    uint32_t count = list_candidates(actor->state, stage->rules, button, candidates);
    rp_attempt attempt = {.occasion = rp_occasion_on(0), .cause = cause, .hides_refusal = true};
    rp_verdict first = {0};
    bool is_buffered = false;
    for (uint32_t index = 0; index < count; index++) {
        attempt.ability = candidates[index];
        rp_verdict verdict = rp_try(stage, actor, &attempt);
        if (verdict.answer == RP_ANSWER_ACTIVATED) {
            drop_press(actor);
            return;
        }
        is_buffered |= stage->rules->abilities[attempt.ability].buffer_seconds > 0;
        first = index == 0 ? verdict : first;
    }
    if (is_buffered) {
        keep_press(stage, actor, button);
    }
    if (count > 0) {
        attempt.ability = candidates[0];
        rp_announce(stage, actor, &attempt, first);
    }
}

void rp_button_press(rp_stage *stage, rp_actor *actor, uint16_t button, uint32_t cause) {
    set_held(actor, button, true);
    if (stage->rules->takes_press != NULL && stage->rules->takes_press(stage, actor, button)) {
        return;
    }
    if (!rp_wake_by_button(stage, actor, button, RP_DO_WAIT_PRESS)) {
        start_first_able(stage, actor, button, cause);
    }
}

void rp_button_refuse(rp_stage *stage, const rp_actor *actor, uint16_t button, uint32_t cause,
                      rp_answer answer) {
    uint16_t candidates[RP_MAX_GRANTED];
    if (list_candidates(actor->state, stage->rules, button, candidates) > 0) {
        rp_ability_refuse(stage, actor, candidates[0], cause, answer);
    }
}

void rp_button_release(rp_stage *stage, rp_actor *actor, uint16_t button) {
    set_held(actor, button, false);
    rp_wake_by_button(stage, actor, button, RP_DO_WAIT_RELEASE);
}

void rp_buttons_hold(rp_stage *stage, rp_actor *actor, uint64_t held) {
    for (uint64_t changed = held ^ rp_state_buttons(actor->state); changed != 0;
         changed &= changed - 1) {
        uint16_t button = (uint16_t)rp_lowest_bit(changed);
        if ((held >> button & 1) != 0) {
            set_held(actor, button, true);
        } else {
            rp_button_release(stage, actor, button);
        }
    }
}

void rp_buttons_let_go(rp_stage *stage, rp_actor *actor) {
    rp_buttons_hold(stage, actor, 0);
    drop_press(actor);
}
