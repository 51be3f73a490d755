// Shows another body as the player's own. Both keep their poses and their lasting cues.
#include "src/play.h"
#include "src/stagecraft.h"

// The server builds on none of them, and they would bring back the body as it was.
static void forget_samples(rp_play *play, rp_actor_id body) {
    rp_other *other = play->others.slots[rp_actor_slot(body)];
    for (uint32_t index = 0; other != NULL && index < RP_SNAPSHOT_RING; index++) {
        rp_entity *entity = &other->samples[index].entity;
        if (entity->id == body) {
            rp_facts_drop(&play->pool, entity->facts);
            *entity = (rp_entity){0};
        }
    }
}

static void drop_echo(rp_play *play, const rp_news *own) {
    rp_held_news *end = play->others.news.items + play->others.news.count;
    for (rp_held_news *held = play->others.news.items; held != end; held++) {
        const rp_news *news = &held->news;
        if (held->number == play->newest && news->kind == own->kind && news->actor == own->actor &&
            news->other == own->other && news->subject == own->subject) {
            memmove(held, held + 1, (size_t)(end - held - 1) * sizeof *held);
            play->others.news.count--;
            return;
        }
    }
}

// What an old body did just before the handover comes twice: as the player's own, and as
// another's. Only an executed cue is sent once.
void rp_control_confirm_move(rp_play *play, rp_actor_id body) {
    forget_samples(play, body);
    for (uint32_t index = 0; index < play->own_news.count && play->others.news.count > 0; index++) {
        const rp_news *own = &play->own_news.items[index];
        if (own->actor != (body & RP_SHORT_ID_MASK) && own->kind != RP_NEWS_CUE_EXECUTED) {
            drop_echo(play, own);
        }
    }
}

static void take_cues(rp_play *play, rp_other *other, const rp_actor *body) {
    for (uint32_t index = other->cues.count; index-- > 0;) {
        rp_shown_cue cue = other->cues.items[index];
        rp_notice lasting;
        if (rp_cue_find_other(play, body, cue.name, &lasting) &&
            !rp_cues_have(&play->own_cues, rp_lasting_cue_removal(lasting).cause)) {
            cue.name = rp_lasting_cue_removal(lasting).cause;
            *RP_LIST_PUSH(play->own_cues) = cue;
            other->cues.items[index] = other->cues.items[--other->cues.count];
        }
    }
    rp_cues_clear(play, &other->cues);
}

// `other` is NULL if the body is not in view.
static void give_cues(rp_play *play, const rp_actor *body, rp_other *other) {
    rp_shown_cues *own = &play->own_cues;
    for (uint32_t index = own->count; index-- > 0;) {
        rp_shown_cue cue = own->items[index];
        rp_notice lasting;
        if (cue.event.target != body->id) {
            continue;
        }
        if (other != NULL && rp_cue_find_own(play, body, cue.name, &lasting)) {
            *RP_LIST_PUSH(other->cues) = (rp_shown_cue){cue.event, lasting.onset};
            other->highest_onset = rp_max_u32(other->highest_onset, lasting.onset);
            own->items[index] = own->items[--own->count];
        } else {
            rp_cues_remove(play, own, cue.name);
        }
    }
}

static void stop_showing_as_other(rp_play *play, const rp_actor *body) {
    rp_other *other = play->others.slots[rp_actor_slot(body->id)];
    if (other == NULL || other->shown.id != body->id) {
        return;
    }
    take_cues(play, other, body);
    rp_facts_drop(&play->pool, other->shown.facts);
    rp_animation_forget(play, &other->animation);
    other->shown = (rp_entity){0};
    play->control.stand_in = play->control.stand_in != body->id ? play->control.stand_in : 0;
}

// `before` is how it was shown as the player's own.
static void show_as_other(rp_play *play, const rp_actor *body, const rp_actor_info *before) {
    rp_facts *facts = rp_stand_in_recast(play);
    rp_other *other = facts != NULL ? play->others.slots[rp_actor_slot(body->id)] : NULL;
    give_cues(play, body, other);
    if (other == NULL) {
        rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_ACTOR_LEFT, .actor = *before});
        return;
    }
    rp_other_show_facts(play, other, facts);
    rp_facts_drop(&play->pool, facts);
}

// Each body keeps the pose that it was shown in, so that its jump in time is hidden like a
// correction.
static void swap_poses(rp_stagecraft *stagecraft, rp_actor_id old_body, rp_actor_id body) {
    rp_posed_actor **own = &stagecraft->slots[stagecraft->slot_count - 1];
    rp_posed_actor *stale = stagecraft->slots[rp_actor_slot(old_body)];
    stagecraft->slots[rp_actor_slot(old_body)] = *own;
    *own = stale;
    if (rp_actor_slot(body) != rp_actor_slot(old_body)) {
        *own = stagecraft->slots[rp_actor_slot(body)];
        stagecraft->slots[rp_actor_slot(body)] = stale;
    }
    if (*own != NULL) {
        (*own)->has_leapt = true;
    }
}

static void post_changes(rp_play *play, rp_actor_id actor, rp_facts *before) {
    const rp_facts *after = rp_shown_facts(play, actor);
    if (before != NULL && after != NULL) {
        rp_changes_post(play, actor, before, after);
    }
    rp_facts_drop(&play->pool, before);
}

static rp_facts *keep_facts(const rp_play *play, rp_actor_id actor) {
    const rp_facts *facts = rp_shown_facts(play, actor);
    return facts != NULL ? rp_facts_share((rp_facts *)facts) : NULL;
}

// Of a body that was not in view. The player's aim goes on as it was.
static void post_entry(rp_play *play, rp_actor_id body) {
    rp_event event = {.kind = RP_EVENT_ACTOR_ENTERED};
    rp_shown_actor(play, body, &event.actor);
    rp_mailbox_post(play->mailbox, &event);
}

static void post_move(rp_play *play, rp_handover_kind kind) {
    rp_control_event event = {.kind = RP_CONTROL_MOVED,
                              .actor = play->prediction.actor.id,
                              .other = play->prediction.companion.id,
                              .is_own = true,
                              .is_predicted = kind == RP_HANDOVER_PREDICTED,
                              .is_revoked = kind == RP_HANDOVER_REVOKED};
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_CONTROL, .control = event});
}

void rp_control_hand_over(rp_play *play, rp_handover_kind kind) {
    rp_actor_id old_body = play->prediction.actor.id;
    rp_actor_id body = play->prediction.companion.id;
    if (play->control.stand_in != body) {
        rp_stand_in_end(play);
    }
    rp_actor_info before;
    rp_shown_actor(play, old_body, &before);
    rp_facts *old_facts = keep_facts(play, old_body);
    rp_facts *new_facts = keep_facts(play, body);

    stop_showing_as_other(play, &play->prediction.companion);
    rp_own_body_swap(play);
    if (play->stagecraft != NULL) {
        swap_poses(play->stagecraft, old_body, body);
    }
    show_as_other(play, &play->prediction.companion, &before);
    if (new_facts == NULL) {
        post_entry(play, body);
    }
    post_changes(play, old_body, old_facts);
    post_changes(play, body, new_facts);
    post_move(play, kind);
}
