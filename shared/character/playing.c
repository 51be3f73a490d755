#include "character/playing.h"

#include "character/animator.h"
#include "character/ledge.h"
#include "character/turn.h"

static const rp_shape play_shape = {
    "play", RP_WORDS("clip", "section", "rate", "to", "face", "hold", "if_interrupted", "warp")};
static const rp_shape warp_shape = {"warp",
                                    RP_WORDS("to", "distance", "max_distance", "max_angle")};

const rp_shape *const rp_play_shapes[] = {&play_shape, &warp_shape, NULL};

enum { MAX_RATE = 16 };

typedef enum { FACE_AIM, FACE_HOLD, FACE_MOVE } facing_rule;

struct rp_play_details {
    const rp_value *value;
    uint16_t clip;
    uint16_t section;
    uint16_t flags;
    bool is_for_target;
    facing_rule facing;
    rp_expression rate;
    rp_warp_point warp;
    float distance;
    float max_distance;
    float max_angle;
};

static void compile_warp(rp_report *report, rp_play_details *play, const rp_value *warp) {
    if (!rp_expect_shape(report, warp, &warp_shape)) {
        return;
    }
    uint32_t to = rp_expect_choice(report, rp_expect_member(report, warp, "to"),
                                   RP_WORDS("target", "ledge"), 0);
    play->warp = to == 0 ? RP_WARP_TARGET : RP_WARP_LEDGE;
    play->distance = rp_expect_number(report, rp_value_member(warp, "distance"), 0, 100, 1);
    play->max_distance = rp_expect_number(report, rp_value_member(warp, "max_distance"), 0, 100, 4);
    play->max_angle = RP_RADIANS_PER_DEGREE *
                      rp_expect_number(report, rp_value_member(warp, "max_angle"), 0, 180, 60);
}

static const void *compile_play(rp_compiler *compiler, const rp_value *step) {
    rp_game_builder *builder = compiler->context;
    rp_report *report = compiler->report;
    rp_play_details *play = RP_ARENA_NEW(compiler->arena, rp_play_details, 1);
    const rp_value *value = rp_value_member(step, "play");
    if (!rp_expect_shape(report, value, &play_shape)) {
        return play;
    }
    play->value = value;
    play->clip = (uint16_t)rp_expect_name(report, rp_expect_member(report, value, "clip"),
                                          &builder->game->clip_names, "clip");
    play->rate = rp_compile_expression(compiler, rp_value_member(value, "rate"), 1);
    play->is_for_target = rp_compile_recipient(compiler, rp_value_member(value, "to"));
    bool holds = rp_expect_flag(report, rp_value_member(value, "hold"), false);
    bool goes_on = rp_expect_choice(report, rp_value_member(value, "if_interrupted"),
                                    RP_WORDS("cancel", "continue"), 0) == 1;
    play->flags =
        (uint16_t)((holds ? RP_PLAY_HOLDS : 0) | (goes_on ? RP_PLAY_OUTLASTS_INTERRUPTION : 0));
    compile_warp(report, play, rp_value_member(value, "warp"));
    *RP_LIST_PUSH(builder->plays) = play;
    return play;
}

static bool has_warp_window(const rp_clip *clip, rp_warp_point point) {
    for (uint32_t index = 0; index < clip->window_count; index++) {
        if (clip->windows[index].warp == point) {
            return true;
        }
    }
    return false;
}

// The section with which the clip begins, or RP_NONE.
static uint16_t opening_section(const rp_clip *clip) {
    for (uint32_t index = 0; index < clip->section_count; index++) {
        if (clip->sections[index].from == 0) {
            return (uint16_t)index;
        }
    }
    return RP_NONE;
}

static uint16_t find_section(rp_report *report, const rp_clip *clip, const rp_value *name) {
    if (name == NULL) {
        return opening_section(clip);
    }
    rp_names names = {0};
    for (uint32_t index = 0; index < clip->section_count; index++) {
        rp_names_add(&names, clip->sections[index].name);
    }
    uint32_t section = rp_expect_name(report, name, &names, "section");
    rp_names_release(&names);
    return (uint16_t)section;
}

static void link_play(rp_report *report, rp_play_details *play, const rp_clip *clip) {
    const rp_value *warp = rp_value_member(play->value, "warp");
    play->section = find_section(report, clip, rp_value_member(play->value, "section"));
    play->facing = (facing_rule)rp_expect_choice(
        report, rp_value_member(play->value, "face"), RP_WORDS("aim", "hold", "move"),
        clip->root_mode != RP_ROOT_IN_PLACE ? FACE_HOLD : FACE_AIM);
    if (play->warp != RP_WARP_NONE && !has_warp_window(clip, play->warp)) {
        rp_report_error(report, warp->key_place,
                        "the clip \"%s\" has no window with \"warp\": \"%s\"", clip->name,
                        play->warp == RP_WARP_TARGET ? "target" : "ledge");
    }
}

void rp_plays_link(rp_compiler *compiler) {
    rp_game_builder *builder = compiler->context;
    for (uint32_t index = 0; index < builder->plays.count; index++) {
        rp_play_details *play = builder->plays.items[index];
        if (play->clip != RP_NONE && builder->game->clips[play->clip].keys != NULL) {
            link_play(compiler->report, play, &builder->game->clips[play->clip]);
        }
    }
    rp_free(builder->plays.items);
}

// The place that the player saw, which both sides have. Failing that, only the server knows one.
static bool find_target(const rp_step *step, const rp_actor *mover, rp_vec3 *place) {
    const rp_surroundings *surroundings = step->stage->surroundings;
    const rp_turn *turn = &surroundings->turns[mover - step->stage->actors];
    rp_actor_id wanted = mover == step->actor ? step->target : step->actor->id;
    bool is_seen = turn->kind == RP_TURN_GIVEN && turn->controls.target != 0;
    if (is_seen && (wanted == mover->id || wanted == turn->controls.target)) {
        *place = rp_spot_position(turn->controls.target_spot);
        return true;
    }
    const rp_actor *target = wanted != mover->id ? rp_stage_find(step->stage, wanted) : NULL;
    if (target != NULL) {
        *place = rp_body_of(target->state)->motion.position;
    }
    return target != NULL;
}

static void warp_to_place(const rp_play_details *play, const rp_body *body, rp_vec3 place,
                          rp_request *request) {
    rp_vec3 offset = rp_vec3_subtract(place, body->motion.position);
    float distance = sqrtf(offset.x * offset.x + offset.z * offset.z);
    float heading = rp_angle_radians((uint16_t)request->course.heading);
    float turn = distance > 0.01F ? rp_wrap_angle(rp_atan2(offset.x, offset.z) - heading) : 0;
    float allowed = rp_clamp(turn, -play->max_angle, play->max_angle);
    float travel =
        rp_clamp(distance * rp_cos(turn - allowed) - play->distance, 0, play->max_distance);
    rp_vec3 goal =
        rp_vec3_along(body->motion.position, rp_vec3_facing(heading + allowed, 0), travel);
    float greatest_rise = sqrtf(play->max_distance * play->max_distance - travel * travel);
    goal.y += rp_clamp(offset.y, -greatest_rise, greatest_rise);
    request->course = (rp_course){{goal, goal}, rp_angle_of(heading + allowed)};
    request->terms.flags |= RP_PLAY_WARPS;
}

// False if the clip cannot be played here.
static bool set_course(const rp_step *step, const rp_play_details *play, const rp_actor *mover,
                       rp_request *request) {
    const rp_body *body = rp_body_of(mover->state);
    rp_vec3 intent = rp_body_intent(body);
    bool faces_intent = play->facing == FACE_MOVE && rp_vec3_dot(intent, intent) > 0;
    request->course.heading =
        faces_intent ? rp_angle_of(rp_atan2(intent.x, intent.z)) : body->steering.yaw;
    rp_vec3 place;
    if (play->warp == RP_WARP_TARGET && find_target(step, mover, &place)) {
        warp_to_place(play, body, place, request);
    } else if (play->warp == RP_WARP_LEDGE) {
        rp_ledge ledge = rp_ledge_ahead(step->stage->surroundings, mover->state);
        request->course = (rp_course){{ledge.top, ledge.landing}, body->steering.yaw};
        request->terms.flags |= RP_PLAY_WARPS;
        return ledge.height > 0;
    }
    return true;
}

static rp_request request_for(const rp_step *step, const rp_play_details *play,
                              const rp_performer *performer) {
    const rp_clip *clip = &performer->rig->clips[play->clip];
    rp_request request =
        rp_request_of(performer->rig->states[clip->state].layer, clip->state, play->clip);
    float rate = rp_step_value(step, &play->rate, performer->actor->id);
    request.segment.rate =
        (uint16_t)rp_round(rp_clamp(rate * RP_NORMAL_RATE, 1, MAX_RATE * RP_NORMAL_RATE));
    request.terms.cause = step->cause;
    if (play->section != RP_NONE) {
        request.segment.section = (uint8_t)(play->section + 1);
        request.segment.entry = (uint16_t)clip->sections[play->section].from;
        request.terms.flags = 0;
    }
    request.terms.flags |= play->flags;
    return request;
}

static void plant(rp_request *request) {
    request->segment.flags = RP_SEGMENT_PLANTED;
    request->segment.heading = (uint8_t)((request->course.heading + 128) >> 8);
}

static void run_play(rp_step *step, const void *details) {
    const rp_play_details *play = details;
    rp_actor *actor = rp_step_recipient(step, play->is_for_target);
    if (actor == NULL) {
        return;
    }
    rp_performer performer = rp_performer_of(step->stage, actor);
    bool is_waited_for = !play->is_for_target && rp_ability_resume(actor, step->serial);
    rp_play_terms terms = {.run = is_waited_for ? step->serial : 0, .flags = play->flags};
    if (performer.rig == NULL || performer.rig->clips[play->clip].rig != performer.rig->number) {
        rp_animator_interrupt(&performer, terms);
        return;
    }
    rp_request request = request_for(step, play, &performer);
    request.terms.run = terms.run;
    bool has_ability_ended = !play->is_for_target && !is_waited_for;
    if (has_ability_ended && !rp_request_let_go(performer.rig, &request)) {
        return;
    }
    if (!set_course(step, play, actor, &request)) {
        rp_animator_interrupt(&performer, terms);
        return;
    }
    if (request.segment.layer == 0 &&
        (play->facing != FACE_AIM || (request.terms.flags & RP_PLAY_WARPS) != 0)) {
        plant(&request);
    }
    rp_animator_request(&performer, &request);
}

// No ability's run gets as far as this number.
static const uint32_t imposed_run = UINT32_MAX;

void rp_clip_impose(rp_stage *stage, rp_actor *actor, uint16_t clip_number, bool holds,
                    uint32_t cause) {
    rp_performer performer = rp_performer_of(stage, actor);
    if (performer.rig == NULL || performer.rig->clips[clip_number].rig != performer.rig->number) {
        return;
    }
    const rp_clip *clip = &performer.rig->clips[clip_number];
    rp_request request =
        rp_request_of(performer.rig->states[clip->state].layer, clip->state, clip_number);
    uint16_t section = opening_section(clip);
    request.segment.rate = RP_NORMAL_RATE;
    if (section != RP_NONE) {
        request.segment.section = (uint8_t)(section + 1);
        request.terms.flags = 0;
    }
    request.terms.run = imposed_run;
    request.terms.cause = cause;
    request.terms.flags |= RP_PLAY_HOLDS | RP_PLAY_OUTLASTS_INTERRUPTION;
    request.course.heading = rp_body_of(actor->state)->steering.yaw;
    if (request.segment.layer == 0 && clip->root_mode != RP_ROOT_IN_PLACE) {
        plant(&request);
    }
    if (holds || rp_request_let_go(performer.rig, &request)) {
        rp_animator_request(&performer, &request);
    }
}

void rp_clip_release(rp_stage *stage, rp_actor *actor, bool stops) {
    rp_plays_end(stage, actor, imposed_run, stops);
}

static bool has_request(const rp_animator *animator, uint32_t run, uint32_t layer) {
    for (uint32_t index = 0; index < animator->request_count; index++) {
        const rp_request *request = &animator->requests[index];
        if (request->terms.run == run && request->segment.layer == layer) {
            return true;
        }
    }
    return false;
}

// Takes the first such notify that the ability has not yet gone on from.
static bool hear_notify(const rp_rules *rules, const rp_clip *clip, rp_track *track, uint16_t tag) {
    for (uint32_t index = 0; index < clip->notify_count; index++) {
        if ((track->unheard_notifies >> index & 1) != 0 &&
            rp_tag_matches(rules, clip->notifies[index].tag, tag)) {
            track->unheard_notifies &= ~(1U << index);
            return true;
        }
    }
    return false;
}

// `tag` is RP_NONE to wait for the end alone.
static bool must_wait(const rp_step *step, uint16_t tag) {
    rp_performer performer = rp_performer_of(step->stage, step->actor);
    if (performer.rig == NULL) {
        return false;
    }
    rp_animator *animator = rp_animator_of(step->actor->state);
    bool is_playing = false;
    for (uint32_t layer = 0; layer < performer.rig->layer_count; layer++) {
        if (has_request(animator, step->serial, layer)) {
            is_playing = true;
            continue;
        }
        rp_track *track = &animator->tracks[layer];
        const rp_clip *clip = track->terms.run == step->serial
                                  ? rp_segment_clip(performer.rig, rp_playing(animator, layer))
                                  : NULL;
        if (clip != NULL && tag != RP_NONE && hear_notify(step->stage->rules, clip, track, tag)) {
            return false;
        }
        is_playing |= clip != NULL && !rp_track_has_ended(&performer, layer);
    }
    return is_playing;
}

static const void *compile_wait_notify(rp_compiler *compiler, const rp_value *step) {
    uint16_t tag =
        rp_compile_tag(compiler, rp_value_member(step, "wait_notify"), RP_MENTION_EVENT_HEARD);
    compiler->step_waits = true;
    return rp_arena_copy(compiler->arena, &tag, sizeof tag);
}

static void run_wait_notify(rp_step *step, const void *details) {
    step->must_wait = must_wait(step, *(const uint16_t *)details);
}

static const void *compile_wait_clip(rp_compiler *compiler, const rp_value *step) {
    compiler->step_waits = true;
    return rp_expect_flag(compiler->report, rp_value_member(step, "wait_clip"), false) ? step
                                                                                       : NULL;
}

static void run_wait_clip(rp_step *step, const void *is_on) {
    step->must_wait = is_on != NULL && must_wait(step, RP_NONE);
}

static const void *compile_stop_clip(rp_compiler *compiler, const rp_value *step) {
    return rp_expect_flag(compiler->report, rp_value_member(step, "stop_clip"), false) ? step
                                                                                       : NULL;
}

static void run_stop_clip(rp_step *step, const void *is_on) {
    if (is_on != NULL) {
        rp_plays_end(step->stage, step->actor, step->serial, true);
    }
}

void rp_plays_end(rp_stage *stage, rp_actor *actor, uint32_t run, bool was_cancelled) {
    rp_performer performer = rp_performer_of(stage, actor);
    if (performer.rig != NULL) {
        rp_animator_let_go(&performer, run, was_cancelled);
    }
}

const rp_step_kind rp_play_step = {{"play step", RP_WORDS("play")}, compile_play, run_play};
const rp_step_kind rp_wait_notify_step = {
    {"wait_notify step", RP_WORDS("wait_notify")}, compile_wait_notify, run_wait_notify};
const rp_step_kind rp_wait_clip_step = {
    {"wait_clip step", RP_WORDS("wait_clip")}, compile_wait_clip, run_wait_clip};
const rp_step_kind rp_stop_clip_step = {
    {"stop_clip step", RP_WORDS("stop_clip")}, compile_stop_clip, run_stop_clip};
