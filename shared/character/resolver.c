// The one place where states change.
#include "character/animator.h"

static rp_animator *animator_of(const rp_performer *performer) {
    return rp_animator_of(performer->actor->state);
}

static float priority_of(const rp_performer *performer, const rp_request *request) {
    return performer->rig->states[request->segment.state].priority;
}

void rp_animator_interrupt(const rp_performer *performer, rp_play_terms terms) {
    if (terms.run != 0) {
        rp_ability_interrupt(performer->stage, performer->actor, terms.run,
                             (terms.flags & RP_PLAY_OUTLASTS_INTERRUPTION) == 0);
    }
}

static rp_request take_request(rp_animator *animator, uint32_t index) {
    rp_request taken = animator->requests[index];
    animator->request_count--;
    memmove(&animator->requests[index], &animator->requests[index + 1],
            (animator->request_count - index) * sizeof taken);
    animator->requests[animator->request_count] = (rp_request){0};
    return taken;
}

void rp_animator_request(const rp_performer *performer, const rp_request *request) {
    rp_animator *animator = animator_of(performer);
    rp_play_terms refused = {0};
    if (animator->request_count == RP_MAX_REQUESTS) {
        uint32_t least = 0;
        for (uint32_t index = 1; index < RP_MAX_REQUESTS; index++) {
            bool is_less = priority_of(performer, &animator->requests[index]) <
                           priority_of(performer, &animator->requests[least]);
            least = is_less ? index : least;
        }
        bool is_least =
            priority_of(performer, request) < priority_of(performer, &animator->requests[least]);
        refused = is_least ? request->terms : take_request(animator, least).terms;
    }
    if (animator->request_count < RP_MAX_REQUESTS) {
        animator->requests[animator->request_count++] = *request;
    }
    rp_animator_interrupt(performer, refused);
}

static bool never_ends(const rp_rig *rig, const rp_segment *segment) {
    if (segment->section == 0) {
        return rp_segment_end(rig, segment) == INT64_MAX;
    }
    const rp_clip *clip = rp_segment_clip(rig, segment);
    uint32_t section = segment->section - 1U;
    for (uint32_t count = 0; section != RP_NONE && count <= clip->section_count; count++) {
        section = clip->sections[section].next;
    }
    return section != RP_NONE;
}

static void disown(rp_play_terms *terms) {
    terms->run = 0;
    terms->flags &= ~(uint32_t)RP_PLAY_HOLDS;
}

bool rp_request_let_go(const rp_rig *rig, rp_request *request) {
    disown(&request->terms);
    return !never_ends(rig, &request->segment);
}

void rp_animator_let_go(const rp_performer *performer, uint32_t run, bool stops) {
    rp_animator *animator = animator_of(performer);
    for (uint32_t index = animator->request_count; index-- > 0;) {
        rp_request *request = &animator->requests[index];
        if (request->terms.run == run && (stops || !rp_request_let_go(performer->rig, request))) {
            take_request(animator, index);
        }
    }
    for (uint32_t layer = 0; layer < performer->rig->layer_count; layer++) {
        rp_track *track = &animator->tracks[layer];
        if (track->terms.run != run) {
            continue;
        }
        bool was_held_at_end =
            (track->terms.flags & RP_PLAY_HOLDS) != 0 && rp_track_has_ended(performer, layer);
        disown(&track->terms);
        track->unheard_notifies = 0;
        if (stops || was_held_at_end || never_ends(performer->rig, rp_playing(animator, layer))) {
            track->terms.flags |= RP_PLAY_IS_OVER;
        }
    }
}

static bool is_yielding(const rp_performer *performer, const rp_segment *segment) {
    uint16_t tag = performer->rig->states[segment->state].yields_tag;
    return tag != RP_NONE &&
           rp_state_has_tag(performer->actor->state, performer->stage->rules, tag);
}

static bool has_played_out(const rp_performer *performer, uint32_t layer) {
    const rp_play_terms *terms = &animator_of(performer)->tracks[layer].terms;
    return (terms->flags & RP_PLAY_IS_OVER) != 0 ||
           ((terms->flags & RP_PLAY_HOLDS) == 0 && rp_track_has_ended(performer, layer));
}

static bool may_interrupt(const rp_performer *performer, const rp_request *request) {
    uint32_t layer = request->segment.layer;
    const rp_segment *playing = rp_playing(animator_of(performer), layer);
    if (playing == NULL) {
        return true;
    }
    uint32_t run = animator_of(performer)->tracks[layer].terms.run;
    return (performer->rig->states[request->segment.state].from >> playing->state & 1) != 0 ||
           playing->state == RP_STATE_REST || (run != 0 && run == request->terms.run) ||
           has_played_out(performer, layer) || is_yielding(performer, playing);
}

// An action gives way to locomotion when it is over, or to steering while it yields.
static bool has_room_to_rest(const rp_performer *performer, uint32_t layer, bool is_steered) {
    const rp_animator *animator = animator_of(performer);
    const rp_segment *playing = rp_playing(animator, layer);
    return playing == NULL || playing->state < RP_STATE_ACTION ||
           (animator->tracks[layer].terms.flags & RP_PLAY_IS_OVER) != 0 ||
           (layer == 0 && is_steered && is_yielding(performer, playing));
}

typedef struct {
    rp_request winner;
    bool has_winner;
    rp_play_terms losers[RP_MAX_REQUESTS + 1];
    uint32_t loser_count;
} contest;

static void enter(const rp_performer *performer, contest *race, const rp_request *request) {
    bool wins = may_interrupt(performer, request) &&
                (!race->has_winner ||
                 priority_of(performer, request) >= priority_of(performer, &race->winner));
    if (!wins || race->has_winner) {
        race->losers[race->loser_count++] = wins ? race->winner.terms : request->terms;
    }
    if (wins) {
        race->winner = *request;
        race->has_winner = true;
    }
}

// Those who lose hear of it last, since what they do then may be to ask for something else.
static void settle_layer(const rp_performer *performer, uint32_t layer, const rp_request *unasked) {
    rp_animator *animator = animator_of(performer);
    contest race = {0};
    if (unasked != NULL) {
        enter(performer, &race, unasked);
    }
    for (uint32_t index = 0; index < animator->request_count;) {
        if (animator->requests[index].segment.layer == layer) {
            rp_request request = take_request(animator, index);
            enter(performer, &race, &request);
        } else {
            index++;
        }
    }
    if (race.has_winner) {
        if (rp_playing(animator, layer) != NULL && !has_played_out(performer, layer)) {
            race.losers[race.loser_count++] = animator->tracks[layer].terms;
        }
        rp_track_begin(performer, &race.winner);
    }
    for (uint32_t index = 0; index < race.loser_count; index++) {
        if (!race.has_winner || race.losers[index].run != race.winner.terms.run) {
            rp_animator_interrupt(performer, race.losers[index]);
        }
    }
}

static void follow_switches(const rp_performer *performer) {
    const rp_rig *rig = performer->rig;
    uint32_t switches = 0;
    for (uint32_t index = 0; index < rig->switch_count; index++) {
        bool is_on = rp_state_has_tag(performer->actor->state, performer->stage->rules,
                                      rig->switch_tags[index]);
        switches |= (uint32_t)is_on << index;
    }
    if (switches != animator_of(performer)->switches) {
        rp_request request = rp_request_of(RP_SWITCH_LAYER, RP_STATE_REST, RP_NONE);
        request.segment.detail = (uint8_t)switches;
        rp_track_begin(performer, &request);
    }
}

void rp_animator_resolve(const rp_performer *performer, rp_vec3 velocity) {
    const rp_steering *steering = &rp_body_of(performer->actor->state)->steering;
    bool is_fallen = rp_body_of(performer->actor->state)->is_fallen;
    bool is_steered = steering->forward != 0 || steering->right != 0;
    for (uint32_t layer = 0; layer < performer->rig->layer_count; layer++) {
        rp_request unasked;
        bool has_unasked = !is_fallen && has_room_to_rest(performer, layer, is_steered) &&
                           (layer == 0 ? rp_locomotion_request(performer, velocity, &unasked)
                                       : rp_resting_request(performer, layer, &unasked));
        bool is_asked = has_unasked || animator_of(performer)->request_count > 0;
        if (is_asked && rp_track_can_begin(performer, layer)) {
            settle_layer(performer, layer, has_unasked ? &unasked : NULL);
        }
    }
    follow_switches(performer);
}

bool rp_animator_lets_move(const rp_performer *performer) {
    return performer->rig->states[rp_playing(animator_of(performer), 0)->state].lets_move;
}
