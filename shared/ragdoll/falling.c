#include "ragdoll/falling.h"

#include "anim/solver_math.h"
#include "base/hash.h"
#include "character/animator.h"
#include "combat/damage_reactions.h"

enum { FALL_SALT = 0x66616c6c };

static const rp_power limp = {.clip = RP_NONE};

static const float slide_seconds = 0.3F;

// A push that is any softer leaves a body lying.
static const float rousing_speed = 1.5F;

// One that lies and has come to drop this fast has nothing under it.
static const float dropping_speed = 4;

static rp_fall *fall_of(const rp_stage *stage, const rp_actor *actor) {
    return rp_fall_of(rp_stage_game(stage), actor->state);
}

static const rp_ragdoll_rules *rules_of(const rp_stage *stage, const rp_actor *actor) {
    return rp_pawn_of(rp_stage_game(stage), actor->state)->ragdoll;
}

static bool has_lasted(const rp_stage *stage, const rp_actor *actor, float seconds) {
    return stage->tick - fall_of(stage, actor)->began >= rp_ticks_of(seconds, stage->tick_rate);
}

static uint32_t cause_of(const rp_stage *stage, const rp_actor *actor) {
    return rp_hash_pair(actor->id + stage->tick, FALL_SALT + fall_of(stage, actor)->phase);
}

static void send(rp_stage *stage, const rp_actor *actor, uint16_t event) {
    rp_application influence = {.source = actor->id, .level = 1, .cause = cause_of(stage, actor)};
    rp_influence_send(stage, actor, &influence, event, 0);
}

uint16_t rp_fall_tag(const rp_ragdoll_rules *rules, rp_fall_phase phase) {
    if (phase == RP_FALL_NONE) {
        return RP_NONE;
    }
    return phase == RP_FALL_GETTING_UP ? rules->getting_up_tag : rules->tag;
}

// The new tag comes before the old one goes, so a parent that they share is never missing.
static void enter(rp_stage *stage, rp_actor *actor, rp_fall_phase phase) {
    rp_fall *fall = fall_of(stage, actor);
    uint16_t old_tag = rp_fall_tag(rules_of(stage, actor), fall->phase);
    uint16_t new_tag = rp_fall_tag(rules_of(stage, actor), phase);
    fall->phase = (uint8_t)phase;
    fall->began = stage->tick;
    if (phase == RP_FALL_NONE) {
        *fall = (rp_fall){0};
    }
    rp_body_of(actor->state)->is_fallen = phase != RP_FALL_NONE && phase != RP_FALL_GETTING_UP;
    actor->has_news = true;
    rp_actor_wake(actor);
    if (new_tag != old_tag && new_tag != RP_NONE) {
        rp_actor_add_tag(stage, actor, new_tag);
    }
    if (new_tag != old_tag && old_tag != RP_NONE) {
        rp_actor_remove_tag(stage, actor, old_tag);
    }
}

static float facing_of(const rp_performer *performer) {
    rp_playback playback = rp_performer_playback(performer);
    float aim = rp_angle_radians(rp_body_of(performer->actor->state)->steering.yaw);
    return rp_playback_facing(&playback, rp_performer_time(performer), aim);
}

static rp_hips clip_hips(const rp_performer *performer) {
    const rp_ragdoll_model *model = performer->rig->ragdoll;
    const rp_segment *playing = rp_playing(rp_animator_of(performer->actor->state), 0);
    rp_hips hips = {model->bodies[0].from, RP_NO_ROTATION};
    if (playing->state != RP_STATE_MOVE && !performer->rig->clips[playing->clip].loops) {
        hips = rp_ragdoll_clip_hips(model, playing->clip, (double)rp_track_position(performer, 0));
    }
    rp_quat turn = rp_quat_about(RP_UP, facing_of(performer));
    return (rp_hips){rp_quat_rotate(turn, hips.offset), rp_quat_multiply(turn, hips.rotation)};
}

rp_hips rp_present_hips(rp_stage *stage, rp_actor *actor) {
    rp_performer performer = rp_performer_of(stage, actor);
    return rp_body_of(actor->state)->is_fallen ? fall_of(stage, actor)->hips
                                               : clip_hips(&performer);
}

// Whatever the priority of what is playing.
static void play(const rp_performer *performer, uint32_t state, uint16_t clip, float heading) {
    rp_request request = rp_request_of(0, state, clip);
    request.terms = (rp_play_terms){.cause = cause_of(performer->stage, performer->actor)};
    request.segment.flags = RP_SEGMENT_PLANTED;
    request.segment.heading = (uint8_t)((rp_angle_of(heading) + 128) >> 8);
    request.course.heading = (uint32_t)request.segment.heading << 8;
    rp_play_terms *terms = &rp_animator_of(performer->actor->state)->tracks[0].terms;
    rp_play_terms cut_short = *terms;
    if (rp_track_can_begin(performer, 0)) {
        rp_track_begin(performer, &request);
    } else {
        terms->flags |= RP_PLAY_IS_OVER;
        rp_animator_request(performer, &request);
    }
    rp_animator_interrupt(performer, cut_short);
}

// An action plays on to its end, but legs that went on running would be heard.
static void choose_clip(const rp_performer *performer, rp_power power) {
    const rp_rig *rig = performer->rig;
    const rp_segment *playing = rp_playing(rp_animator_of(performer->actor->state), 0);
    if (power.clip != RP_NONE) {
        play(performer, rig->clips[power.clip].state, power.clip, facing_of(performer));
    } else if (playing->state < RP_STATE_ACTION || rig->clips[playing->clip].loops) {
        play(performer, RP_STATE_IDLE, rig->packs[rig->pack_count - 1].clips[RP_STATE_IDLE],
             facing_of(performer));
    }
}

// A body that is thrown, in the air or down already has no feet to stumble on.
static bool has_footing(const rp_performer *performer) {
    const rp_body *body = rp_body_of(performer->actor->state);
    return body->motion.is_grounded && body->dash_ends == 0 &&
           clip_hips(performer).offset.y > performer->rig->resting_hips.y / 2;
}

void rp_fall_begin(rp_stage *stage, rp_actor *actor, rp_power power) {
    const rp_body *body = rp_body_of(actor->state);
    if (body->is_stowed || body->is_fallen) {
        return;
    }
    rp_performer performer = rp_performer_of(stage, actor);
    power = has_footing(&performer) ? power : limp;
    rp_fall *fall = fall_of(stage, actor);
    *fall = (rp_fall){.hips = clip_hips(&performer),
                      .phase = fall->phase,
                      .clip = power.clip,
                      .fade_ticks = (uint16_t)rp_ticks_of(power.seconds, stage->tick_rate),
                      .carried = body->motion.velocity};
    rp_influence_begin(stage);
    enter(stage, actor, power.clip != RP_NONE ? RP_FALL_POWERED : RP_FALL_LIMP);
    rp_reaction_stop(stage, actor);
    rp_influence_cancel(stage, actor, rules_of(stage, actor)->cancels_abilities);
    choose_clip(&performer, power);
    send(stage, actor, rules_of(stage, actor)->events.fell);
    rp_influence_end(stage);
}

void rp_fall_rest(rp_stage *stage, rp_actor *actor) {
    rp_fall *fall = fall_of(stage, actor);
    fall->is_simulated = false;
    fall->spin = (rp_vec3){0};
    fall->sinking = 0;
    fall->sliding_left = slide_seconds;
    enter(stage, actor, RP_FALL_LYING);
    send(stage, actor, rules_of(stage, actor)->events.rested);
}

void rp_fall_rouse(rp_stage *stage, rp_actor *actor) {
    enter(stage, actor, RP_FALL_LIMP);
}

static bool has_passed_notify(const rp_performer *performer, uint16_t tag) {
    const rp_animator *animator = rp_animator_of(performer->actor->state);
    const rp_segment *playing = rp_playing(animator, 0);
    if (tag == RP_NONE || playing->state < RP_STATE_ACTION) {
        return false;
    }
    const rp_clip *clip = rp_segment_clip(performer->rig, playing);
    for (uint32_t index = 0; index < clip->notify_count; index++) {
        const rp_notify_mark *notify = &clip->notifies[index];
        if (notify->position >= playing->entry &&
            notify->position <= animator->tracks[0].position &&
            notify->position < rp_segment_end(performer->rig, playing) &&
            rp_tag_matches(performer->stage->rules, notify->tag, tag)) {
            return true;
        }
    }
    return false;
}

static void watch_for_fall(rp_stage *stage, rp_actor *actor) {
    const rp_ragdoll_rules *rules = rules_of(stage, actor);
    const rp_body *body = rp_body_of(actor->state);
    rp_performer performer = rp_performer_of(stage, actor);
    if (body->is_dead && rules->falls_on_death) {
        rp_fall_begin(stage, actor, rules->death);
    } else if (has_passed_notify(&performer, rules->notify) ||
               rp_damage_has_tag(rp_stage_game(stage), actor->state, rules->stays_down_tag)) {
        rp_fall_begin(stage, actor, limp);
    }
}

static void notice_push(rp_stage *stage, rp_actor *actor) {
    rp_fall *fall = fall_of(stage, actor);
    fall->pushed = rp_vec3_subtract(rp_body_of(actor->state)->motion.velocity, fall->carried);
    float speed = rp_vec3_length(fall->pushed);
    if (fall->phase != RP_FALL_LIMP && speed >= rousing_speed) {
        rp_fall_rouse(stage, actor);
    } else if (fall->phase == RP_FALL_LYING && speed > 0) {
        fall->sliding_left = slide_seconds;
    }
}

static void get_up_when_ready(rp_stage *stage, rp_actor *actor) {
    const rp_ragdoll_rules *rules = rules_of(stage, actor);
    const rp_body *body = rp_body_of(actor->state);
    rp_performer performer = rp_performer_of(stage, actor);
    if (body->is_dead || !has_lasted(stage, actor, rules->lie_seconds) ||
        rp_damage_has_tag(rp_stage_game(stage), actor->state, rules->stays_down_tag) ||
        !rp_track_can_begin(&performer, 0)) {
        return;
    }
    rp_fall *fall = fall_of(stage, actor);
    rp_get_up way =
        rp_choose_get_up(performer.rig, fall->hips.rotation, rp_angle_radians(body->steering.yaw));
    fall->clip = way.clip;
    fall->pushed = (rp_vec3){0};
    rp_influence_begin(stage);
    enter(stage, actor, RP_FALL_GETTING_UP);
    play(&performer, performer.rig->clips[way.clip].state, way.clip, way.heading);
    rp_influence_end(stage);
}

static bool slides(const rp_fall *fall) {
    return fall->phase == RP_FALL_LIMP || fall->phase == RP_FALL_LYING ||
           (fall->phase == RP_FALL_GETTING_UP && fall->sliding_left > 0);
}

void rp_fall_drive(rp_stage *stage, rp_actor *actor) {
    if (rp_body_of(actor->state)->is_stowed) {
        if (fall_of(stage, actor)->phase != RP_FALL_NONE) {
            enter(stage, actor, RP_FALL_NONE);
        }
        return;
    }
    if (rp_body_of(actor->state)->is_fallen) {
        notice_push(stage, actor);
    } else {
        watch_for_fall(stage, actor);
    }
    if (fall_of(stage, actor)->phase == RP_FALL_LYING) {
        get_up_when_ready(stage, actor);
    }
    if (slides(fall_of(stage, actor))) {
        rp_tumble_slide(stage, actor);
    }
}

// The server says when one that it simulates is still.
static void advance_limp(rp_stage *stage, rp_actor *actor) {
    const rp_ragdoll_rules *rules = rules_of(stage, actor);
    bool is_flat = rp_tumble_limp(stage, actor);
    float speed = rp_vec3_length(rp_body_of(actor->state)->motion.velocity);
    if ((is_flat && speed <= rules->rest_speed) || has_lasted(stage, actor, rules->max_seconds)) {
        rp_fall_rest(stage, actor);
    }
}

static void advance_powered(rp_stage *stage, rp_actor *actor) {
    rp_performer performer = rp_performer_of(stage, actor);
    rp_tumble_powered(stage, actor, clip_hips(&performer));
    const rp_fall *fall = fall_of(stage, actor);
    if (stage->tick - fall->began >= fall->fade_ticks) {
        enter(stage, actor, RP_FALL_LIMP);
    }
}

static void advance_getting_up(rp_stage *stage, rp_actor *actor) {
    const rp_segment *playing = rp_playing(rp_animator_of(actor->state), 0);
    if (playing->state < RP_STATE_ACTION || playing->clip != fall_of(stage, actor)->clip) {
        enter(stage, actor, RP_FALL_NONE);
        send(stage, actor, rules_of(stage, actor)->events.stood);
    }
}

void rp_fall_advance(rp_stage *stage, rp_actor *actor) {
    rp_fall *fall = fall_of(stage, actor);
    if (fall->phase == RP_FALL_NONE) {
        return;
    }
    fall->carried = rp_body_of(actor->state)->motion.velocity;
    if (fall->phase == RP_FALL_LIMP) {
        advance_limp(stage, actor);
    } else if (fall->phase == RP_FALL_POWERED) {
        advance_powered(stage, actor);
    } else if (fall->phase == RP_FALL_GETTING_UP) {
        advance_getting_up(stage, actor);
    } else if (fall->carried.y < -dropping_speed) {
        rp_fall_rouse(stage, actor);
    }
}
