// Carries out a route's deeds, and adds those that undo them.
#include "combat/damage_harm.h"
#include "sim/boxes/history.h"
#include "sim/damage/windows.h"
#include "sweep/trial.h"

static rp_application influence_of_partner(rp_trial *trial, uint16_t effect) {
    bool has_partner = rp_trial_body(trial, RP_PARTNER) != NULL;
    return (rp_application){.effect = effect,
                            .source = trial->bodies[has_partner ? RP_PARTNER : RP_HERO],
                            .level = 1,
                            .cause = rp_stage_new_cause(&trial->world->stage)};
}

static void strike(rp_trial *trial, rp_actor *victim, const rp_deed *deed) {
    if (trial->game->damage == NULL || !rp_body_is_tangible(trial->game, victim->state)) {
        return;
    }
    rp_damage damage = {.amount = {.is_given = true, .constant = deed->amount},
                        .force = {.is_given = true, .constant = deed->force},
                        .has_lift = true,
                        .lift = deed->pitch,
                        .element = deed->subject};
    rp_vec3 direction = {-sinf(deed->angle), 0, -cosf(deed->angle)};
    rp_harm_deal(&trial->world->stage, victim,
                 &(rp_harm){.damage = &damage,
                            .influence = influence_of_partner(trial, RP_NONE),
                            .share = 1,
                            .zone = RP_NONE,
                            .direction = direction,
                            .approach = direction,
                            .windows = rp_windows_against(trial->world, victim, 0)});
}

// Whatever value of its caller's the effect reads is 1.
static void apply(rp_trial *trial, rp_actor *target, uint16_t effect) {
    const rp_rules *rules = &trial->game->rules;
    rp_arena arena = {0};
    const char *text = rp_value_print(&arena, rules->effects[effect].resolved);
    rp_caller_value callers[RP_MAX_CALLER_VALUES];
    rp_application application = influence_of_partner(trial, effect);
    application.callers = callers;
    for (uint32_t name = 0; name < rules->caller_names.list.count; name++) {
        if (application.caller_count < RP_MAX_CALLER_VALUES &&
            strstr(text, rules->caller_names.list.items[name].text) != NULL) {
            callers[application.caller_count++] = (rp_caller_value){name, 1};
        }
    }
    rp_effect_apply(&trial->world->stage, target, &application);
    rp_arena_release(&arena);
}

static void intervene(rp_trial *trial, rp_actor *actor, const rp_deed *deed) {
    rp_stage *stage = &trial->world->stage;
    switch (deed->kind) {
    case RP_DEED_STRIKE:
        strike(trial, actor, deed);
        break;
    case RP_DEED_LIFT:
        rp_body_of(actor->state)->motion.position.y += deed->amount;
        rp_body_throw(trial->game, actor->state, (rp_vec3){0, 1, 0});
        rp_history_restart(trial->world, actor);
        break;
    case RP_DEED_SET_BASE:
        rp_actor_set_bases(stage, actor, &(rp_base_value){deed->subject, deed->amount}, 1);
        break;
    case RP_DEED_SEND:
        rp_event_send(stage, actor->id,
                      &(rp_game_event){deed->subject, RP_NONE, trial->bodies[RP_PARTNER],
                                       deed->amount, rp_stage_new_cause(stage)});
        break;
    case RP_DEED_GRANT:
        rp_ability_grant(stage, actor, deed->subject, 1, rp_stage_new_cause(stage));
        break;
    case RP_DEED_APPLY:
        apply(trial, actor, deed->subject);
        break;
    case RP_DEED_REMOVE:
        rp_effect_remove(stage, actor, deed->subject, RP_NEVER);
        break;
    case RP_DEED_ADD_TAG:
        rp_actor_add_tag(stage, actor, deed->subject);
        break;
    default:
        rp_actor_remove_tag(stage, actor, deed->subject);
        break;
    }
}

static bool intervene_now(rp_trial *trial, bool is_before_route) {
    bool has_intervened = false;
    for (uint32_t index = 0; index < trial->route.deed_count; index++) {
        const rp_deed *deed = &trial->route.deeds[index];
        if (deed->tick != trial->tick || rp_deed_is_input(deed) ||
            is_before_route != (deed->is_for_partner && deed->tick == 0)) {
            continue;
        }
        rp_actor *actor = rp_trial_body(trial, deed->is_for_partner ? RP_PARTNER : RP_HERO);
        if (actor != NULL) {
            has_intervened = true;
            intervene(trial, actor, deed);
        }
    }
    return has_intervened;
}

void rp_trial_prepare_partner(rp_trial *trial) {
    intervene_now(trial, true);
}

bool rp_trial_intervene(rp_trial *trial) {
    return intervene_now(trial, false);
}

rp_deed rp_trial_steering(const rp_trial *trial, uint32_t tick) {
    rp_deed latest = {.kind = RP_DEED_STEER};
    for (uint32_t index = 0; index < trial->route.deed_count; index++) {
        const rp_deed *deed = &trial->route.deeds[index];
        latest = deed->kind == RP_DEED_STEER && deed->tick <= tick ? *deed : latest;
    }
    return latest;
}

static uint64_t held_buttons(const rp_trial *trial) {
    uint64_t held = 0;
    for (uint32_t index = 0; index < trial->route.deed_count; index++) {
        const rp_deed *deed = &trial->route.deeds[index];
        if (deed->tick <= trial->tick && deed->kind <= RP_DEED_RELEASE) {
            uint64_t bit = UINT64_C(1) << deed->subject;
            held = deed->kind == RP_DEED_PRESS ? held | bit : held & ~bit;
        }
    }
    return held;
}

static void give_controls(const rp_trial *trial, rp_controls *controls) {
    const rp_actor *partner = rp_trial_body(trial, RP_PARTNER);
    rp_deed steering = rp_trial_steering(trial, trial->tick);
    float tilt = steering.amount * RP_FULL_TILT;
    *controls =
        (rp_controls){.held = held_buttons(trial),
                      .steering = {.pitch = (int16_t)rp_angle_of(steering.pitch),
                                   .forward = (int8_t)rp_round(tilt * cosf(steering.angle)),
                                   .right = (int8_t)rp_round(-tilt * sinf(steering.angle))}};
    if (partner != NULL) {
        controls->target = partner->id;
        controls->target_spot = rp_spot_of(rp_body_of(partner->state)->motion.position);
    }
}

static void give_turn(rp_trial *trial, rp_turn *turn) {
    static const rp_command_kind commands[] = {[RP_DEED_PRESS] = RP_COMMAND_PRESS,
                                               [RP_DEED_RELEASE] = RP_COMMAND_RELEASE,
                                               [RP_DEED_REQUEST] = RP_COMMAND_ACTIVATE};
    turn->kind = RP_TURN_GIVEN;
    turn->command_count = 0;
    give_controls(trial, &turn->controls);
    for (uint32_t index = 0; index < trial->route.deed_count; index++) {
        const rp_deed *deed = &trial->route.deeds[index];
        if (deed->tick == trial->tick && deed->kind <= RP_DEED_REQUEST &&
            turn->command_count < RP_MAX_COMMANDS_IN_TICK) {
            turn->commands[turn->command_count++] =
                (rp_command){++trial->sequence, trial->world->stage.tick + 1, commands[deed->kind],
                             deed->subject, trial->bodies[RP_PARTNER]};
        }
    }
}

void rp_trial_tick(rp_trial *trial) {
    rp_world *world = trial->world;
    rp_trial_intervene(trial);
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        if (world->pilots[slot] != 0) {
            give_turn(trial, &world->turns[slot]);
        }
    }
    rp_world_tick(world);
    trial->tick++;
}

void rp_trial_add_press(const rp_trial *trial, rp_route *route, uint16_t button) {
    if ((held_buttons(trial) >> button & 1) != 0) {
        rp_route_add(route,
                     (rp_deed){.kind = RP_DEED_RELEASE, .tick = trial->tick, .subject = button});
    }
    rp_route_add(route, (rp_deed){.kind = RP_DEED_PRESS, .tick = trial->tick, .subject = button});
}

static bool is_undone(const rp_route *route, uint32_t index, rp_deed_kind undoing) {
    const rp_deed *deed = &route->deeds[index];
    for (const rp_deed *later = deed; later < route->deeds + route->deed_count; later++) {
        if (later->kind == undoing && later->subject == deed->subject &&
            later->is_for_partner == deed->is_for_partner) {
            return true;
        }
    }
    return false;
}

void rp_trial_let_go(rp_trial *trial) {
    rp_route *route = &trial->route;
    *route = rp_route_before(route, trial->tick);
    for (uint32_t index = 0, count = route->deed_count; index < count; index++) {
        rp_deed deed = route->deeds[index];
        if (deed.kind == RP_DEED_PRESS || deed.kind == RP_DEED_APPLY ||
            deed.kind == RP_DEED_ADD_TAG) {
            deed.kind++;
            deed.tick = trial->tick;
            if (!is_undone(route, index, deed.kind)) {
                rp_route_add(route, deed);
            }
        }
    }
    if (rp_trial_steering(trial, trial->tick).amount > 0) {
        rp_route_add(route, (rp_deed){.kind = RP_DEED_STEER, .tick = trial->tick});
    }
}
