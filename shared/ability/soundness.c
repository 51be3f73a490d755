// Checks a state that came over the wire. A sound state may be nonsense, but it is safe to run.
#include "ability/program.h"
#include "ability/state.h"
#include "base/compiler.h"

static bool holds_whole_records(const rp_state *state, rp_section section, uint32_t record_words,
                                uint32_t most) {
    uint32_t words = rp_section_words(state, section);
    return words % record_words == 0 && words / record_words <= most;
}

static bool has_sections_in_order(const rp_state *state) {
    bool is_sound = state->starts[0] == 0;
    for (rp_section section = 0; section < RP_SECTION_COUNT; section++) {
        is_sound &= state->starts[section] <= state->starts[section + 1];
    }
    return is_sound;
}

// Serial numbers must not come round to 0, which is no effect and no run.
static bool has_sound_header(const rp_header *header) {
    return header->clock.scale <= RP_MAX_TIME_SCALE * RP_NORMAL_SCALE &&
           header->last_serial <= INT32_MAX;
}

static bool has_sound_sizes(const rp_state *state, const rp_rules *rules, uint32_t body_words) {
    if (rp_section_words(state, RP_SECTION_HEADER) != RP_WORDS_OF(rp_header) ||
        rp_section_words(state, RP_SECTION_BODY) != body_words) {
        return false;
    }
    uint32_t stored_count = 0;
    for (uint32_t word = 0; word < RP_MAX_ATTRIBUTES / 32; word++) {
        stored_count += rp_count_bits(rp_header_of(state)->stored[word]);
    }
    return rp_section_words(state, RP_SECTION_ATTRIBUTES) ==
               stored_count * RP_WORDS_OF(rp_attribute_value) &&
           holds_whole_records(state, RP_SECTION_GRANTS, RP_WORDS_OF(rp_grant), RP_MAX_GRANTED) &&
           holds_whole_records(state, RP_SECTION_TAGS, RP_WORDS_OF(rp_owned_tag),
                               rules->tag_count) &&
           holds_whole_records(state, RP_SECTION_COOLDOWNS, RP_WORDS_OF(rp_cooldown),
                               rules->ability_count) &&
           holds_whole_records(state, RP_SECTION_RUNNING, RP_WORDS_OF(rp_running),
                               RP_MAX_RUNNING) &&
           holds_whole_records(state, RP_SECTION_HOLDS, RP_WORDS_OF(rp_hold), RP_MAX_HOLDS);
}

static bool has_sound_ids(const rp_state *state, const rp_rules *rules) {
    bool is_sound = true;
    uint32_t lowest_ability = 0;
    RP_EACH_RECORD (rp_grant, grant, state, RP_SECTION_GRANTS) {
        is_sound &= grant->ability >= lowest_ability && grant->ability < rules->ability_count;
        lowest_ability = grant->ability + 1U;
    }
    uint32_t lowest_tag = 0;
    RP_EACH_RECORD (rp_owned_tag, owned, state, RP_SECTION_TAGS) {
        is_sound &= owned->tag >= lowest_tag && owned->tag < rules->tag_count;
        lowest_tag = owned->tag + 1;
    }
    RP_EACH_RECORD (rp_cooldown, cooldown, state, RP_SECTION_COOLDOWNS) {
        is_sound &= cooldown->ability < rules->ability_count && cooldown->spent > 0;
    }
    uint32_t older = 0;
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        is_sound &= running->ability < rules->ability_count && running->serial > older;
        older = running->serial;
    }
    return is_sound && older <= rp_header_of(state)->last_serial;
}

static uint32_t words_left(const rp_state *state, rp_section section, const void *record) {
    return (uint32_t)((const uint32_t *)rp_section_end(state, section) - (const uint32_t *)record);
}

static bool has_sound_effects(const rp_state *state, const rp_rules *rules) {
    uint32_t count = 0;
    uint32_t older = 0;
    RP_EACH_EFFECT (active, state) {
        uint32_t left = words_left(state, RP_SECTION_EFFECTS, active);
        if (left < RP_WORDS_OF(rp_active_effect) || active->words > left ||
            active->effect >= rules->effect_count || active->caller_count > RP_MAX_CALLER_VALUES ||
            active->words !=
                rp_effect_words(&rules->effects[active->effect], active->caller_count) ||
            active->stacks == 0 || active->serial <= older || ++count > RP_MAX_ACTIVE_EFFECTS) {
            return false;
        }
        older = active->serial;
    }
    return older <= rp_header_of(state)->last_serial;
}

static bool is_sound_thread(const rp_ability *ability, const rp_thread *thread) {
    if (thread->place >= ability->on_end) {
        return false;
    }
    rp_instruction_code code = ability->instructions[thread->place].code;
    switch (thread->status) {
    case RP_THREAD_IDLE:
        return true;
    case RP_THREAD_WAITING:
        return code <= RP_DO_WAIT_UNTIL || code == RP_DO_END_TURN;
    case RP_THREAD_JOINING:
        return code == RP_DO_FORK;
    case RP_THREAD_LISTENING:
        return code == RP_DO_LISTEN;
    default:
        return false;
    }
}

static bool has_sound_frames(const rp_state *state, const rp_rules *rules) {
    uint32_t older = 0;
    RP_EACH_SIZED (rp_frame, frame, state, RP_SECTION_FRAMES) {
        uint32_t left = words_left(state, RP_SECTION_FRAMES, frame);
        if (left < RP_WORDS_OF(rp_frame) || frame->words > left ||
            frame->ability >= rules->ability_count || frame->serial <= older ||
            frame->words != rp_frame_words(&rules->abilities[frame->ability])) {
            return false;
        }
        const rp_ability *ability = &rules->abilities[frame->ability];
        for (uint32_t slot = 0; slot < ability->thread_count; slot++) {
            if (!is_sound_thread(ability, &frame->threads[slot])) {
                return false;
            }
        }
        older = frame->serial;
    }
    return older <= rp_header_of(state)->last_serial;
}

bool rp_state_is_sound(const rp_state *state, const rp_rules *rules, uint32_t body_words) {
    return has_sections_in_order(state) && has_sound_sizes(state, rules, body_words) &&
           has_sound_header(rp_header_of(state)) && has_sound_ids(state, rules) &&
           has_sound_effects(state, rules) && has_sound_frames(state, rules);
}
