// Shows the other actors' snapshots when the clock behind reaches them, so that their tags, cues
// and projectiles go with the places at which they are seen.
#include "base/hash.h"
#include "src/play.h"

rp_other *rp_others_slot(rp_play *play, uint32_t slot) {
    rp_others *others = &play->others;
    if (others->slots[slot] == NULL) {
        others->slots[slot] = rp_pool_take_zeroed(&play->pool, sizeof(rp_other));
        others->slots_in_use = rp_max_u32(others->slots_in_use, slot + 1);
    }
    return others->slots[slot];
}

static bool is_copy(const rp_facts *facts, const rp_facts *original) {
    return facts != NULL && original != NULL && facts != original &&
           facts->count == original->count &&
           memcmp(facts->items, original->items, facts->count * sizeof(rp_fact)) == 0;
}

// A change is told again until the baseline has it, and each telling makes a list of its own.
void rp_other_keep_sample(rp_play *play, rp_other *other, rp_sample sample) {
    rp_facts *newest = other->samples[other->newest_number % RP_SNAPSHOT_RING].entity.facts;
    if (is_copy(sample.entity.facts, newest)) {
        rp_facts_drop(&play->pool, sample.entity.facts);
        sample.entity.facts = rp_facts_share(newest);
    }
    rp_sample *place = &other->samples[sample.number % RP_SNAPSHOT_RING];
    rp_facts_drop(&play->pool, place->entity.facts);
    *place = sample;
    other->newest_number = sample.number;
    play->others.followed_tick = 0;
}

void rp_other_leave(rp_play *play, rp_other *other) {
    if (other->shown.id != 0) {
        rp_cues_clear(play, &other->cues);
        rp_post_actor(play, RP_EVENT_ACTOR_LEFT, other->shown.id);
        rp_facts_drop(&play->pool, other->shown.facts);
        rp_animation_forget(play, &other->animation);
        other->shown = (rp_entity){0};
    }
}

void rp_others_remove_cue(rp_play *play, rp_actor_id actor, uint32_t key) {
    rp_other *other = play->others.slots[rp_actor_slot(actor)];
    for (uint32_t index = 0; other != NULL && index < other->cues.count; index++) {
        if (other->cues.items[index].event.key == key) {
            rp_cues_remove(play, &other->cues, other->cues.items[index].name);
            other->is_settled = false;
            return;
        }
    }
}

static void free_slot(rp_play *play, uint32_t slot) {
    rp_other *other = play->others.slots[slot];
    rp_other_leave(play, other);
    for (uint32_t index = 0; index < RP_SNAPSHOT_RING; index++) {
        rp_facts_drop(&play->pool, other->samples[index].entity.facts);
    }
    rp_free(other->cues.items);
    rp_pool_give_back(&play->pool, other);
    play->others.slots[slot] = NULL;
}

// While the server has yet to confirm a handover, prediction shows both bodies.
static const rp_entity *sample_of(const rp_play *play, uint32_t slot, uint32_t number) {
    const rp_other *other = play->others.slots[slot];
    const rp_sample *sample = other != NULL ? &other->samples[number % RP_SNAPSHOT_RING] : NULL;
    if (sample == NULL || sample->number != number ||
        slot == rp_actor_slot(play->control.stand_in)) {
        return NULL;
    }
    bool is_own = sample->entity.id != 0 && sample->entity.id == play->prediction.actor.id;
    return is_own ? NULL : &sample->entity;
}

static void show_placement(rp_play *play, rp_other *other, const rp_entity *entity,
                           uint32_t number) {
    bool is_another = entity->id != other->shown.id;
    if (is_another) {
        rp_other_leave(play, other);
    }
    other->shown.placement = entity->placement;
    other->shown_number = number;
    if (is_another && entity->id != 0) {
        other->shown.id = entity->id;
        other->shown.facts = rp_facts_share(entity->facts);
        other->highest_onset = 0;
        other->is_settled = false;
        rp_post_actor(play, RP_EVENT_ACTOR_ENTERED, entity->id);
    }
}

static void begin_cue(rp_play *play, rp_other *other, const rp_news *news, rp_cue_phase phase) {
    rp_shown_cue cue = {rp_cue_of(play, news, rp_hash_pair(other->shown.id, news->onset)),
                        news->onset};
    other->highest_onset = rp_max_u32(other->highest_onset, news->onset);
    rp_cues_show(play, &other->cues, cue, phase);
}

// Onsets rise, so one that is not above the highest is being shown, or has been and gone.
static void execute_cue(rp_play *play, const rp_news *news) {
    uint32_t key = rp_hash_pair(0, ++play->others.cue_count);
    rp_cue_post(play, rp_cue_of(play, news, key), RP_CUE_EXECUTED);
}

// A cue without an actor is a material's, and has a place. One of the player's own body is from
// before it was that.
static void show_cue_news(rp_play *play, const rp_news *news) {
    if (news->actor == 0 || news->actor == (play->prediction.actor.id & RP_SHORT_ID_MASK)) {
        if (news->kind == RP_NEWS_CUE_EXECUTED) {
            execute_cue(play, news);
        }
        return;
    }
    rp_other *other = play->others.slots[rp_actor_slot(news->actor)];
    if (other == NULL || (other->shown.id & RP_SHORT_ID_MASK) != news->actor) {
        return;
    }
    other->is_settled = false;
    if (news->kind == RP_NEWS_CUE_EXECUTED) {
        execute_cue(play, news);
    } else if (news->kind == RP_NEWS_CUE_REMOVED) {
        rp_cues_remove(play, &other->cues, news->onset);
    } else if (news->kind == RP_NEWS_CUE_ADDED && news->onset > other->highest_onset) {
        begin_cue(play, other, news, RP_CUE_ADDED);
    }
}

static void show_news(rp_play *play, uint32_t number) {
    rp_others *others = &play->others;
    uint32_t count = 0;
    for (; count < others->news.count && others->news.items[count].number <= number; count++) {
        const rp_news *news = &others->news.items[count].news;
        if (news->kind == RP_NEWS_LAUNCH) {
            rp_shots_launch(play, news);
        } else if (!rp_report_show(play, news)) {
            show_cue_news(play, news);
        }
    }
    if (count > 0) {
        others->news.count -= count;
        memmove(others->news.items, others->news.items + count,
                others->news.count * sizeof(rp_held_news));
    }
}

// The facts have the last word, so lost news leaves no cue playing, and none missing.
static void match_cues_to_facts(rp_play *play, rp_other *other) {
    for (uint32_t index = other->cues.count; index-- > 0;) {
        uint32_t onset = other->cues.items[index].name;
        if (rp_facts_find(other->shown.facts, RP_FACT_CUE, onset) == NULL) {
            rp_cues_remove(play, &other->cues, onset);
        }
    }
    RP_EACH_FACT (fact, rp_facts_of_kind(other->shown.facts, RP_FACT_CUE)) {
        if (!rp_cues_have(&other->cues, rp_fact_id(fact))) {
            rp_news news = {.actor = other->shown.id,
                            .other = fact->values[1],
                            .subject = (uint16_t)fact->values[0],
                            .onset = rp_fact_id(fact),
                            .magnitude = rp_float_from_bits(fact->values[2]),
                            .level = rp_float_from_bits(fact->values[3])};
            begin_cue(play, other, &news, RP_CUE_PRESENT);
        }
    }
}

void rp_other_show_facts(rp_play *play, rp_other *other, rp_facts *facts) {
    rp_facts *before = other->shown.facts;
    play->others.followed_tick = 0;
    other->is_settled = true;
    other->may_hold_beam = rp_facts_find(facts, RP_FACT_PART, RP_SYSTEM_STRIKES) != NULL;
    other->shown.facts = rp_facts_share(facts);
    rp_changes_post(play, other->shown.id, before, facts);
    rp_voices_note(play, other->shown.id, before != facts ? before : NULL, facts);
    rp_facts_drop(&play->pool, before);
    if (other->cues.count > 0 || rp_fact_kind_of(&facts->items[facts->count - 1]) == RP_FACT_CUE) {
        match_cues_to_facts(play, other);
    }
}

static void show_facts_if_new(rp_play *play, rp_other *other, rp_facts *facts) {
    if (facts != other->shown.facts || !other->is_settled) {
        rp_other_show_facts(play, other, facts);
    }
}

// Lists of facts are large and have not been touched for some frames, so all are sent for at once.
static void prefetch_facts(const rp_facts *facts, const rp_facts *known) {
    enum { USUAL_FACTS = 24 };
    if (facts != NULL && known != NULL && facts != known) {
        rp_prefetch(facts, USUAL_FACTS * sizeof(rp_fact));
        rp_prefetch(known, USUAL_FACTS * sizeof(rp_fact));
    }
}

static void show_snapshot(rp_play *play, uint32_t number) {
    rp_others *others = &play->others;
    for (uint32_t slot = 0; slot < others->slots_in_use; slot++) {
        const rp_entity *entity = sample_of(play, slot, number);
        if (entity != NULL) {
            show_placement(play, others->slots[slot], entity, number);
            prefetch_facts(entity->facts, others->slots[slot]->shown.facts);
        }
    }
    show_news(play, number);
    for (uint32_t slot = 0; slot < others->slots_in_use; slot++) {
        const rp_entity *entity = sample_of(play, slot, number);
        if (entity != NULL && entity->id != 0) {
            show_facts_if_new(play, others->slots[slot], entity->facts);
        } else if (entity != NULL && others->slots[slot]->newest_number == number) {
            free_slot(play, slot);
        }
    }
}

void rp_others_show_until(rp_play *play, uint32_t number) {
    rp_others *others = &play->others;
    uint32_t oldest_held = play->newest - rp_min_u32(play->newest, RP_SNAPSHOT_RING);
    others->shown_number = rp_max_u32(others->shown_number, oldest_held);
    while (others->shown_number < rp_min_u32(number, play->newest)) {
        show_snapshot(play, ++others->shown_number);
    }
    others->tick = fmax(others->tick, others->shown_number * play->wire.interval);
}

// The next sample knows when, between the two snapshots, each segment began.
static void follow_animations(rp_play *play) {
    rp_others *others = &play->others;
    others->followed_tick = (uint32_t)others->tick;
    for (uint32_t slot = 0; slot < others->slots_in_use; slot++) {
        rp_other *other = others->slots[slot];
        if (other != NULL && other->shown.id != 0) {
            const rp_sample *next = rp_next_sample(play, other);
            rp_animation_follow(play, &other->animation, other->shown.id,
                                next != NULL ? next->entity.facts : other->shown.facts,
                                others->tick);
        }
    }
}

// An update between two ticks touches nobody.
void rp_others_advance(rp_play *play) {
    rp_others *others = &play->others;
    double clock = rp_clocks_behind(&play->clocks, play->now);
    others->tick = fmax(others->tick, fmin(clock, rp_play_newest_tick(play)));
    rp_others_show_until(play, (uint32_t)others->tick / play->wire.interval);
    if (others->followed_tick != (uint32_t)others->tick) {
        follow_animations(play);
    }
}

void rp_others_clear(rp_play *play) {
    for (uint32_t slot = 0; slot < play->others.slots_in_use; slot++) {
        if (play->others.slots[slot] != NULL) {
            free_slot(play, slot);
        }
    }
}
