// Tells the frontend who rides what, what is within the player's reach, and what came of reaching.
#include "src/client.h"
#include "src/rotation.h"

_Static_assert((int)RP_DENIED_TAKEN == (int)RP_DENIAL_TAKEN &&
                   (int)RP_DENIED_NO_ROOM + 1 == (int)RP_DENIAL_COUNT,
               "the public reasons are those on the wire");

void rp_control_report_show(rp_play *play, const rp_news *news) {
    static const rp_control_event_kind kinds[] = {[RP_CONTROL_NEWS_MOVED] = RP_CONTROL_MOVED,
                                                  [RP_CONTROL_NEWS_USED] = RP_CONTROL_USED,
                                                  [RP_CONTROL_NEWS_REFUSED] = RP_CONTROL_DENIED};
    rp_control_event event = {.kind = kinds[news->control.kind],
                              .actor = rp_shown_id(play, news->actor),
                              .other = rp_shown_id(play, news->other),
                              .ability = rp_id_of(play, RP_KIND_ABILITY, news->control.ability),
                              .reason = (rp_denial_reason)news->control.denial};
    event.is_own = event.kind == RP_CONTROL_DENIED ||
                   (event.kind == RP_CONTROL_USED && event.actor == play->prediction.actor.id);
    if (event.actor != 0) {
        rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_CONTROL, .control = event});
    }
}

static uint32_t published(const rp_facts *facts, rp_system_id system, uint32_t index) {
    const rp_fact *part = facts != NULL ? rp_facts_find(facts, RP_FACT_PART, system) : NULL;
    return part != NULL ? part->values[index] : 0;
}

// The player's own vehicle is newer than what its rider is shown to say.
rp_ride rp_shown_ride(const rp_play *play, rp_actor_id actor) {
    const rp_facts *facts = rp_shown_facts(play, actor);
    rp_ride ride = {published(facts, RP_SYSTEM_POSSESSION, RP_PUBLISHED_RIDER),
                    published(facts, RP_SYSTEM_POSSESSION, RP_PUBLISHED_VEHICLE)};
    rp_actor_id own = play->prediction.actor.id;
    if (published(play->prediction.facts, RP_SYSTEM_POSSESSION, RP_PUBLISHED_RIDER) == actor) {
        ride.vehicle = own;
    } else if (ride.vehicle == own) {
        ride.vehicle = 0;
    }
    return ride;
}

static bool facts_have_tag(const void *facts, const rp_rules *rules, uint16_t tag) {
    return rp_facts_have_tag(facts, rules, tag);
}

static const rp_pawn *pawn_of(const rp_play *play, const rp_other *other) {
    return &play->wire.game->pawns[other->shown.facts->items[0].values[0]];
}

// False unless that slot shows a body which serves the purpose.
static bool view_host(const rp_play *play, const rp_other *other, rp_purpose purpose,
                      rp_host_view *view) {
    if (other == NULL || other->shown.id == 0 ||
        rp_admission_of(pawn_of(play, other), purpose) == NULL) {
        return false;
    }
    const rp_facts *facts = other->shown.facts;
    rp_actor_info info;
    rp_shown_actor(play, other->shown.id, &info);
    *view =
        (rp_host_view){.id = info.id,
                       .pawn = pawn_of(play, other),
                       .team = facts->items[0].values[1],
                       .feet = rp_shown_capsule(&info, rp_vec3_of(info.position)).feet,
                       .is_dead = info.is_dead,
                       .is_stowed = info.is_stowed,
                       .has_pilot = info.player != 0,
                       .is_spent = published(facts, RP_SYSTEM_INTERACTION, RP_PUBLISHED_SPENT) != 0,
                       .tags = facts,
                       .has_tag = facts_have_tag};
    return true;
}

// Passes over up to two bodies; either may be 0.
static rp_reckoning choose(const rp_play *play, rp_host_choice choice, rp_actor_id visitor,
                           rp_actor_id judged) {
    for (uint32_t slot = 0; slot < play->others.slots_in_use; slot++) {
        rp_host_view view;
        if (view_host(play, play->others.slots[slot], choice.reach->purpose, &view) &&
            view.id != visitor && view.id != judged) {
            rp_host_choice_offer(&choice, &view);
        }
    }
    return choice.best;
}

static rp_reckoning judge(const rp_play *play, const rp_reach *reach, const rp_actor *visitor,
                          const rp_other *other) {
    rp_host_view view;
    if (!view_host(play, other, reach->purpose, &view)) {
        return (rp_reckoning){.denial = RP_DENIAL_NOTHING_THERE};
    }
    return rp_reach_judge(&play->surroundings, reach, visitor->state, &view);
}

static rp_host_choice choice_of(const rp_play *play, const rp_step *step, const rp_reach *reach) {
    return rp_host_choice_begin(&play->surroundings, reach, step->actor->state,
                                rp_turn_of(step->stage, step->actor)->controls.target);
}

rp_reckoning rp_control_foresee_entry(const rp_play *play, const rp_step *step,
                                      const rp_reach *reach, const rp_actor *companion) {
    rp_actor_id named = rp_named_host(step);
    rp_host_view view = rp_host_view_of(play->wire.game, companion);
    if (named == companion->id) {
        return rp_reach_judge(&play->surroundings, reach, step->actor->state, &view);
    }
    if (named != 0) {
        return judge(play, reach, step->actor, rp_shown_other(play, named));
    }
    rp_host_choice choice = choice_of(play, step, reach);
    rp_host_choice_offer(&choice, &view);
    return choose(play, choice, step->actor->id, companion->id);
}

void rp_control_foresee(const rp_play *play, const rp_step *step, const rp_use_deed *deed) {
    rp_actor_id named = rp_named_host(step);
    rp_reckoning found = named != 0
                             ? judge(play, deed->reach, step->actor, rp_shown_other(play, named))
                             : choose(play, choice_of(play, step, deed->reach), step->actor->id, 0);
    if (found.denial == RP_DENIAL_NONE) {
        *deed->answer = (rp_use_answer){
            found.host, pawn_of(play, rp_shown_other(play, found.host))->interaction};
    }
}

static rp_prospect_info prospect_of(const rp_play *play, const rp_reach *reach,
                                    const rp_reckoning *found) {
    static const rp_prospect_kind kinds[] = {[RP_TO_POSSESS] = RP_PROSPECT_POSSESS,
                                             [RP_TO_BOARD] = RP_PROSPECT_BOARD,
                                             [RP_TO_INTERACT] = RP_PROSPECT_INTERACT};
    const rp_pawn *pawn = pawn_of(play, rp_shown_other(play, found->host));
    return (rp_prospect_info){
        .kind = kinds[reach->purpose],
        .actor = found->host,
        .ability = rp_id_of(play, RP_KIND_ABILITY, reach->ability),
        .button =
            rp_id_of(play, RP_KIND_BUTTON, rp_play_rules(play)->abilities[reach->ability].button),
        .prompt = rp_id_of(play, RP_KIND_TAG, rp_admission_of(pawn, reach->purpose)->prompt),
        .distance = found->gap,
        .hold_seconds = reach->purpose == RP_TO_INTERACT ? pawn->interaction->hold_seconds : 0};
}

// Goes on from `count`.
static size_t list_prospects(const rp_play *play, const rp_reach *reach,
                             rp_prospect_info *prospects, size_t capacity, size_t count) {
    rp_reckoning chosen =
        choose(play,
               rp_host_choice_begin(&play->surroundings, reach, play->prediction.actor.state,
                                    play->hands.target),
               0, 0);
    for (uint32_t slot = 0; chosen.denial == RP_DENIAL_NONE && slot < play->others.slots_in_use;
         slot++) {
        rp_reckoning found = judge(play, reach, &play->prediction.actor, play->others.slots[slot]);
        if (found.denial == RP_DENIAL_NONE && count++ < capacity) {
            prospects[count - 1] = prospect_of(play, reach, &found);
            prospects[count - 1].is_chosen = found.host == chosen.host;
        }
    }
    return count;
}

size_t rp_inner_client_prospects(const rp_inner_client *client, rp_prospect_info *prospects,
                                 size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, prospects, capacity);
    if (play == NULL || play->wire.game->possession == NULL || play->prediction.actor.id == 0) {
        return 0;
    }
    size_t count = 0;
    for (const rp_reach *reach = play->wire.game->possession->reaches; reach != NULL;
         reach = reach->next) {
        if (rp_state_is_granted(play->prediction.actor.state, reach->ability)) {
            count = list_prospects(play, reach, prospects, capacity, count);
        }
    }
    return count;
}

static float own_progress(const rp_play *play) {
    const rp_prediction *prediction = &play->prediction;
    const rp_interaction_part *part =
        rp_interaction_part_of(play->wire.game, prediction->actor.state);
    double unshown = (1.0 - prediction->fraction) * rp_state_time_scale(prediction->actor.state);
    double time = rp_actor_time(&prediction->stage, &prediction->actor) - unshown;
    return part != NULL ? rp_grip_progress(&part->grip, time) : 0;
}

static float progress_of_other(const rp_play *play, const rp_facts *facts) {
    uint32_t length = published(facts, RP_SYSTEM_INTERACTION, RP_PUBLISHED_GRIP_LENGTH);
    uint32_t began = published(facts, RP_SYSTEM_INTERACTION, RP_PUBLISHED_GRIP_BEGAN);
    return rp_grip_progress(&(rp_grip){.ends = began + length, .length = length},
                            play->others.tick);
}

rp_result rp_inner_client_control(const rp_inner_client *client, rp_actor_id actor,
                                  rp_control_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result != RP_OK) {
        return result;
    }
    const rp_play *play = client->play;
    const rp_facts *facts = rp_shown_facts(play, actor);
    if (facts == NULL) {
        return rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the actor %u is not in view", actor);
    }
    rp_ride ride = rp_shown_ride(play, actor);
    bool is_own = actor == play->prediction.actor.id;
    *info = (rp_control_info){
        .rider = ride.rider,
        .vehicle = ride.vehicle,
        .held = published(facts, RP_SYSTEM_INTERACTION, RP_PUBLISHED_GRIP_HOST),
        .progress = is_own ? own_progress(play) : progress_of_other(play, facts),
        .is_spent = published(facts, RP_SYSTEM_INTERACTION, RP_PUBLISHED_SPENT) != 0};
    return RP_OK;
}

rp_result rp_inner_client_camera_anchor(const rp_inner_client *client, rp_vector *anchor) {
    rp_result result = rp_client_check_pointer(client, anchor);
    if (result != RP_OK) {
        return result;
    }
    if (client->play->prediction.actor.id == 0) {
        return rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the player has no body");
    }
    *anchor = rp_vector_of(rp_control_anchor(client->play));
    return RP_OK;
}
