#include "character/hull.h"

#include "anim/solver_math.h"
#include "character/animator.h"
#include "character/movement.h"

static const float driver_seconds = 0.25F;

// Steered sideways it still walks forwards, however little its torso twists.
static const float least_backing_angle = 100 * RP_RADIANS_PER_DEGREE;

// The ground is felt this many radii from the middle, which is well within the capsule.
static const float feeler_radii = 0.7F;

static float turn_rate_of(const rp_game *game, const rp_state *state, rp_limit rate) {
    return rp_rate_of(&game->rules, state, rate, RP_MAX_TURN_DEGREES) * RP_RADIANS_PER_DEGREE;
}

static const rp_hull_model *model_of(const rp_game *game, const rp_state *state) {
    return &rp_pawn_of(game, state)->movement->hull;
}

// Seen from above, it faces its heading however it tilts.
static void set_attitude(rp_hull *hull) {
    rp_vec3 front = rp_vec3_facing(hull->heading, 0);
    front.y = -rp_vec3_dot(front, hull->up) / hull->up.y;
    rp_attitude_set(&hull->attitude, rp_rotation_of(hull->up, rp_vec3_normalize(front)));
}

void rp_hull_start(const rp_game *game, rp_state *state) {
    rp_hull *hull = rp_hull_of(game, state);
    const rp_steering *steering = &rp_body_of(state)->steering;
    hull->up = RP_UP;
    hull->heading = rp_wrap_angle(rp_angle_radians(steering->yaw));
    hull->wanted = (rp_turret_aim){steering->yaw, steering->pitch};
    hull->pointed = hull->wanted;
    set_attitude(hull);
}

bool rp_hull_is_sound(const rp_hull *hull) {
    return rp_attitude_is_sound(&hull->attitude) && fabsf(rp_vec3_length(hull->up) - 1) < 0.01F &&
           hull->up.y > 0.1F && fabsf(hull->heading) < 4 && fabsf(hull->throttle) <= 2 &&
           fabsf(hull->twist) < 4 && fabsf(hull->elevation) < 2;
}

// It slows for a turn, and turns on the spot for more than a quarter.
static rp_hull_controls head_for(const rp_hull *hull, float yaw, float throttle, float full_turn) {
    float error = rp_wrap_angle(yaw - hull->heading);
    return (rp_hull_controls){throttle * rp_max(rp_cos(error), 0),
                              rp_clamp(error / rp_max(full_turn, 1e-6F), -1, 1)};
}

rp_hull_controls rp_hull_controls_for(const rp_game *game, const rp_state *state, rp_vec3 way) {
    float length = rp_vec3_length(rp_vec3_level(way));
    float rate = turn_rate_of(game, state, model_of(game, state)->turn_rate);
    return length > 0
               ? head_for(rp_hull_of(game, state), rp_yaw_along(way), length, rate * driver_seconds)
               : (rp_hull_controls){0};
}

// The stick gives a direction, as a walker's does. Legs that could not face it and still let the
// torso aim walk backwards. Standing, they turn only as far as the aim needs.
static rp_hull_controls steer_by_aim(const rp_hull *hull, const rp_hull_model *model,
                                     rp_steering steering, float full_turn) {
    steering.yaw = hull->wanted.yaw;
    float aim = rp_angle_radians(steering.yaw);
    if (steering.forward == 0 && steering.right == 0) {
        float twist = rp_wrap_angle(aim - hull->heading);
        float excess = twist - rp_clamp(twist, -model->max_twist, model->max_twist);
        return head_for(hull, hull->heading + excess, 0, full_turn);
    }
    rp_vec3 intent = rp_steering_intent(&steering);
    float aside = rp_atan2((float)-steering.right, steering.forward);
    bool backs = fabsf(aside) > rp_max(model->max_twist, least_backing_angle) + 1e-4F;
    float length = rp_vec3_length(intent);
    return head_for(hull, aim + aside + (backs ? RP_PI : 0), backs ? -length : length, full_turn);
}

static bool can_drive(rp_stage *stage, rp_actor *actor) {
    const rp_game *game = rp_stage_game(stage);
    const rp_body *body = rp_body_of(actor->state);
    rp_performer performer = rp_performer_of(stage, actor);
    rp_limit speed = rp_pawn_of(game, actor->state)->speed;
    return !body->is_dead && !body->is_stowed &&
           rp_rate_of(&game->rules, actor->state, speed, RP_MAX_SPEED) > 0 &&
           (performer.rig == NULL || rp_animator_lets_move(&performer));
}

// On the ground, its velocity turns with it.
static void drive(const rp_game *game, rp_state *state, float seconds) {
    const rp_hull_model *model = model_of(game, state);
    rp_hull *hull = rp_hull_of(game, state);
    rp_body *body = rp_body_of(state);
    float full_turn = turn_rate_of(game, state, model->turn_rate) * seconds;
    rp_hull_controls controls = {rp_max(body->steering.forward, -RP_FULL_TILT) / RP_FULL_TILT,
                                 -rp_max(body->steering.right, -RP_FULL_TILT) / RP_FULL_TILT};
    if (model->steers_by_aim) {
        controls = steer_by_aim(hull, model, body->steering, full_turn);
    }
    hull->throttle = controls.throttle * (controls.throttle < 0 ? model->reverse_share : 1);
    float turn = controls.turn * full_turn;
    if (body->motion.is_grounded && turn != 0) {
        hull->heading = rp_wrap_angle(hull->heading + turn);
        body->motion.velocity = rp_quat_rotate(rp_quat_about(RP_UP, turn), body->motion.velocity);
    }
}

// Above the feet. Over a drop, it is level with them.
static float feel_ground(const rp_surroundings *surroundings, rp_vec3 feet, rp_vec3 offset,
                         float radius) {
    rp_vec3 from = {feet.x + offset.x, feet.y + radius, feet.z + offset.z};
    rp_vec3 to = {from.x, feet.y - 2 * radius, from.z};
    float fraction = rp_surroundings_trace(surroundings, from, to, 0);
    return fraction < 1 ? radius - 3 * radius * fraction : 0;
}

static rp_vec3 ground_normal(const rp_surroundings *surroundings, const rp_walker *walker,
                             rp_vec3 feet, float heading) {
    float reach = walker->radius * feeler_radii;
    rp_vec3 front = rp_vec3_facing(heading, 0);
    const rp_vec3 axes[] = {front, {front.z, 0, -front.x}};
    rp_vec3 lean = {0};
    for (size_t axis = 0; axis < RP_COUNT_OF(axes); axis++) {
        float rise =
            feel_ground(surroundings, feet, rp_vec3_scale(axes[axis], reach), walker->radius) -
            feel_ground(surroundings, feet, rp_vec3_scale(axes[axis], -reach), walker->radius);
        lean = rp_vec3_along(lean, axes[axis], -rise / (2 * reach));
    }
    float cosine = walker->min_ground_normal_y;
    float steepest = sqrtf(rp_max(1 - cosine * cosine, 0)) / cosine;
    return rp_vec3_normalize(rp_vec3_add(rp_vec3_at_most(lean, steepest), RP_UP));
}

static void tilt(const rp_surroundings *surroundings, rp_state *state, float seconds) {
    const rp_pawn *pawn = rp_pawn_of(surroundings->game, state);
    const rp_body *body = rp_body_of(state);
    rp_hull *hull = rp_hull_of(surroundings->game, state);
    float most = pawn->movement->hull.tilt_rate * seconds;
    if (most == 0 || !body->motion.is_grounded || surroundings->level == NULL) {
        return;
    }
    rp_vec3 goal = ground_normal(surroundings, &pawn->walker, body->motion.position, hull->heading);
    float distance = rp_vec3_distance(goal, hull->up);
    hull->up =
        distance > most ? rp_vec3_normalize(rp_vec3_blend(hull->up, goal, most / distance)) : goal;
}

// Returns whether it got there.
static bool approach(float *angle, float change, float most) {
    *angle += rp_clamp(change, -most, most);
    return fabsf(change) <= most;
}

// Returns whether it points where it is wanted.
static bool turn_turret(const rp_game *game, rp_state *state, float seconds) {
    const rp_hull_model *model = model_of(game, state);
    rp_hull *hull = rp_hull_of(game, state);
    rp_vec3 wanted = rp_quat_rotate(
        rp_quat_inverse(hull->attitude.rotation),
        rp_vec3_facing(rp_angle_radians(hull->wanted.yaw), rp_angle_radians(hull->wanted.pitch)));
    // Straight up or down, the yaw would be lost in rounding.
    float yaw = fabsf(wanted.y) < 0.99999F
                    ? rp_yaw_along(wanted)
                    : rp_wrap_angle(rp_angle_radians(hull->wanted.yaw) - hull->heading);
    float pitch = rp_pitch_along(wanted);
    bool goes_round = model->max_twist >= RP_PI;
    float twist = goes_round ? yaw : rp_clamp(yaw, -model->max_twist, model->max_twist);
    float elevation = rp_clamp(pitch, model->least_pitch, model->most_pitch);
    bool has_yaw = approach(&hull->twist,
                            goes_round ? rp_wrap_angle(twist - hull->twist) : twist - hull->twist,
                            turn_rate_of(game, state, model->yaw_rate) * seconds);
    bool has_pitch = approach(&hull->elevation, elevation - hull->elevation,
                              turn_rate_of(game, state, model->pitch_rate) * seconds);
    hull->twist = rp_wrap_angle(hull->twist);
    return has_yaw && has_pitch && twist == yaw && elevation == pitch;
}

static rp_turret_aim bearing_of(const rp_hull *hull) {
    rp_vec3 aim =
        rp_quat_rotate(hull->attitude.rotation, rp_vec3_facing(hull->twist, hull->elevation));
    return (rp_turret_aim){rp_angle_of(rp_yaw_along(aim)),
                           (int16_t)rp_angle_of(rp_pitch_along(aim))};
}

void rp_hull_turn(rp_stage *stage, rp_actor *actor) {
    const rp_game *game = rp_stage_game(stage);
    rp_state *state = actor->state;
    rp_hull *hull = rp_hull_of(game, state);
    rp_body *body = rp_body_of(state);
    float seconds = rp_tick_seconds(stage, state);
    if (rp_turn_of(stage, actor)->kind == RP_TURN_GIVEN ||
        body->steering.yaw != hull->pointed.yaw || body->steering.pitch != hull->pointed.pitch) {
        hull->wanted = (rp_turret_aim){body->steering.yaw, body->steering.pitch};
    }
    hull->throttle = 0;
    if (can_drive(stage, actor)) {
        drive(game, state, seconds);
    }
    tilt(stage->surroundings, state, seconds);
    set_attitude(hull);
    bool is_on_target = !body->is_dead && turn_turret(game, state, seconds);
    hull->pointed = is_on_target ? hull->wanted : bearing_of(hull);
    body->steering.yaw = hull->pointed.yaw;
    body->steering.pitch = hull->pointed.pitch;
}
