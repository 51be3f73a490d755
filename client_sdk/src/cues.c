// Cue events, and the lists that keep a lasting cue's beginning and end paired.
#include "src/bounds.h"
#include "src/play.h"

rp_cue_event rp_cue_of(const rp_play *play, const rp_news *news, uint32_t key) {
    rp_cue_event cue = {.tag = rp_id_of(play, RP_KIND_TAG, news->subject),
                        .key = key,
                        .target = rp_shown_id(play, news->actor),
                        .source = rp_shown_id(play, news->other),
                        .magnitude = news->magnitude,
                        .level = news->level,
                        .place = rp_vector_of(rp_spot_position(news->place))};
    rp_actor_info target;
    if (!news->has_place && rp_shown_actor(play, cue.target, &target)) {
        cue.place = target.position;
        cue.place.y += target.height / 2;
    }
    return cue;
}

void rp_cue_post(rp_play *play, rp_cue_event cue, rp_cue_phase phase) {
    cue.phase = phase;
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_CUE, .cue = cue});
}

void rp_cues_show(rp_play *play, rp_shown_cues *cues, rp_shown_cue cue, rp_cue_phase phase) {
    if (cues->count < RP_MAX_SHOWN_CUES) {
        *RP_LIST_PUSH(*cues) = cue;
        rp_cue_post(play, cue.event, phase);
    }
}

static uint32_t index_of(const rp_shown_cues *cues, uint32_t name) {
    uint32_t index = 0;
    while (index < cues->count && cues->items[index].name != name) {
        index++;
    }
    return index;
}

bool rp_cues_have(const rp_shown_cues *cues, uint32_t name) {
    return index_of(cues, name) < cues->count;
}

void rp_cues_remove(rp_play *play, rp_shown_cues *cues, uint32_t name) {
    uint32_t index = index_of(cues, name);
    if (index == cues->count) {
        return;
    }
    rp_cue_event cue = cues->items[index].event;
    cue.place = rp_cue_of(play, &(rp_news){.actor = cue.target}, 0).place;
    rp_cue_post(play, cue, RP_CUE_REMOVED);
    cues->items[index] = cues->items[--cues->count];
}

void rp_cues_clear(rp_play *play, rp_shown_cues *cues) {
    while (cues->count > 0) {
        rp_cues_remove(play, cues, cues->items[0].name);
    }
}

static bool find_lasting(const rp_play *play, const rp_actor *actor, uint32_t name, bool is_own,
                         rp_notice *cue) {
    const rp_rules *rules = rp_play_rules(play);
    RP_EACH_EFFECT (active, actor->state) {
        uint32_t count = active->is_on ? rules->effects[active->effect].cues.count : 0;
        for (uint32_t index = 0; index < count; index++) {
            *cue = rp_lasting_cue(rules, actor->id, active, index);
            if ((is_own ? rp_lasting_cue_removal(*cue).cause : cue->onset) == name) {
                return true;
            }
        }
    }
    return false;
}

bool rp_cue_find_own(const rp_play *play, const rp_actor *actor, uint32_t name, rp_notice *cue) {
    return find_lasting(play, actor, name, true, cue);
}

bool rp_cue_find_other(const rp_play *play, const rp_actor *actor, uint32_t name, rp_notice *cue) {
    return find_lasting(play, actor, name, false, cue);
}
