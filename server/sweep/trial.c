#include "sweep/trial.h"

#include "ability/program.h"
#include "character/bubbles.h"
#include "combat/weapon_arm.h"
#include "sim/minds/thinkers.h"
#include "sim/possession/custody.h"
#include "sweep/yard.h"

#include <stdio.h>

static const float partner_gap = 0.6F;
static const double lateness_seconds = 0.5;

static uint32_t count_shots(const rp_trial *trial) {
    const rp_actor *hero = rp_trial_body(trial, RP_HERO);
    uint32_t shots = 0;
    for (uint32_t hand = 0; hero != NULL && hand < RP_HAND_COUNT; hand++) {
        const rp_weapon_grip *grip = rp_holding_of(trial->game, hero->state, hand).grip;
        shots += grip != NULL ? grip->shots : 0;
    }
    return shots;
}

static void note_start(rp_trial *trial, uint16_t ability) {
    for (uint32_t index = 0; index < trial->start_count; index++) {
        if (trial->starts[index].ability == ability) {
            return;
        }
    }
    if (trial->start_count < RP_MAX_TRIAL_STARTS) {
        trial->starts[trial->start_count++] = (rp_start){ability, trial->tick};
    }
    if (ability == trial->route.ability && !trial->has_started) {
        trial->has_started = true;
        trial->start_tick = trial->tick;
        trial->earlier_shots = count_shots(trial);
        trial->start_tick_of_world = trial->world->stage.tick;
    }
}

static void note_end(rp_trial *trial, const rp_notice *notice) {
    if (notice->subject == trial->route.ability && !trial->has_ended) {
        trial->has_ended = true;
        trial->has_fired = count_shots(trial) != trial->earlier_shots;
        trial->has_ended_at_once = trial->world->stage.tick == trial->start_tick_of_world;
        trial->was_thwarted |= trial->has_ended_at_once && strcmp(notice->text, "cancelled") == 0;
    }
}

void rp_trial_hear(void *context, const rp_notice *notice) {
    rp_trial *trial = context;
    if (trial == NULL) {
        return;
    }
    if (notice->kind == RP_NOTICE_FAULT) {
        if (trial->fault[0] == '\0') {
            snprintf(trial->fault, sizeof trial->fault, "%s", notice->text);
        }
    } else if (notice->actor != trial->bodies[RP_HERO]) {
        return;
    } else if (notice->kind == RP_NOTICE_ABILITY_ENDED) {
        note_end(trial, notice);
    } else if (notice->kind == RP_NOTICE_ACTIVATION &&
               notice->verdict.answer == RP_ANSWER_ACTIVATED) {
        note_start(trial, notice->subject);
    }
}

void rp_trial_hear_news(void *context, const rp_news *news) {
    rp_trial *trial = context;
    if (trial != NULL && news->kind == RP_NEWS_CONTROL &&
        news->control.kind == RP_CONTROL_NEWS_REFUSED) {
        trial->was_thwarted |= trial->has_started;
    }
}

static void hear_world(void *context, const rp_notice *notice, const rp_vec3 *place) {
    (void)place;
    rp_trial_hear(context, notice);
}

static void hear_news(void *context, const rp_news *news, rp_visibility audience) {
    (void)audience;
    rp_trial_hear_news(context, news);
}

uint32_t rp_trial_slot_count(const rp_game *game) {
    const uint32_t most = 24;
    return rp_min_u32(RP_TRIAL_BODIES + rp_world_extra_slots(game, RP_NONE, 1), most);
}

static rp_actor_id spawn(rp_trial *trial, rp_arrangement arrangement) {
    rp_actor *actor = rp_world_spawn(trial->world, &arrangement);
    rp_thinkers_assign(trial->world, actor, NULL);
    return actor->id;
}

// Where there is a block ahead, the partner stands behind.
void rp_trial_spawn(rp_trial *trial) {
    const rp_route *route = &trial->route;
    const rp_pawn *pawn = &trial->game->pawns[route->pawn];
    rp_vec3 place = rp_yard_place(route->spot, pawn->walker.radius);
    uint32_t team = rp_max_u32(pawn->team, 1);
    trial->world->stage.is_tracing = true;
    trial->bodies[RP_HERO] =
        spawn(trial, (rp_arrangement){.pawn = route->pawn, .team = team, .position = place});
    if (route->partner_pawn == RP_NONE) {
        return;
    }
    float distance =
        pawn->walker.radius + partner_gap + trial->game->pawns[route->partner_pawn].walker.radius;
    place.z += route->spot == 0 ? distance : -distance;
    uint32_t other_team = team == 1 ? 2 : 1;
    trial->bodies[RP_PARTNER] =
        spawn(trial, (rp_arrangement){.pawn = route->partner_pawn,
                                      .team = route->is_partner_allied ? team : other_team,
                                      .position = place,
                                      .yaw = RP_PI});
}

// Every attribute that one of its abilities costs is filled to its maximum.
static void fill_purses(rp_stage *stage, rp_actor *hero, const rp_pawn *pawn) {
    const float plenty = 10000;
    for (uint32_t index = 0; index < pawn->abilities.count; index++) {
        const rp_ability *ability = &stage->rules->abilities[pawn->abilities.items[index]];
        for (uint32_t cost = 0; cost < ability->cost_count; cost++) {
            uint16_t purse = ability->costs[cost].attribute;
            const rp_attribute_value *value = rp_state_attribute(hero->state, stage->rules, purse);
            if (value->base < rp_min(value->ceiling, plenty)) {
                rp_actor_set_bases(stage, hero, &(rp_base_value){purse, plenty}, 1);
            }
        }
    }
}

void rp_trial_equip(rp_trial *trial) {
    rp_stage *stage = &trial->world->stage;
    for (uint32_t role = 0; role < RP_TRIAL_BODIES; role++) {
        rp_actor *body = rp_trial_body(trial, role);
        if (body != NULL) {
            rp_pawn_equip(stage, body, rp_pawn_of(trial->game, body->state));
        }
    }
    rp_actor *hero = rp_trial_body(trial, RP_HERO);
    rp_pilot_move_in(trial->world, hero, NULL);
    fill_purses(stage, hero, rp_pawn_of(trial->game, hero->state));
    if (trial->route.is_partner_riding && trial->route.partner_pawn != RP_NONE) {
        rp_ride_begin(trial->world, rp_trial_body(trial, RP_PARTNER), hero);
    }
    rp_trial_prepare_partner(trial);
}

// Clearing a world is far cheaper than making one. Ids and chance begin anew, as they would there.
static rp_world *clear_world(rp_grounds *grounds, uint32_t spot, rp_trial *trial) {
    const rp_game *game = grounds->game;
    rp_world **kept = &grounds->worlds[spot != 0];
    if (*kept == NULL) {
        *kept = rp_world_create(&(rp_world_options){
            .game = game,
            .level = rp_yard_level(game, spot),
            .tick_rate = game->tick_rate,
            .slot_count = rp_trial_slot_count(game),
            .observer = {.notice = hear_world, .news = hear_news},
        });
    }
    rp_world *world = *kept;
    world->observer.context = trial;
    memset(world->generations, 0, world->slot_count * sizeof *world->generations);
    if (world->surroundings.bubbles != NULL) {
        world->surroundings.bubbles->count = 0; // or the last trial's would linger for their delay
    }
    world->stage.generator = 1;
    world->stage.server_events = 0;
    return world;
}

void rp_grounds_release(rp_grounds *grounds) {
    for (size_t index = 0; index < RP_COUNT_OF(grounds->worlds); index++) {
        rp_world_destroy(grounds->worlds[index]);
    }
}

void rp_trial_begin(rp_trial *trial, rp_grounds *grounds, const rp_route *route) {
    *trial = (rp_trial){.game = grounds->game, .route = *route};
    trial->world = clear_world(grounds, route->spot, trial);
    rp_trial_spawn(trial);
    trial->world->pilots[rp_actor_slot(trial->bodies[RP_HERO])] = 1;
    rp_trial_equip(trial);
    for (uint32_t tick = 0; tick < RP_RESTING_TICKS; tick++) {
        rp_world_tick(trial->world);
    }
    for (uint32_t role = 0; role < RP_TRIAL_BODIES; role++) {
        const rp_actor *body = rp_trial_body(trial, role);
        if (body != NULL) {
            rp_state_copy(&trial->world->pool, &trial->at_rest[role], body->state);
        }
    }
}

void rp_trial_end(rp_trial *trial) {
    for (uint32_t role = 0; role < RP_TRIAL_BODIES; role++) {
        rp_pool_give_back(&trial->world->pool, trial->at_rest[role]);
    }
    trial->world->observer.context = NULL;
    rp_world_begin_match(trial->world);
}

bool rp_trial_reach_start(rp_trial *trial) {
    uint32_t last = trial->route.start_tick + rp_trial_ticks(trial, lateness_seconds);
    while (!trial->has_started && trial->tick <= last) {
        rp_trial_tick(trial);
    }
    return trial->has_started;
}

static bool can_wait(const rp_ability *ability) {
    for (uint32_t index = 0; index < ability->instruction_count; index++) {
        if (ability->instructions[index].code <= RP_DO_WAIT_UNTIL) {
            return true;
        }
    }
    return false;
}

rp_progress rp_trial_progress(const rp_trial *trial) {
    if (!trial->has_started) {
        return RP_UNREACHED;
    }
    if (trial->was_thwarted) {
        return RP_THWARTED;
    }
    bool is_hasty = trial->has_ended_at_once && !trial->has_fired &&
                    can_wait(&trial->game->rules.abilities[trial->route.ability]);
    return is_hasty ? RP_HASTY : RP_REACHED;
}
