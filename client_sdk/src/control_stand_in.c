// Snapshots do not have the player's body among their entities. So after a predicted handover, and
// until the server confirms it, prediction stands in for them.
#include "src/play.h"

// The first sample that is yet to be shown, or else the last if the body was still in view then.
static const rp_sample *sample_to_resume(const rp_play *play, const rp_other *other,
                                         rp_actor_id body) {
    const rp_sample *last = NULL;
    for (uint32_t age = rp_min_u32(play->newest, RP_SNAPSHOT_RING); age-- > 0;) {
        const rp_sample *sample = &other->samples[(play->newest - age) % RP_SNAPSHOT_RING];
        if (sample->number != play->newest - age) {
            continue;
        }
        last = sample->entity.id == body ? sample : NULL;
        if (last != NULL && last->number >= play->others.shown_number) {
            break;
        }
    }
    return last;
}

// Passes on the reference to the entity's facts.
static rp_facts *take_place(rp_play *play, rp_other *other, rp_entity entity, uint32_t number) {
    if (other->shown.id != entity.id) {
        rp_other_leave(play, other);
        other->shown.id = entity.id;
        other->shown.facts = rp_facts_share(entity.facts);
        other->highest_onset = 0;
    }
    other->shown.placement = entity.placement;
    other->shown_number = number;
    return entity.facts;
}

// It waits at its place in that sample until the clock behind gets there.
static rp_facts *resume(rp_play *play, rp_actor_id body) {
    rp_other *other = play->others.slots[rp_actor_slot(body)];
    const rp_sample *sample = other != NULL ? sample_to_resume(play, other, body) : NULL;
    if (sample == NULL) {
        return NULL;
    }
    for (rp_sample *earlier = other->samples; earlier != other->samples + RP_SNAPSHOT_RING;
         earlier++) {
        if (earlier->number < sample->number && earlier->entity.id != body) {
            earlier->number = 0;
        }
    }
    rp_entity entity = {body, sample->entity.placement, rp_facts_share(sample->entity.facts)};
    return take_place(play, other, entity, sample->number);
}

// Its facts stay those of this tick, so that they do not go back when snapshots take over.
static rp_facts *stand_in(rp_play *play) {
    const rp_game *game = play->wire.game;
    const rp_actor *body = &play->prediction.companion;
    bool is_ally = rp_are_allies(rp_body_of(body->state)->team,
                                 rp_body_of(play->prediction.actor.state)->team);
    rp_facts_gather(&play->draft, &play->prediction.stage, body->state, 0,
                    is_ally ? RP_SEEN_BY_TEAM : RP_SEEN_BY_ALL);
    rp_entity entity = {body->id, rp_placement_of(game, body->state),
                        rp_facts_finish(&play->pool, &play->draft, NULL)};
    play->control.stand_in = body->id;
    return take_place(play, rp_others_slot(play, rp_actor_slot(body->id)), entity, play->newest);
}

rp_facts *rp_stand_in_recast(rp_play *play) {
    rp_actor_id body = play->prediction.companion.id;
    return body == play->prediction.server_body ? stand_in(play) : resume(play, body);
}

static void show_facts(rp_play *play, rp_actor_id body, rp_facts *facts) {
    rp_other_show_facts(play, play->others.slots[rp_actor_slot(body)], facts);
    rp_facts_drop(&play->pool, facts);
}

void rp_stand_in_end(rp_play *play) {
    rp_actor_id body = play->control.stand_in;
    if (body == 0) {
        return;
    }
    play->control.stand_in = 0;
    rp_facts *facts = resume(play, body);
    if (facts != NULL) {
        show_facts(play, body, facts);
    } else {
        rp_other_leave(play, play->others.slots[rp_actor_slot(body)]);
    }
}

void rp_stand_in_review(rp_play *play) {
    rp_actor_id body = play->prediction.server_body;
    if (play->control.stand_in != body) {
        rp_stand_in_end(play);
    }
    if (play->control.stand_in != 0 || play->prediction.actor.id == body) {
        return;
    }
    bool was_in_view = rp_shown_other(play, body) != NULL;
    rp_facts *facts = stand_in(play);
    if (!was_in_view) {
        rp_post_actor(play, RP_EVENT_ACTOR_ENTERED, body);
    }
    show_facts(play, body, facts);
}

void rp_stand_in_follow(rp_play *play) {
    if (play->control.stand_in != 0) {
        play->others.slots[rp_actor_slot(play->control.stand_in)]->shown.placement =
            rp_placement_of(play->wire.game, play->prediction.companion.state);
    }
}
