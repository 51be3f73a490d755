// What a mind does with its hands in one tick: aim, stick and buttons.
#include "character/movement_model.h"
#include "sim/minds/thought.h"

// An aim is on target within this angle, and that of the target's radius.
static const float aim_tolerance = 0.02F;

typedef struct {
    float yaw;
    float pitch;
    float tolerance;
} bearing;

static bearing bearing_along(rp_vec3 offset) {
    float level = sqrtf(offset.x * offset.x + offset.z * offset.z);
    return (bearing){rp_atan2(offset.x, offset.z), offset.y != 0 ? rp_atan2(offset.y, level) : 0,
                     aim_tolerance};
}

// A few guesses at the time of flight suffice for a projectile that outruns its mark.
static rp_vec3 lead(const rp_thought *thought, const rp_mind_action *action, rp_vec3 offset) {
    const rp_motion *motion = &rp_body_of(thought->target->state)->motion;
    rp_vec3 velocity = thought->memory->is_in_sight ? motion->velocity : (rp_vec3){0};
    rp_vec3 aimed = offset;
    for (int round = 0; round < 3; round++) {
        float seconds = rp_min(rp_vec3_length(aimed) / action->lead_speed, 10);
        aimed = rp_vec3_along(offset, velocity, seconds);
        aimed.y += action->lead_gravity * seconds * seconds / 2;
    }
    return aimed;
}

static bearing bearing_of_target(const rp_thought *thought) {
    const rp_memory *memory = thought->memory;
    rp_vec3 offset = rp_vec3_subtract(rp_senses_target_middle(thought),
                                      rp_body_aim_origin(thought->game, thought->actor->state));
    if (memory->action != NULL && memory->action->lead_speed > 0) {
        offset = lead(thought, memory->action, offset);
    }
    bearing wanted = bearing_along(offset);
    wanted.yaw += memory->aim_errors[0];
    wanted.pitch += memory->aim_errors[1];
    float radius = rp_pawn_of(thought->game, thought->target->state)->walker.radius;
    wanted.tolerance += radius / rp_max(rp_vec3_length(offset), radius);
    return wanted;
}

// A floater flies along its aim, so it looks at its target only when it has nowhere else to go.
static bool faces_target(const rp_thought *thought, bool is_moving) {
    const rp_memory *memory = thought->memory;
    if (thought->target == NULL) {
        return false;
    }
    if (memory->action != NULL && memory->action->need != RP_NEEDS_NOTHING) {
        return true;
    }
    rp_mind_move_kind kind = memory->move != NULL ? memory->move->kind : RP_MIND_STAND;
    if (kind == RP_MIND_FLEE || kind == RP_MIND_WANDER) {
        return !is_moving && kind == RP_MIND_FLEE;
    }
    bool floats = rp_pawn_movement(thought->pawn) == RP_MOVES_FLOATING;
    if (kind == RP_MIND_TAKE_COVER) {
        return !is_moving ||
               (!floats && (memory->is_in_sight || rp_cover_is_peeking(&memory->cover)));
    }
    return !is_moving || (memory->is_in_sight && !floats &&
                          (kind == RP_MIND_KEEP_DISTANCE || memory->legs == RP_LEGS_AT_TARGET));
}

// Returns whether the body already pointed there. A turret may lag behind what it is told.
static bool turn_towards(const rp_thought *thought, bearing wanted, rp_steering *steering) {
    float ticks = (float)thought->ticks * rp_thought_pace(thought);
    float most = thought->mind->turn_rate * ticks / (float)thought->world->stage.tick_rate;
    float yaw_gap = rp_wrap_angle(wanted.yaw - rp_angle_radians(steering->yaw));
    float pitch_gap =
        rp_clamp(wanted.pitch, -RP_PI / 2, RP_PI / 2) - rp_angle_radians(steering->pitch);
    const float steps_in_radian = RP_FULL_TURN / (2 * RP_PI);
    steering->yaw += (uint16_t)rp_round(rp_clamp(yaw_gap, -most, most) * steps_in_radian);
    steering->pitch =
        (int16_t)(steering->pitch + rp_round(rp_clamp(pitch_gap, -most, most) * steps_in_radian));
    return fabsf(yaw_gap) <= wanted.tolerance && fabsf(pitch_gap) <= wanted.tolerance;
}

static void command(const rp_thought *thought, rp_turn *turn, rp_command_kind kind,
                    uint16_t subject) {
    turn->commands[turn->command_count++] = (rp_command){.sequence = ++thought->memory->sequence,
                                                         .tick = thought->now,
                                                         .kind = kind,
                                                         .subject = subject,
                                                         .target = thought->memory->target};
}

static void finish_action(const rp_thought *thought) {
    rp_memory *memory = thought->memory;
    const rp_mind_action *action = memory->action;
    memory->rests_until = rp_thought_after(thought, action->pause_seconds);
    memory->ready_ticks[action - thought->mind->actions] =
        rp_thought_after(thought, action->cooldown_seconds);
    memory->action = NULL;
    memory->is_holding = false;
}

static void act(const rp_thought *thought, bool is_on_target, rp_turn *turn) {
    rp_memory *memory = thought->memory;
    const rp_mind_action *action = memory->action;
    if (memory->is_holding) {
        if (thought->now >= memory->releases_tick) {
            command(thought, turn, RP_COMMAND_RELEASE, action->button);
            finish_action(thought);
        }
        return;
    }
    if (action->need != RP_NEEDS_NOTHING && (!is_on_target || thought->now < memory->reacts_tick)) {
        return;
    }
    if (action->button == RP_NONE) {
        command(thought, turn, RP_COMMAND_ACTIVATE, action->abilities.items[0]);
        finish_action(thought);
    } else {
        command(thought, turn, RP_COMMAND_PRESS, action->button);
        memory->is_holding = true;
        memory->releases_tick = rp_thought_after(thought, action->hold_seconds);
    }
}

void rp_conduct_fill(rp_thought *thought, rp_vec3 way, rp_turn *turn) {
    const rp_memory *memory = thought->memory;
    rp_steering steering = {.yaw = thought->body->steering.yaw,
                            .pitch = thought->body->steering.pitch};
    bool is_moving = rp_vec3_dot(way, way) > 0;
    bool is_on_target = false;
    if (faces_target(thought, is_moving)) {
        is_on_target = turn_towards(thought, bearing_of_target(thought), &steering);
    } else if (is_moving) {
        turn_towards(thought, bearing_along(way), &steering);
    }
    if (is_moving) {
        rp_steering_go(thought->game, thought->actor->state, way, &steering);
    }
    turn->kind = RP_TURN_GIVEN;
    turn->command_count = 0;
    if (memory->action != NULL) {
        act(thought, is_on_target, turn);
    }
    bool holds = memory->action != NULL && memory->is_holding;
    turn->controls = (rp_controls){.held = holds ? UINT64_C(1) << memory->action->button : 0,
                                   .steering = steering};
    if (thought->target != NULL && memory->is_in_sight) {
        turn->controls.target = memory->target;
        turn->controls.target_spot =
            rp_spot_of(rp_body_of(thought->target->state)->motion.position);
    }
}
