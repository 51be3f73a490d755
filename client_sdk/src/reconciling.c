// Compares what was predicted with a snapshot, and puts right what the frontend is shown.
#include "character/attitude.h"
#include "net/voice_news.h"
#include "ragdoll/falling.h"
#include "src/play.h"

// How the body is placed, as far as a correction can make that jump.
typedef struct {
    rp_vec3 position;
    rp_quat rotation;
    rp_steering aim;
    rp_vec3 velocity;
    rp_hips hips; // of a body that can be a ragdoll
    bool is_fallen;
} bearing;

static bearing bearing_of(rp_play *play) {
    rp_actor *actor = &play->prediction.actor;
    bearing now = {.rotation = RP_NO_ROTATION, .hips.rotation = RP_NO_ROTATION};
    if (actor->state == NULL) {
        return now;
    }
    const rp_body *body = rp_body_of(actor->state);
    const rp_attitude *attitude = rp_attitude_of(play->wire.game, actor->state);
    now.position = body->motion.position;
    now.rotation = attitude != NULL ? attitude->rotation : RP_NO_ROTATION;
    now.aim = body->steering;
    now.velocity = body->motion.velocity;
    now.is_fallen = body->is_fallen;
    if (rp_pawn_of(play->wire.game, actor->state)->ragdoll != NULL) {
        now.hips = rp_present_hips(&play->prediction.stage, actor);
    }
    return now;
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

static void hide_tumble(rp_own_error *error, const bearing *before, const bearing *after) {
    rp_quat jump = rp_quat_multiply(before->hips.rotation, rp_quat_inverse(after->hips.rotation));
    rp_vec3 shift = rp_vec3_subtract(before->hips.offset, after->hips.offset);
    rp_vec3 braking = rp_vec3_level(rp_vec3_subtract(before->velocity, after->velocity));
    error->drift = rp_vec3_add(error->drift, braking);
    error->hips.value = rp_vec3_add(error->hips.value, shift);
    error->tumble.value =
        rp_quat_to_vector(rp_quat_multiply(rp_quat_from_vector(error->tumble.value), jump));
}

static void roll_back(rp_play *play, const rp_state_pair *told, bool is_same_body) {
    bearing before = bearing_of(play);
    rp_prediction_replay(play, told);
    if (is_same_body) {
        bearing after = bearing_of(play);
        hide_jump(&play->prediction.error, &before, &after);
        if (after.is_fallen) {
            hide_tumble(&play->prediction.error, &before, &after);
        }
    }
}

static bool has_moved_to(const rp_play *play, rp_actor_id body) {
    for (uint32_t index = 0; body != 0 && index < play->own_news.count; index++) {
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

static bool agree(const rp_kept_state *first, const rp_kept_state *second) {
    return first->id == second->id &&
           (first->id == 0 || rp_state_equal(first->state, second->state));
}

// What the server's own code makes a body say or watch cannot be foreseen, and moves nothing. So
// the past is given it, and it is no correction. Returns whether there was any such thing.
static bool adopt_voice(const rp_game *game, const rp_kept_state *past, const rp_kept_state *told) {
    rp_voice *predicted = told->id != 0 ? rp_voice_of(game, past->state) : NULL;
    const rp_voice *voice = predicted != NULL ? rp_voice_of(game, told->state) : NULL;
    if (voice == NULL || rp_voices_equal(voice, predicted) ||
        (voice->cause != 0 && voice->began != predicted->began)) {
        return false;
    }
    *predicted = *voice;
    return true;
}

// What becomes of the body that is shown as the player's.
typedef enum { BODY_STAYS, BODY_IS_TAKEN_BACK, BODY_IS_LEFT, BODY_IS_REPLACED } body_fate;

typedef struct {
    body_fate fate;
    bool has_moved; // the server has moved control since the last snapshot
    bool differs;
    bool is_correction;
} finding;

static body_fate fate_of_body(const rp_play *play, const rp_state_pair *told, bool was_foreseen,
                              bool has_moved) {
    rp_actor_id own = play->prediction.actor.id;
    bool is_where_it_was = told->body.id == play->prediction.server_body;
    if (own == told->body.id) {
        return BODY_STAYS;
    }
    if (own == 0) {
        return BODY_IS_REPLACED;
    }
    if (own == told->companion.id && (is_where_it_was || was_foreseen)) {
        return BODY_STAYS;
    }
    if (is_where_it_was) {
        return BODY_IS_TAKEN_BACK;
    }
    return has_moved ? BODY_IS_LEFT : BODY_IS_REPLACED;
}

// A companion that differs is a correction only while the player is shown in it.
static finding compare(rp_play *play, const rp_state_pair *told) {
    const rp_prediction *prediction = &play->prediction;
    uint32_t tick = rp_play_newest_tick(play);
    const rp_state_pair *predicted = &rp_past_tick_of(play, tick)->states;
    bool was_foreseen = tick <= prediction->stage.tick && predicted->body.id == told->body.id;
    bool has_adopted = was_foreseen && adopt_voice(play->wire.game, &predicted->body, &told->body);
    bool body_agrees = was_foreseen && agree(&predicted->body, &told->body);
    bool is_unconfirmed =
        prediction->actor.id != prediction->server_body && prediction->actor.id != told->body.id;
    finding found = {.has_moved = has_moved_to(play, told->body.id)};
    found.fate = fate_of_body(play, told, was_foreseen, found.has_moved);
    found.differs =
        found.fate != BODY_STAYS || !body_agrees || !agree(&predicted->companion, &told->companion);
    found.is_correction = (was_foreseen && !body_agrees) || (is_unconfirmed && found.differs);
    found.differs |= has_adopted;
    return found;
}

static float metres_out(rp_play *play, const rp_kept_state *told) {
    const rp_past_tick *past = rp_past_tick_of(play, rp_play_newest_tick(play));
    const rp_state *predicted = rp_state_pair_find(&past->states, told->id);
    if (predicted == NULL || past->tick != rp_play_newest_tick(play)) {
        return 0;
    }
    return rp_vec3_distance(rp_body_of(predicted)->motion.position,
                            rp_body_of(told->state)->motion.position);
}

static void forget_passed_states(rp_play *play, uint32_t tick) {
    for (uint32_t passed = rp_min_u32(tick, play->prediction.stage.tick);; passed--) {
        rp_past_tick *past = rp_past_tick_of(play, passed);
        if (past->tick != passed || past->states.body.id == 0) {
            return;
        }
        rp_state_pair_forget(&play->pool, &past->states);
    }
}

// Returns whether control was handed over.
static bool follow_server(rp_play *play, const rp_state_pair *told, const finding *found) {
    rp_prediction *prediction = &play->prediction;
    bool hands_over = found->fate == BODY_IS_TAKEN_BACK || found->fate == BODY_IS_LEFT;
    prediction->server_body = told->body.id;
    if (found->has_moved) {
        rp_control_confirm_move(play, told->body.id);
    }
    if (hands_over) {
        rp_prediction_place(play, 1, told->body.id, told->body.state);
        rp_control_hand_over(play,
                             found->fate == BODY_IS_LEFT ? RP_HANDOVER_TOLD : RP_HANDOVER_REVOKED);
    }
    if (found->fate == BODY_IS_REPLACED) {
        rp_stand_in_end(play);
    }
    take_own_news(play, found->fate == BODY_IS_REPLACED ? told->body.id : prediction->actor.id,
                  told->body.state);
    return hands_over;
}

void rp_reconcile(rp_play *play, const rp_state_pair *told, bool has_missed_news) {
    rp_prediction *prediction = &play->prediction;
    uint32_t tick = rp_play_newest_tick(play);
    finding found = compare(play, told);
    bool rolls_back = found.differs || play->intake.must_replay || play->has_bubble_news ||
                      has_late_command(&play->hands, tick);
    bool is_paired = prediction->companion.id != 0 || told->companion.id != 0;
    bool may_jump = found.fate != BODY_IS_REPLACED && prediction->actor.id != 0 &&
                    (found.has_moved || (rolls_back && is_paired));
    rp_handover_scene before = may_jump ? rp_control_scene(play, told) : (rp_handover_scene){0};
    if (found.is_correction && !play->intake.was_catching_up) {
        float metres = metres_out(play, &told->body);
        play->stats.corrections++;
        play->stats.correction_metres += metres;
        rp_mailbox_post_sample(play->mailbox, RP_SAMPLE_CORRECTION, metres);
    }

    bool has_handed_over = follow_server(play, told, &found);
    forget_passed_states(play, tick);
    if (rolls_back) {
        roll_back(play, told, found.fate == BODY_STAYS);
    }
    if (prediction->piloted != 0) {
        bool is_revoked = prediction->companion.id == told->body.id;
        rp_control_hand_over(play, is_revoked ? RP_HANDOVER_REVOKED : RP_HANDOVER_PREDICTED);
        has_handed_over = true;
    }
    rp_stand_in_review(play);
    if (may_jump) {
        rp_control_hide_jumps(play, &before, has_handed_over);
    }
    rp_promises_judge(play, tick, has_missed_news);
}
