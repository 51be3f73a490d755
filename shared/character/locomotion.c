// The states that a body asks for because of how it moves, and the clips at which its layers rest.
#include "base/hash.h"
#include "character/animator.h"
#include "character/attitude.h"

// Metres a second.
static const float moving_speed = 0.2F;
static const float brisk_speed = 3; // it takes a start to get going, and a stop to halt
static const float rising_speed = 1;
static const float falling_speed = 3; // a step down is no fall

static const float turning_angle = 60 * RP_RADIANS_PER_DEGREE;
static const float widest_turn = 135 * RP_RADIANS_PER_DEGREE;
static const float forward_angle = 45 * RP_RADIANS_PER_DEGREE;

// Each change of gait goes over the wire. A large one waits a little, and a small one longer.
static const float large_change_seconds = 0.1F;
static const float small_change_seconds = 0.4F;

typedef struct {
    const rp_performer *performer;
    const rp_body *body;
    const rp_pawn *pawn;
    const rp_pack *pack;
    const rp_segment *playing; // NULL for a new body
    bool is_over;
    rp_vec3 velocity;
    float speed;
} situation;

rp_request rp_request_of(uint32_t layer, uint32_t state, uint16_t clip) {
    return (rp_request){.segment = {.clip = clip,
                                    .rate = RP_NORMAL_RATE,
                                    .layer = (uint8_t)layer,
                                    .state = (uint8_t)state},
                        .terms = {.flags = RP_PLAY_MATCHES}};
}

static bool has_tag(const rp_performer *performer, uint16_t tag) {
    return tag == RP_NONE ||
           rp_state_has_tag(performer->actor->state, performer->stage->rules, tag);
}

static situation survey(const rp_performer *performer, rp_vec3 velocity) {
    const rp_animator *animator = rp_animator_of(performer->actor->state);
    situation now = {.performer = performer,
                     .body = rp_body_of(performer->actor->state),
                     .pawn = rp_pawn_of(rp_stage_game(performer->stage), performer->actor->state),
                     .pack = performer->rig->packs,
                     .playing = rp_playing(animator, 0),
                     .is_over = (animator->tracks[0].terms.flags & RP_PLAY_IS_OVER) != 0,
                     .velocity = velocity,
                     .speed = sqrtf(velocity.x * velocity.x + velocity.z * velocity.z)};
    while (!has_tag(performer, now.pack->tag)) {
        now.pack++;
    }
    return now;
}

// The legs of a tank or a mech go by the hull, wherever it aims.
static float aim_of(const situation *now) {
    return rp_body_heading(rp_stage_game(now->performer->stage), now->performer->actor->state);
}

static float facing_of(const situation *now) {
    if (now->playing == NULL) {
        return aim_of(now);
    }
    rp_playback playback = rp_performer_playback(now->performer);
    return rp_segment_facing(&playback, now->playing, rp_performer_time(now->performer),
                             aim_of(now));
}

// To the left of the aim.
static float direction_of(const situation *now) {
    return rp_wrap_angle(rp_atan2(now->velocity.x, now->velocity.z) - aim_of(now));
}

static uint8_t coarse_angle(float radians) {
    return (uint8_t)((rp_angle_of(radians) + 128) >> 8);
}

// A body with an attitude is turned by that alone.
static bool can_turn(const situation *now) {
    return now->pack->clips[RP_STATE_TURN] != RP_NONE && now->pack->turn_right != RP_NONE &&
           !rp_pawn_has_attitude(now->pawn);
}

// What follows from a notify is told apart by its cause, and these have no press to begin from.
static rp_request unasked_request(const rp_performer *performer, uint32_t layer, uint32_t state,
                                  uint16_t clip) {
    rp_request request = rp_request_of(layer, state, clip);
    request.terms.cause = rp_hash_pair(performer->actor->id + layer, state);
    return request;
}

// A body that can turn on the spot keeps its feet where they are while it stands.
static rp_request clip_request(const situation *now, rp_built_in_state state) {
    rp_request request = unasked_request(now->performer, 0, state, now->pack->clips[state]);
    bool stands = state == RP_STATE_IDLE || state == RP_STATE_STOP || state == RP_STATE_TURN;
    if (stands && can_turn(now)) {
        request.segment.flags = RP_SEGMENT_PLANTED;
        request.segment.heading = coarse_angle(facing_of(now));
    }
    return request;
}

// These return whether there is something new to ask for.

static bool ask(const situation *now, rp_built_in_state state, rp_request *request) {
    state = now->pack->clips[state] != RP_NONE ? state : RP_STATE_IDLE;
    if (now->playing->state == state && now->playing->clip == now->pack->clips[state]) {
        return false;
    }
    *request = clip_request(now, state);
    return true;
}

static bool is_playing(const situation *now, rp_built_in_state state) {
    return now->playing->state == state && !now->is_over;
}

static bool ask_in_air(const situation *now, rp_request *request) {
    const uint16_t *clips = now->pack->clips;
    bool is_rising = now->body->motion.velocity.y > rising_speed;
    bool has_jumped = now->playing->state == RP_STATE_JUMP;
    bool jumps =
        has_jumped ? is_playing(now, RP_STATE_JUMP) && now->body->motion.velocity.y > -falling_speed
                   : is_rising && now->playing->state != RP_STATE_FALL;
    bool takes_jump = jumps ? clips[RP_STATE_JUMP] != RP_NONE : clips[RP_STATE_FALL] == RP_NONE;
    return ask(now, takes_jump ? RP_STATE_JUMP : RP_STATE_FALL, request);
}

static bool is_worth_changing(const situation *now, uint16_t pack) {
    const rp_segment *gait = now->playing;
    float seconds = (float)(rp_performer_time(now->performer) - gait->start) /
                    (float)now->performer->stage->tick_rate;
    if (seconds < large_change_seconds) {
        return false;
    }
    float step = 2 * RP_PI / RP_GAIT_DIRECTIONS;
    float turn_steps = fabsf(rp_wrap_angle(direction_of(now) - step * (float)gait->heading)) / step;
    float speed_steps = fabsf(now->speed * RP_SPEED_STEPS_IN_METRE - (float)gait->rate);
    bool is_large =
        turn_steps > 2.5F || speed_steps > 1 + (float)gait->rate / 5 || pack != gait->clip;
    bool is_small = turn_steps > 0.9F || speed_steps > 0.9F;
    return is_large || (is_small && seconds >= small_change_seconds);
}

static bool ask_gait(const situation *now, rp_request *request) {
    uint16_t pack = (uint16_t)(now->pack - now->performer->rig->packs);
    bool goes_on = now->playing->state == RP_STATE_MOVE;
    if (goes_on && !is_worth_changing(now, pack)) {
        return false;
    }
    *request = unasked_request(now->performer, 0, RP_STATE_MOVE, pack);
    request->segment.rate = (uint16_t)rp_round(now->speed * RP_SPEED_STEPS_IN_METRE);
    request->segment.heading =
        (uint8_t)(rp_round(direction_of(now) / (2 * RP_PI) * RP_GAIT_DIRECTIONS) &
                  (RP_GAIT_DIRECTIONS - 1));
    request->segment.flags = goes_on ? RP_SEGMENT_CONTINUES : 0;
    return true;
}

static bool ask_moving(const situation *now, rp_request *request) {
    bool was_standing =
        now->playing->state == RP_STATE_IDLE || now->playing->state == RP_STATE_TURN;
    if ((was_standing || is_playing(now, RP_STATE_START)) &&
        now->pack->clips[RP_STATE_START] != RP_NONE && now->speed > brisk_speed &&
        fabsf(direction_of(now)) < forward_angle) {
        return ask(now, RP_STATE_START, request);
    }
    return ask_gait(now, request);
}

static bool was_brisk(const situation *now) {
    const rp_segment *gait = now->playing;
    return gait->state == RP_STATE_MOVE &&
           (float)gait->rate > brisk_speed * RP_SPEED_STEPS_IN_METRE;
}

static bool ask_standing(const situation *now, bool has_landed, rp_request *request) {
    if (has_landed || was_brisk(now)) {
        return ask(now, has_landed ? RP_STATE_LAND : RP_STATE_STOP, request);
    }
    if (is_playing(now, RP_STATE_LAND) || is_playing(now, RP_STATE_TURN)) {
        return false;
    }
    float twist = can_turn(now) ? rp_wrap_angle(aim_of(now) - facing_of(now)) : 0;
    if (fabsf(twist) > turning_angle) {
        *request = clip_request(now, RP_STATE_TURN);
        request->segment.clip = twist > 0 ? request->segment.clip : now->pack->turn_right;
        request->segment.detail = coarse_angle(rp_min(fabsf(twist), widest_turn));
        request->terms.flags = 0;
        return true;
    }
    return !is_playing(now, RP_STATE_STOP) && ask(now, RP_STATE_IDLE, request);
}

bool rp_locomotion_request(const rp_performer *performer, rp_vec3 velocity, rp_request *request) {
    situation now = survey(performer, velocity);
    if (now.playing == NULL) {
        *request = clip_request(&now, RP_STATE_IDLE);
        return true;
    }
    const rp_motion *motion = &now.body->motion;
    bool was_in_air = now.playing->state == RP_STATE_JUMP || now.playing->state == RP_STATE_FALL;
    bool is_in_air = motion->velocity.y > rising_speed ||
                     (!motion->is_grounded && (was_in_air || motion->velocity.y < -falling_speed));
    bool floats = rp_pawn_movement(now.pawn) == RP_MOVES_FLOATING && !now.body->is_dead;
    if (is_in_air && !floats &&
        (now.pack->clips[RP_STATE_JUMP] != RP_NONE || now.pack->clips[RP_STATE_FALL] != RP_NONE)) {
        return ask_in_air(&now, request);
    }
    if (now.speed > moving_speed && now.pack->gait.count > 0) {
        return ask_moving(&now, request);
    }
    return ask_standing(&now, was_in_air, request);
}

bool rp_resting_request(const rp_performer *performer, uint32_t layer, rp_request *request) {
    const rp_animator *animator = rp_animator_of(performer->actor->state);
    const rp_layer *rule = &performer->rig->layers[layer];
    bool is_overridden =
        !rule->rests_over_actions && rp_playing(animator, 0)->state >= RP_STATE_ACTION;
    uint16_t clip = RP_NONE;
    for (uint32_t index = 0; index < rule->resting_count && clip == RP_NONE && !is_overridden;
         index++) {
        clip = has_tag(performer, rule->resting[index].tag) ? rule->resting[index].clip : RP_NONE;
    }
    const rp_segment *playing = rp_playing(animator, layer);
    if (playing != NULL ? playing->state == RP_STATE_REST && playing->clip == clip
                        : clip == RP_NONE) {
        return false;
    }
    *request = unasked_request(performer, layer, RP_STATE_REST, clip);
    return true;
}
