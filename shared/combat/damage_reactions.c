#include "combat/damage_reactions.h"

#include "character/playing.h"

// A blow that is steeper than this goes up, or down.
static const float steep_lift = 29.99F * RP_RADIANS_PER_DEGREE;
static const float least_launch_lift = 30 * RP_RADIANS_PER_DEGREE;

// Without a speed of its own, a reaction that throws a body takes the strength, up to this.
static const float fastest_default_speed = 20;

// Bodies that go on pressing against each other bump only once.
static const float bump_rest_seconds = 0.5F;

// A reaction that lasts gives way only to one of at least its rank.
static const uint8_t ranks[RP_REACT_KINDS] = {
    [RP_REACT_STAGGER] = 1,    [RP_REACT_BUMP] = 1,        [RP_REACT_BUMPED] = 1,
    [RP_REACT_PARRIED] = 2,    [RP_REACT_GUARD_BREAK] = 2, [RP_REACT_KNOCK_BACK] = 2,
    [RP_REACT_WALL] = 2,       [RP_REACT_LAND] = 2,        [RP_REACT_LAUNCH] = 3,
    [RP_REACT_KNOCK_DOWN] = 3,
};

static rp_reaction_state *reaction_of(const rp_stage *stage, const rp_actor *actor) {
    return &rp_damage_state_of(rp_stage_game(stage), actor->state)->reaction;
}

static const rp_reaction_rule *rule_of(const rp_stage *stage, const rp_actor *actor,
                                       uint32_t kind) {
    return rp_defence_of(rp_stage_game(stage), actor->state)->reactions[kind];
}

// NULL unless the body can have that reaction at that strength.
static const rp_reaction_rule *fitting_rule(const rp_stage *stage, const rp_actor *actor,
                                            rp_react_kind kind, float strength) {
    const rp_game *game = rp_stage_game(stage);
    const rp_reaction_rule *rule = rule_of(stage, actor, kind);
    const rp_body *body = rp_body_of(actor->state);
    if (rule == NULL || rp_max(strength, 0) < rule->least_strength || body->is_dead ||
        rp_damage_has_tag(game, actor->state, rule->unless)) {
        return NULL;
    }
    bool is_out_of_play =
        body->is_stowed || body->is_fallen || rp_state_is_downed(game, actor->state);
    return rule->seconds > 0 && is_out_of_play ? NULL : rule;
}

static void set_dash(rp_body *body, rp_vec3 velocity) {
    body->dash_x = velocity.x;
    body->dash_z = velocity.z;
}

static void halt(rp_body *body) {
    body->motion.velocity.x = 0;
    body->motion.velocity.z = 0;
    set_dash(body, (rp_vec3){0});
}

static void end(rp_stage *stage, rp_actor *actor, bool stops_clip) {
    rp_reaction_state *reaction = reaction_of(stage, actor);
    const rp_reaction_rule *rule = rule_of(stage, actor, reaction->kind);
    if (rule == NULL) {
        return;
    }
    *reaction = (rp_reaction_state){0};
    rp_actor_wake(actor);
    rp_clip_release(stage, actor, stops_clip);
    if (rule->tag != RP_NONE) {
        rp_actor_remove_tag(stage, actor, rule->tag);
    }
}

void rp_reaction_stop(rp_stage *stage, rp_actor *actor) {
    if (rp_damage_state_of(rp_stage_game(stage), actor->state) != NULL) {
        end(stage, actor, true);
    }
}

void rp_reaction_recover(rp_stage *stage, rp_actor *actor) {
    const rp_damage_state *part = rp_damage_state_of(rp_stage_game(stage), actor->state);
    if (part != NULL && part->reaction.sliding_left > 0) {
        halt(rp_body_of(actor->state));
    }
    rp_reaction_stop(stage, actor);
}

// Whole ticks, so that a slide is as long at any rate.
static float slide_seconds_of(const rp_stage *stage, const rp_reaction_rule *rule) {
    uint32_t ticks = rp_ticks_of(rp_min(rule->slide_seconds, rule->seconds), stage->tick_rate);
    return (float)ticks / (float)stage->tick_rate;
}

static rp_vec3 velocity_of(rp_stage *stage, const rp_actor *actor, rp_react_kind kind,
                           const rp_jolt *jolt) {
    const rp_reaction_rule *rule = rule_of(stage, actor, kind);
    bool throws =
        kind == RP_REACT_KNOCK_BACK || kind == RP_REACT_LAUNCH || kind == RP_REACT_KNOCK_DOWN;
    float speed = throws ? rp_min(jolt->strength, fastest_default_speed) : 0;
    if (rule->speed.is_given) {
        speed = rp_influence_value(stage, actor, &jolt->influence, &rule->speed);
    }
    speed = rp_clamp(speed, 0, RP_MAX_SPEED);
    float lift = 0;
    if (kind == RP_REACT_LAUNCH) {
        lift = fabsf(jolt->lift) > steep_lift ? jolt->lift : least_launch_lift;
    }
    rp_vec3 level = rp_vec3_normalize((rp_vec3){jolt->direction.x, 0, jolt->direction.z});
    return rp_vec3_along((rp_vec3){0, speed * rp_sin(lift), 0}, level, speed * rp_cos(lift));
}

static float angle_of(const rp_body *body, rp_vec3 direction) {
    if (direction.x == 0 && direction.z == 0) {
        return 0;
    }
    return rp_wrap_angle(rp_atan2(-direction.x, -direction.z) -
                         rp_angle_radians(body->steering.yaw));
}

static rp_hit_side side_of(float angle) {
    if (fabsf(angle) <= RP_PI / 4) {
        return RP_FROM_FRONT;
    }
    if (fabsf(angle) >= 3 * RP_PI / 4) {
        return RP_FROM_BACK;
    }
    return angle > 0 ? RP_FROM_LEFT : RP_FROM_RIGHT;
}

// The mean over this tick. On the ground it falls evenly to 0.
static rp_vec3 push_of(const rp_stage *stage, const rp_actor *actor) {
    const rp_reaction_state *reaction = reaction_of(stage, actor);
    rp_vec3 push = {reaction->push_x, 0, reaction->push_z};
    if (reaction->kind == RP_REACT_LAUNCH) {
        return push;
    }
    float left = reaction->sliding_left - rp_own_tick_seconds(stage, actor->state) / 2;
    float whole = slide_seconds_of(stage, rule_of(stage, actor, reaction->kind));
    return rp_vec3_scale(push, rp_clamp(left / whole, 0, 1));
}

static void slide(const rp_stage *stage, rp_actor *actor) {
    rp_body *body = rp_body_of(actor->state);
    set_dash(body, push_of(stage, actor));
    body->dash_ends = rp_actor_time(stage, actor) + 1;
    body->dash_run = 0;
}

// The new tag comes before the old one goes, so one that they share is never missing.
static void take_hold(rp_stage *stage, rp_actor *actor, rp_react_kind kind, const rp_jolt *jolt) {
    const rp_reaction_rule *rule = rule_of(stage, actor, kind);
    rp_vec3 velocity = velocity_of(stage, actor, kind, jolt);
    if (rule->tag != RP_NONE) {
        rp_actor_add_tag(stage, actor, rule->tag);
    }
    end(stage, actor, true);
    rp_body *body = rp_body_of(actor->state);
    rp_reaction_state *reaction = reaction_of(stage, actor);
    *reaction = (rp_reaction_state){.kind = kind,
                                    .left = rule->seconds,
                                    .strength = jolt->strength,
                                    .angle = angle_of(body, jolt->direction),
                                    .source = jolt->influence.source,
                                    .cause = jolt->influence.cause};
    if (rp_vec3_dot(velocity, velocity) > 0) {
        reaction->sliding_left = slide_seconds_of(stage, rule);
        reaction->push_x = velocity.x;
        reaction->push_z = velocity.z;
        velocity.y = kind == RP_REACT_LAUNCH ? velocity.y : body->motion.velocity.y;
        rp_body_throw(rp_stage_game(stage), actor->state, velocity);
        slide(stage, actor);
    }
    rp_actor_wake(actor);
}

static void begin(rp_stage *stage, rp_actor *actor, rp_react_kind kind, rp_jolt jolt) {
    const rp_reaction_rule *rule = rule_of(stage, actor, kind);
    rp_caller_value strength = {rp_stage_game(stage)->damage->callers.strength, jolt.strength};
    jolt.influence = rp_influence_with(&jolt.influence, &strength, RP_SALT_REACTION + kind);
    rp_influence_begin(stage);
    rp_influence_cancel(stage, actor, rule->cancels_abilities);
    if (rule->seconds > 0) {
        take_hold(stage, actor, kind, &jolt);
    }
    uint16_t clip = rule->clips[side_of(angle_of(rp_body_of(actor->state), jolt.direction))];
    if (clip != RP_NONE) {
        rp_clip_impose(stage, actor, clip, rule->seconds > 0, jolt.influence.cause);
    }
    rp_response_give(stage, actor, &jolt.influence, &rule->response, jolt.strength);
    rp_influence_end(stage);
}

bool rp_react(rp_stage *stage, rp_actor *actor, rp_react_kind kind, const rp_jolt *jolt) {
    const rp_reaction_rule *rule = fitting_rule(stage, actor, kind, jolt->strength);
    if (rule == NULL ||
        (rule->seconds > 0 && ranks[kind] < ranks[reaction_of(stage, actor)->kind])) {
        return false;
    }
    begin(stage, actor, kind, *jolt);
    return true;
}

rp_react_kind rp_react_to_blow(rp_stage *stage, rp_actor *actor, const rp_jolt *jolt) {
    static const rp_react_kind ladder[] = {RP_REACT_KNOCK_DOWN, RP_REACT_KNOCK_BACK,
                                           RP_REACT_STAGGER, RP_REACT_FLINCH};
    if (jolt->strength <= 0 || rp_damage_state_of(rp_stage_game(stage), actor->state) == NULL) {
        return RP_REACT_NONE;
    }
    bool goes_up = jolt->lift > steep_lift || reaction_of(stage, actor)->kind == RP_REACT_LAUNCH;
    if (goes_up && rp_react(stage, actor, RP_REACT_LAUNCH, jolt)) {
        return RP_REACT_LAUNCH;
    }
    if (jolt->lift < -steep_lift &&
        fitting_rule(stage, actor, RP_REACT_KNOCK_BACK, jolt->strength) != NULL &&
        fitting_rule(stage, actor, RP_REACT_KNOCK_DOWN, FLT_MAX) != NULL) {
        begin(stage, actor, RP_REACT_KNOCK_DOWN, *jolt);
        return RP_REACT_KNOCK_DOWN;
    }
    for (size_t rung = 0; rung < RP_COUNT_OF(ladder); rung++) {
        if (rp_react(stage, actor, ladder[rung], jolt)) {
            return ladder[rung];
        }
    }
    return RP_REACT_NONE;
}

// What a thrown body meets ends the throw, whatever the rank. It is still the thrower's doing.
static bool run_into(rp_stage *stage, rp_actor *actor, rp_react_kind kind, rp_vec3 rebound,
                     float speed) {
    if (fitting_rule(stage, actor, kind, speed) == NULL) {
        return false;
    }
    rp_reaction_state *reaction = reaction_of(stage, actor);
    rp_jolt jolt = {.influence = {.source = reaction->source, .level = 1, .cause = reaction->cause},
                    .strength = speed,
                    .direction = rebound};
    halt(rp_body_of(actor->state));
    reaction->sliding_left = 0;
    begin(stage, actor, kind, jolt);
    return true;
}

static void bump(rp_stage *stage, rp_actor *actor, const rp_actor *other, rp_react_kind kind,
                 rp_jolt jolt) {
    const rp_game *game = rp_stage_game(stage);
    rp_damage_state *part = rp_damage_state_of(game, actor->state);
    float weight = rp_pawn_of(game, actor->state)->weight;
    float other_weight = rp_pawn_of(game, other->state)->weight;
    jolt.strength *= 2 * other_weight / (weight + other_weight);
    if (fitting_rule(stage, actor, kind, jolt.strength) == NULL) {
        return;
    }
    bool is_resting = part->bump_rest > 0;
    part->bump_rest = bump_rest_seconds;
    if (is_resting) {
        return;
    }
    if (kind == RP_REACT_BUMP && part->reaction.sliding_left > 0) {
        run_into(stage, actor, kind, jolt.direction, jolt.strength);
        return;
    }
    jolt.influence =
        (rp_application){.source = other->id, .level = 1, .cause = rp_stage_new_cause(stage)};
    rp_react(stage, actor, kind, &jolt);
}

void rp_react_to_bump(rp_stage *stage, rp_actor *runner, rp_actor *other, rp_vec3 direction,
                      float speed) {
    bump(stage, runner, other, RP_REACT_BUMP,
         (rp_jolt){.strength = speed, .direction = rp_vec3_scale(direction, -1)});
    bump(stage, other, runner, RP_REACT_BUMPED,
         (rp_jolt){.strength = speed, .direction = direction});
}

void rp_reaction_drive(rp_stage *stage, rp_actor *actor) {
    rp_damage_state *part = rp_damage_state_of(rp_stage_game(stage), actor->state);
    if (part->reaction.kind == RP_REACT_NONE) {
        return;
    }
    rp_steering *steering = &rp_body_of(actor->state)->steering;
    if (!rule_of(stage, actor, part->reaction.kind)->lets_move) {
        part->set_aside = (rp_withheld_steering){steering->forward, steering->right, true};
        steering->forward = 0;
        steering->right = 0;
    }
    if (part->reaction.sliding_left > 0) {
        slide(stage, actor);
    }
}

// A tick without an input goes on with the steering of the one before.
static void give_steering_back(rp_damage_state *part, rp_body *body) {
    if (part->set_aside.is_held) {
        body->steering.forward = part->set_aside.forward;
        body->steering.right = part->set_aside.right;
        part->set_aside = (rp_withheld_steering){0};
    }
}

// What the level has taken of the push is the speed at which the body met it.
static bool meet_wall(rp_stage *stage, rp_actor *actor) {
    const float least_loss = 0.05F;
    const rp_body *body = rp_body_of(actor->state);
    rp_vec3 lost = {body->motion.velocity.x - body->dash_x, 0,
                    body->motion.velocity.z - body->dash_z};
    float speed = rp_vec3_length(lost);
    return body->dash_ends != 0 && speed > least_loss &&
           reaction_of(stage, actor)->kind != RP_REACT_WALL &&
           run_into(stage, actor, RP_REACT_WALL, lost, speed);
}

static void land(rp_stage *stage, rp_actor *actor) {
    const rp_reaction_state *reaction = reaction_of(stage, actor);
    rp_vec3 onwards = {reaction->push_x, 0, reaction->push_z};
    run_into(stage, actor, RP_REACT_LAND, onwards, reaction->strength);
    if (reaction_of(stage, actor)->kind == RP_REACT_LAUNCH) {
        halt(rp_body_of(actor->state));
        end(stage, actor, true);
    }
}

void rp_reaction_advance(rp_stage *stage, rp_actor *actor) {
    rp_damage_state *part = rp_damage_state_of(rp_stage_game(stage), actor->state);
    float seconds = rp_own_tick_seconds(stage, actor->state);
    give_steering_back(part, rp_body_of(actor->state));
    part->bump_rest = rp_counted_down(part->bump_rest, seconds);
    if (part->reaction.kind == RP_REACT_NONE || seconds == 0 ||
        (part->reaction.sliding_left > 0 && meet_wall(stage, actor))) {
        return;
    }
    rp_reaction_state *reaction = &part->reaction;
    rp_body *body = rp_body_of(actor->state);
    if (reaction->kind == RP_REACT_LAUNCH && body->motion.is_grounded &&
        body->motion.velocity.y <= 0) {
        land(stage, actor);
        return;
    }
    if (reaction->kind != RP_REACT_LAUNCH && reaction->sliding_left > 0) {
        reaction->sliding_left = rp_counted_down(reaction->sliding_left, seconds);
        if (reaction->sliding_left == 0) {
            halt(body);
        }
    }
    reaction->left = rp_counted_down(reaction->left, seconds);
    if (reaction->left == 0) {
        end(stage, actor, false);
    }
}
