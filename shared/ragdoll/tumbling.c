// Moves a ragdoll's hips without physics: the capsule flies and slides, and the hips drop within it
// and tip over the way that it goes.
#include "anim/solver_math.h"
#include "character/attitude.h"
#include "combat/damage_state.h"
#include "ragdoll/falling.h"

static const float friction = 0.6F;
static const float tipping_speed = 270 * RP_RADIANS_PER_DEGREE;
static const float centring_speed = 1;

// A guess at a simulated ragdoll's spin is good for about this long.
static const float spin_seconds = 0.15F;

// In about this time the hips of a ragdoll at full strength catch up with its clip.
static const float following_seconds = 0.05F;

// A metre a second tips a body as far as a tenth of a radian would.
static const float lean_for_speed = 0.1F;

static float kept_share(const rp_fall *fall, const rp_pawn *pawn, const rp_motion *motion,
                        float seconds) {
    if (fall->phase != RP_FALL_LIMP) {
        return fall->sliding_left > seconds ? 1 - seconds / fall->sliding_left : 0;
    }
    float speed = rp_vec3_length(rp_vec3_level(motion->velocity));
    float loss = motion->is_grounded ? friction * pawn->walker.gravity * seconds : 0;
    return speed > loss ? 1 - loss / speed : 0;
}

void rp_tumble_slide(const rp_stage *stage, rp_actor *actor) {
    const rp_game *game = rp_stage_game(stage);
    rp_fall *fall = rp_fall_of(game, actor->state);
    rp_body *body = rp_body_of(actor->state);
    float seconds = rp_own_tick_seconds(stage, actor->state);
    float kept = kept_share(fall, rp_pawn_of(game, actor->state), &body->motion, seconds);
    fall->sliding_left = rp_max(fall->sliding_left - seconds, 0);
    body->dash_x = body->motion.velocity.x * kept;
    body->dash_z = body->motion.velocity.z * kept;
    body->dash_ends = rp_actor_time(stage, actor) + 1;
    body->dash_run = 0;
}

static rp_quat lying_flat(rp_quat rotation, rp_vec3 velocity) {
    rp_vec3 up = rp_rotation_up(rotation);
    rp_vec3 back = rp_vec3_scale(rp_vec3_level(rp_rotation_front(rotation)), -1);
    rp_vec3 lean = rp_vec3_level(rp_vec3_along(up, velocity, lean_for_speed * rp_max(up.y, 0)));
    rp_vec3 head = rp_direction_or(lean, rp_direction_or(back, RP_FORWARD));
    rp_vec3 front = rp_quat_rotate(rp_quat_between(up, head), rp_rotation_front(rotation));
    return rp_rotation_of(head, (rp_vec3){0, front.y >= 0 ? 1.0F : -1.0F, 0});
}

static void turn_by(rp_hips *hips, rp_vec3 turn) {
    hips->rotation = rp_quat_normalize(rp_quat_multiply(rp_quat_from_vector(turn), hips->rotation));
}

// Returns whether it is flat.
static bool tip_over(rp_hips *hips, rp_vec3 velocity, float seconds) {
    rp_quat goal = lying_flat(hips->rotation, velocity);
    rp_vec3 turn = rp_quat_to_vector(rp_quat_multiply(goal, rp_quat_inverse(hips->rotation)));
    turn_by(hips, rp_vec3_at_most(turn, tipping_speed * seconds));
    return rp_vec3_length(turn) <= tipping_speed * seconds;
}

// Returns whether they are down.
static bool sink(rp_fall *fall, const rp_pawn *pawn, float seconds) {
    const rp_ragdoll_model *model = pawn->ragdoll->model;
    float lowest = rp_ragdoll_clip_hips(model, model->face_up.clips[0], 0).offset.y;
    float *height = &fall->hips.offset.y;
    fall->sinking = rp_min(fall->sinking + pawn->walker.gravity * seconds, RP_MAX_SPEED);
    *height = rp_max(*height - fall->sinking * seconds, rp_min(*height, lowest));
    fall->sinking = *height > lowest ? fall->sinking : 0;
    return *height <= lowest;
}

bool rp_tumble_limp(const rp_stage *stage, rp_actor *actor) {
    const rp_game *game = rp_stage_game(stage);
    rp_fall *fall = rp_fall_of(game, actor->state);
    const rp_motion *motion = &rp_body_of(actor->state)->motion;
    float seconds = rp_own_tick_seconds(stage, actor->state);
    bool is_down = motion->is_grounded && sink(fall, rp_pawn_of(game, actor->state), seconds);
    if (fall->is_simulated) {
        turn_by(&fall->hips, rp_vec3_scale(fall->spin, seconds));
        fall->spin = rp_vec3_scale(fall->spin, rp_max(1 - seconds / spin_seconds, 0));
        return false;
    }
    rp_vec3 aside = rp_vec3_at_most(rp_vec3_level(fall->hips.offset), centring_speed * seconds);
    fall->hips.offset = rp_vec3_subtract(fall->hips.offset, aside);
    return tip_over(&fall->hips, motion->velocity, seconds) && is_down;
}

void rp_tumble_powered(const rp_stage *stage, rp_actor *actor, rp_hips goal) {
    rp_hips *hips = &rp_fall_of(rp_stage_game(stage), actor->state)->hips;
    float share = rp_min(rp_own_tick_seconds(stage, actor->state) / following_seconds, 1);
    hips->offset = rp_vec3_blend(hips->offset, goal.offset, share);
    hips->rotation = rp_rotation_blend(hips->rotation, goal.rotation, share);
}
