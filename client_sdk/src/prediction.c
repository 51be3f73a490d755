// Runs the player's own body and its companion ahead of the server, and again from the server's
// states when those have differed.
#include "game/step.h"
#include "src/play.h"
#include "src/targets.h"

// The server tells of a body without the player as of any other, so nothing of it is promised.
static bool is_piloted(const rp_play *play, rp_actor_id actor) {
    return actor == play->prediction.actors[play->prediction.piloted].id;
}

static void on_notice(void *context, const rp_notice *notice) {
    rp_news news;
    if (is_piloted(context, notice->actor) && rp_news_of_notice(&news, notice, NULL)) {
        rp_promises_predict(context, &news);
    }
}

static void on_delegation(rp_step *step, rp_system_id system, const void *deed) {
    if (!is_piloted(step->stage->context, step->actor->id)) {
        return;
    }
    if (system == RP_SYSTEM_POSSESSION) {
        rp_boarding_wish(step->stage->context, step, deed);
    } else if (system == RP_SYSTEM_STRIKES) {
        rp_shots_predict(step->stage->context, step, deed);
    } else if (system == RP_SYSTEM_TARGETING) {
        rp_targets_answer(step->stage->context, step, deed);
    } else if (system == RP_SYSTEM_INTERACTION) {
        rp_control_foresee(step->stage->context, step, deed);
    }
}

static float stacks_among(const rp_facts *facts, uint16_t effect) {
    uint32_t stacks = 0;
    RP_EACH_FACT (fact, rp_facts_of_kind(facts, RP_FACT_EFFECT)) {
        stacks += fact->values[0] == effect ? fact->values[1] / 2 : 0;
    }
    return (float)stacks;
}

static bool peek(void *context, rp_actor_id actor, rp_peek what, uint16_t id, float *value) {
    const rp_play *play = context;
    const rp_other *other = rp_shown_other(play, actor);
    if (other == NULL) {
        return false;
    }
    if (what == RP_PEEK_CURRENT) {
        *value = rp_facts_attribute(other->shown.facts, rp_play_rules(play), id).current;
    } else if (what == RP_PEEK_TAG) {
        *value = rp_facts_have_tag(other->shown.facts, rp_play_rules(play), id);
    } else {
        *value = stacks_among(other->shown.facts, id);
    }
    return true;
}

void rp_prediction_create(rp_play *play) {
    play->surroundings.delegate = on_delegation;
    play->surroundings.turns = play->prediction.turns;
    play->prediction.stage = (rp_stage){.rules = rp_play_rules(play),
                                        .pool = &play->pool,
                                        .tick_rate = play->wire.tick_rate,
                                        .actors = play->prediction.actors,
                                        .context = play,
                                        .notice = on_notice,
                                        .peek = peek,
                                        .surroundings = &play->surroundings};
}

rp_verdict rp_prediction_check(rp_play *play, uint16_t ability) {
    rp_prediction *prediction = &play->prediction;
    if (rp_body_of(prediction->actor.state)->is_dead) {
        return (rp_verdict){.answer = RP_ANSWER_DEAD};
    }
    return rp_ability_check(&prediction->stage, &prediction->actor, ability);
}

static rp_vec3 position_of(const rp_actor *actor) {
    return actor->state != NULL ? rp_body_of(actor->state)->motion.position : (rp_vec3){0};
}

static void count_actors(rp_prediction *prediction) {
    rp_stage *stage = &prediction->stage;
    stage->actor_count = prediction->companion.id != 0 ? 2 : prediction->actor.id != 0;
    stage->first_slot = rp_actor_slot(prediction->actor.id);
    stage->second_id = prediction->companion.id;
}

void rp_prediction_place(rp_play *play, uint32_t index, rp_actor_id actor, const rp_state *state) {
    rp_prediction *prediction = &play->prediction;
    rp_actor *place = &prediction->actors[index];
    if (place->id != actor) {
        rp_pool_give_back(&play->pool, place->state);
        *place = (rp_actor){.id = actor};
    }
    if (actor != 0) {
        rp_actor_restore(&prediction->stage, place, state);
    }
    prediction->earlier_positions[index] = position_of(place);
    count_actors(prediction);
}

void rp_prediction_swap_places(rp_play *play) {
    rp_prediction *prediction = &play->prediction;
    rp_actor actor = prediction->actor;
    rp_vec3 earlier_position = prediction->earlier_positions[0];
    prediction->actor = prediction->companion;
    prediction->companion = actor;
    prediction->earlier_positions[0] = prediction->earlier_positions[1];
    prediction->earlier_positions[1] = earlier_position;
    prediction->piloted = 0;
    count_actors(prediction);
}

// As the server does, it runs a command that is late in the next tick that has room.
static void take_turn(rp_hands *hands, const rp_past_tick *past, rp_turn *turn) {
    *turn = (rp_turn){.kind = past->kind, .controls = past->controls};
    while (hands->predicted != hands->scheduled && turn->command_count < RP_MAX_COMMANDS_IN_TICK &&
           hands->commands[hands->predicted % RP_MAX_PENDING_COMMANDS].tick <= past->tick) {
        turn->commands[turn->command_count++] =
            hands->commands[hands->predicted++ % RP_MAX_PENDING_COMMANDS];
    }
}

// Half a ruin has walls that are gone and lacks floors that are there, so until the client has all
// of it, only the server moves its bodies.
static void step_in_place(rp_prediction *prediction) {
    rp_motion motions[2] = {0};
    uint32_t count = prediction->stage.actor_count;
    for (uint32_t index = 0; index < count; index++) {
        motions[index] = rp_body_of(prediction->actors[index].state)->motion;
    }
    rp_characters_step(&prediction->stage);
    for (uint32_t index = 0; index < count; index++) {
        rp_body_of(prediction->actors[index].state)->motion = motions[index];
    }
}

static void step(rp_play *play) {
    rp_prediction *prediction = &play->prediction;
    take_turn(&play->hands, rp_past_tick_of(play, prediction->stage.tick + 1),
              &prediction->turns[prediction->piloted]);
    prediction->earlier_positions[0] = position_of(&prediction->actor);
    if (prediction->companion.id != 0) {
        prediction->turns[1 - prediction->piloted] = (rp_turn){0};
        prediction->earlier_positions[1] = position_of(&prediction->companion);
    }
    if (play->intake.is_catching_up) {
        step_in_place(prediction);
    } else {
        rp_characters_step(&prediction->stage);
    }
}

static void finish_tick(rp_play *play) {
    rp_prediction *prediction = &play->prediction;
    rp_boarding_finish_tick(play);
    rp_state_pair *states = &rp_past_tick_of(play, prediction->stage.tick)->states;
    rp_state_keep(&play->pool, &states->body, &prediction->actors[prediction->piloted]);
    rp_state_keep(&play->pool, &states->companion, &prediction->actors[1 - prediction->piloted]);
}

static uint32_t furthest_tick(const rp_play *play) {
    return rp_play_newest_tick(play) +
           rp_min_u32(RP_MAX_LEAD_SECONDS * play->wire.tick_rate, RP_HISTORY_TICKS - 1);
}

// Across a reload, a server can put its ticks back by any amount.
void rp_prediction_replay(rp_play *play, const rp_state_pair *told) {
    rp_prediction *prediction = &play->prediction;
    uint32_t horizon = rp_min_u32(prediction->stage.tick, furthest_tick(play));
    prediction->stage.tick = rp_play_newest_tick(play);
    prediction->piloted = prediction->actor.id != told->body.id;
    prediction->wish = (rp_wish){0};
    play->hands.predicted = play->hands.run;
    rp_prediction_place(play, prediction->piloted, told->body.id, told->body.state);
    rp_prediction_place(play, 1 - prediction->piloted, told->companion.id, told->companion.state);
    rp_bubbles_copy(&play->bubbles, &play->told_bubbles);
    rp_promises_unclaim(play);
    prediction->is_replaying = true;
    while (prediction->stage.tick < horizon) {
        step(play);
        finish_tick(play);
    }
    prediction->is_replaying = false;
}

static void run_new_tick(rp_play *play) {
    rp_prediction *prediction = &play->prediction;
    if (play->is_light) {
        prediction->stage.tick++;
        return;
    }
    step(play);
    if (prediction->wish.deed == NULL) {
        finish_tick(play);
        return;
    }
    rp_handover_scene before = rp_control_scene(play, NULL);
    finish_tick(play);
    if (prediction->piloted != 0) {
        rp_control_hand_over(play, RP_HANDOVER_PREDICTED);
        rp_control_hide_jumps(play, &before, true);
    }
}

uint32_t rp_prediction_advance(rp_play *play) {
    rp_stage *stage = &play->prediction.stage;
    double clock = rp_clocks_ahead(&play->clocks, play->now);
    uint32_t last = (uint32_t)fmin(fmax(clock, 0), furthest_tick(play));
    uint32_t count = last > stage->tick ? last - stage->tick : 0;
    while (stage->tick < last) {
        rp_hands_fill(play, stage->tick + 1, stage->tick + 1 == last);
        run_new_tick(play);
    }
    play->has_predicted |= count > 0;
    play->stats.ticks += count;
    float fraction = (float)fmin(fmax(clock - stage->tick, 0), 1);
    play->prediction.fraction = count > 0 ? fraction : rp_max(play->prediction.fraction, fraction);
    return count;
}
