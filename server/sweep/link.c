// The client gives each input for the very tick that the route names, so the server plays the route
// as it would without a link.
#include "sweep/link.h"

#include "src/client.h"
#include "src/play.h"
#include "sweep/yard.h"

#include <stdlib.h>

typedef struct {
    rp_sweep_link *link;
    uint32_t origin;                // the server's tick before the route's first
    uint32_t next_deed;             // for the client
    RP_LIST(uint32_t) disturbances; // ticks of the server's
    uint32_t snapshot_tick;
    uint64_t corrections;
    rp_link_outcome outcome;
} performance;

static void connect(rp_sweep_link *link, rp_repertoire *repertoire, double round_trip_seconds,
                    uint32_t spot) {
    link->script =
        (rp_script){rp_trial_slot_count(repertoire->game), rp_yard_level(repertoire->game, spot)};
    link->rehearsal =
        rp_repertoire_rehearse(repertoire, (rp_session_options){.max_players = 1,
                                                                .seed = 1,
                                                                .script = &link->script,
                                                                .context = &link->trial,
                                                                .notice = rp_trial_hear,
                                                                .news = rp_trial_hear_news});
    link->client = rp_rehearsal_join(
        link->rehearsal, "sweep",
        &(rp_impairment){.size = sizeof(rp_impairment), .round_trip_seconds = round_trip_seconds});
    rp_rehearsal_settle(link->rehearsal);
}

static void give_command(const rp_sweep_link *link, const rp_deed *deed) {
    const rp_rules *rules = &link->trial.game->rules;
    rp_client *client = link->client;
    if (deed->kind == RP_DEED_REQUEST) {
        rp_id ability =
            rp_client_find(client, RP_KIND_ABILITY, rules->abilities[deed->subject].name);
        rp_client_activate(client, ability, link->trial.bodies[RP_PARTNER]);
    } else if (deed->kind <= RP_DEED_RELEASE) {
        rp_id button = rp_client_find(client, RP_KIND_BUTTON,
                                      rules->button_names.list.items[deed->subject].text);
        (deed->kind == RP_DEED_PRESS ? rp_client_press : rp_client_release)(client, button);
    }
}

static void give_input(performance *self) {
    const rp_trial *trial = &self->link->trial;
    rp_link_stats stats = {0};
    rp_client_stats(self->link->client, &stats);
    bool has_begun = stats.tick >= self->origin;
    rp_deed steering =
        has_begun ? rp_trial_steering(trial, stats.tick - self->origin) : (rp_deed){0};
    rp_client_set_input(self->link->client,
                        &(rp_input){.forward = steering.amount * cosf(steering.angle),
                                    .right = -steering.amount * sinf(steering.angle),
                                    .pitch = steering.pitch,
                                    .target = trial->bodies[RP_PARTNER]});
    while (self->next_deed < trial->route.deed_count &&
           self->origin + trial->route.deeds[self->next_deed].tick <= stats.tick) {
        give_command(self->link, &trial->route.deeds[self->next_deed++]);
    }
}

// The server alone parts bodies that touch, moves ragdolls and decides deaths.
static bool is_in_servers_hands(const rp_trial *trial) {
    const float margin = 0.15F;
    const rp_stage *stage = &trial->world->stage;
    const rp_actor *hero = rp_trial_body(trial, RP_HERO);
    if (hero == NULL || rp_body_of(hero->state)->is_fallen || rp_body_of(hero->state)->is_dead) {
        return true;
    }
    for (const rp_actor *other = stage->actors; other < stage->actors + stage->actor_count;
         other++) {
        if (other == hero || other->state == NULL) {
            continue;
        }
        rp_capsule own = rp_body_capsule(trial->game, hero->state);
        rp_capsule others = rp_body_capsule(trial->game, other->state);
        rp_vec3 apart = rp_vec3_level(rp_vec3_subtract(own.feet, others.feet));
        if (rp_vec3_length(apart) < own.radius + others.radius + margin) {
            return true;
        }
    }
    return false;
}

static bool was_disturbed(const performance *self, uint32_t after, uint32_t until) {
    for (uint32_t index = 0; index < self->disturbances.count; index++) {
        uint32_t tick = self->disturbances.items[index];
        if (tick > after && tick <= until) {
            return true;
        }
    }
    return false;
}

// A correction is excused if the snapshot that brought it is the first to tell of a disturbance.
static void review_snapshots(performance *self) {
    rp_client *client = self->link->client;
    rp_link_stats stats = {0};
    for (rp_event event; rp_client_poll(client, &event);) {
    }
    rp_client_stats(client, &stats);
    uint32_t newest = client->play != NULL ? rp_play_newest_tick(client->play) : 0;
    if (stats.corrections > self->corrections && newest > self->origin &&
        !was_disturbed(self, self->snapshot_tick, newest) && self->outcome.corrections++ == 0) {
        self->outcome.first_correction_tick = newest - self->origin - 1;
    }
    self->corrections = stats.corrections;
    self->snapshot_tick = newest;
}

static void tick(performance *self) {
    rp_trial *trial = &self->link->trial;
    bool has_begun = trial->world->stage.tick >= self->origin;
    give_input(self);
    rp_rehearsal_tick_clients(self->link->rehearsal, 3);
    review_snapshots(self);
    if (has_begun) {
        rp_trial_intervene(trial);
    }
    rp_rehearsal_tick_server(self->link->rehearsal);
    if (trial->is_disturbed || is_in_servers_hands(trial)) {
        *RP_LIST_PUSH(self->disturbances) = trial->world->stage.tick;
    }
    trial->is_disturbed = false;
    trial->tick += has_begun;
}

// The bodies' clocks stand still until the client has had time to receive them.
static void set_out(rp_sweep_link *link, uint32_t frozen_ticks) {
    rp_trial *trial = &link->trial;
    rp_trial_spawn(trial);
    for (uint32_t role = 0; role < RP_TRIAL_BODIES; role++) {
        rp_actor *body = rp_trial_body(trial, role);
        if (body != NULL) {
            rp_actor_scale_time(&trial->world->stage, body, 0, frozen_ticks);
        }
    }
    rp_session_possess(rp_rehearsal_session(link->rehearsal), rp_client_player(link->client),
                       trial->bodies[RP_HERO]);
    rp_trial_equip(trial);
}

rp_link_outcome rp_sweep_link_play(rp_sweep_link *link, rp_repertoire *repertoire,
                                   double round_trip_seconds, const rp_route *route,
                                   uint32_t ticks) {
    const double spare_seconds = route->partner_pawn != RP_NONE ? 0.3 : 0.15;
    if (link->rehearsal == NULL) {
        connect(link, repertoire, round_trip_seconds, route->spot);
    }
    rp_world *world = rp_session_world(rp_rehearsal_session(link->rehearsal));
    rp_world_begin_match(world);
    link->trial = (rp_trial){.game = repertoire->game, .route = *route, .world = world};
    uint32_t delay = rp_trial_ticks(&link->trial, round_trip_seconds + spare_seconds);
    performance self = {.link = link, .origin = world->stage.tick + delay + RP_RESTING_TICKS};
    set_out(link, delay);
    while (link->trial.tick < ticks + delay) {
        tick(&self);
    }
    free(self.disturbances.items);
    self.outcome.has_started = link->trial.has_started;
    return self.outcome;
}

void rp_sweep_link_release(rp_sweep_link *link) {
    rp_rehearsal_destroy(link->rehearsal);
}
