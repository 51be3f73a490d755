// Runs the player's own body ahead of the server, and again from the server's state when the two
// have differed.
#include "character/attitude.h"
#include "game/step.h"
#include "src/play.h"
#include "src/targets.h"

enum { MAX_LEAD_SECONDS = 2 };

static void on_notice(void *context, const rp_notice *notice) {
    rp_news news;
    if (rp_news_of_notice(&news, notice, NULL)) {
        rp_promises_predict(context, &news);
    }
}

static void on_delegation(rp_step *step, rp_system_id system, const void *deed) {
    if (system == RP_SYSTEM_STRIKES) {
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
    play->surroundings.turns = &play->prediction.turn;
    play->prediction.stage = (rp_stage){.rules = rp_play_rules(play),
                                        .pool = &play->pool,
                                        .tick_rate = play->wire.tick_rate,
                                        .actors = &play->prediction.actor,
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

static rp_past_tick *past_tick(rp_play *play, uint32_t tick) {
    return &play->prediction.history[tick % RP_HISTORY_TICKS];
}

static rp_vec3 position_of(const rp_actor *actor) {
    return actor->state != NULL ? rp_body_of(actor->state)->motion.position : (rp_vec3){0};
}

// As the server does, it runs a command that is late in the next tick that has room.
static void run_tick(rp_play *play) {
    rp_prediction *prediction = &play->prediction;
    rp_hands *hands = &play->hands;
    rp_past_tick *past = past_tick(play, prediction->stage.tick + 1);
    rp_turn *turn = &prediction->turn;
    *turn = (rp_turn){.kind = past->kind, .controls = past->controls};
    while (hands->predicted != hands->scheduled && turn->command_count < RP_MAX_COMMANDS_IN_TICK &&
           hands->commands[hands->predicted % RP_MAX_PENDING_COMMANDS].tick <= past->tick) {
        turn->commands[turn->command_count++] =
            hands->commands[hands->predicted++ % RP_MAX_PENDING_COMMANDS];
    }
    prediction->earlier_position = position_of(&prediction->actor);
    rp_characters_step(&prediction->stage);
    if (prediction->actor.state != NULL) {
        rp_state_copy(&play->pool, &past->state, prediction->actor.state);
    }
}

static void forget_state(rp_play *play, uint32_t tick) {
    rp_pool_give_back(&play->pool, past_tick(play, tick)->state);
    past_tick(play, tick)->state = NULL;
}

// How the body is placed, as far as a correction can make that jump.
typedef struct {
    rp_vec3 position;
    rp_quat rotation;
    rp_steering aim;
} bearing;

static bearing bearing_of(const rp_play *play) {
    const rp_actor *actor = &play->prediction.actor;
    if (actor->state == NULL) {
        return (bearing){.rotation = RP_NO_ROTATION};
    }
    const rp_attitude *attitude = rp_attitude_of(play->wire.game, actor->state);
    return (bearing){position_of(actor), attitude != NULL ? attitude->rotation : RP_NO_ROTATION,
                     rp_body_of(actor->state)->steering};
}

static float radians_between(int from, int to) {
    return (float)(int16_t)(to - from) * (2 * RP_PI / RP_FULL_TURN);
}

static void hide_jump(rp_own_error *error, const bearing *before, const bearing *after) {
    rp_quat jump = rp_quat_multiply(before->rotation, rp_quat_inverse(after->rotation));
    error->place = rp_vec3_add(error->place, rp_vec3_subtract(before->position, after->position));
    error->turn = rp_quat_to_vector(rp_quat_multiply(rp_quat_from_vector(error->turn), jump));
    error->yaw = rp_wrap_angle(error->yaw + radians_between(after->aim.yaw, before->aim.yaw));
    error->pitch += radians_between(after->aim.pitch, before->aim.pitch);
}

static void roll_back(rp_play *play, const rp_state *state, bool is_same_body) {
    rp_prediction *prediction = &play->prediction;
    uint32_t horizon = prediction->stage.tick;
    bearing before = bearing_of(play);
    prediction->stage.tick = rp_play_newest_tick(play);
    play->hands.predicted = play->hands.run;
    if (state != NULL) {
        rp_actor_restore(&prediction->stage, &prediction->actor, state);
    }
    prediction->earlier_position = position_of(&prediction->actor);
    rp_promises_unclaim(play);
    prediction->is_replaying = true;
    while (prediction->stage.tick < horizon) {
        run_tick(play);
    }
    prediction->is_replaying = false;
    if (is_same_body) {
        bearing after = bearing_of(play);
        hide_jump(&prediction->error, &before, &after);
    }
}

// Any other change of body is a new life.
static bool is_handover(const rp_play *play, rp_actor_id body) {
    rp_actor_id own = play->prediction.actor.id;
    for (uint32_t index = 0; own != 0 && body != own && index < play->own_news.count; index++) {
        const rp_news *news = &play->own_news.items[index];
        if (news->kind == RP_NEWS_CONTROL && news->control.kind == RP_CONTROL_NEWS_MOVED &&
            news->actor == (body & RP_SHORT_ID_MASK)) {
            return true;
        }
    }
    return false;
}

// News of a new body must find it there, and news of the old one too.
static void take_own_news(rp_play *play, rp_actor_id body, const rp_state *state) {
    for (uint32_t index = 0; index < play->own_news.count; index++) {
        const rp_news *news = &play->own_news.items[index];
        if (news->actor == (body & RP_SHORT_ID_MASK)) {
            rp_own_body_change(play, body, state);
        }
        rp_promises_confirm(play, news);
    }
    rp_own_body_change(play, body, state);
}

static bool has_late_command(const rp_hands *hands, uint32_t tick) {
    return hands->run != hands->scheduled &&
           hands->commands[hands->run % RP_MAX_PENDING_COMMANDS].tick <= tick;
}

void rp_prediction_reconcile(rp_play *play, rp_actor_id body, const rp_state *state,
                             bool has_missed_news) {
    rp_prediction *prediction = &play->prediction;
    uint32_t tick = rp_play_newest_tick(play);
    bool is_same_body = body == prediction->actor.id;
    bool was_predicted = is_same_body && tick <= prediction->stage.tick;
    const rp_state *predicted = past_tick(play, tick)->state;
    bool differs =
        was_predicted && state != NULL && predicted != NULL && !rp_state_equal(predicted, state);
    play->stats.corrections += differs;

    bool has_moved = is_handover(play, body);
    rp_handover_scene before;
    if (has_moved) {
        before = rp_control_hand_over(play, body, state);
    }
    take_own_news(play, body, state);
    for (uint32_t passed = rp_min_u32(tick, prediction->stage.tick);
         past_tick(play, passed)->state != NULL && past_tick(play, passed)->tick == passed;
         passed--) {
        forget_state(play, passed);
    }
    if (differs || !was_predicted || has_late_command(&play->hands, tick)) {
        roll_back(play, state, is_same_body);
    }
    if (has_moved) {
        rp_control_hide_jumps(play, &before);
    }
    rp_promises_judge(play, tick, has_missed_news);
}

uint32_t rp_prediction_advance(rp_play *play) {
    rp_stage *stage = &play->prediction.stage;
    uint32_t lead = rp_min_u32(MAX_LEAD_SECONDS * stage->tick_rate, RP_HISTORY_TICKS - 1);
    double clock = rp_clocks_ahead(&play->clocks, play->now);
    uint32_t last = (uint32_t)fmin(fmax(clock, 0), rp_play_newest_tick(play) + lead);
    uint32_t count = last > stage->tick ? last - stage->tick : 0;
    while (stage->tick < last) {
        rp_hands_fill(play, stage->tick + 1, stage->tick + 1 == last);
        run_tick(play);
    }
    play->has_predicted |= count > 0;
    play->stats.ticks += count;
    float fraction = (float)fmin(fmax(clock - stage->tick, 0), 1);
    play->prediction.fraction = count > 0 ? fraction : rp_max(play->prediction.fraction, fraction);
    return count;
}
