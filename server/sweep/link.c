// The client gives each input for the very tick that the route names, so the server plays the route
// as it would without a link.
#include "sweep/link.h"

#include "sweep/yard.h"

#include <stdio.h>

typedef struct {
    rp_sweep_link *link;
    uint32_t origin;    // the server's tick before the route's first
    uint32_t next_deed; // for the client
    rp_link_outcome outcome;
} performance;

static void hear(void *context, const rp_notice *notice) {
    rp_sweep_link *link = context;
    rp_trial_hear(&link->trial, notice);
    rp_lookout_hear(&link->lookout, notice);
}

static void hear_news(void *context, const rp_news *news) {
    rp_sweep_link *link = context;
    rp_trial_hear_news(&link->trial, news);
    rp_lookout_hear_news(&link->lookout, news);
}

static void connect(rp_sweep_link *link, rp_repertoire *repertoire, double round_trip_seconds,
                    uint32_t spot) {
    link->script = (rp_script){.actor_count = rp_trial_slot_count(repertoire->game),
                               .level = rp_yard_level(repertoire->game, spot)};
    link->rehearsal =
        rp_repertoire_rehearse(repertoire, (rp_session_options){.max_players = 1,
                                                                .seed = 1,
                                                                .script = &link->script,
                                                                .context = link,
                                                                .notice = hear,
                                                                .news = hear_news});
    link->player.client = rp_rehearsal_join(
        link->rehearsal, "sweep",
        &(rp_impairment){.size = sizeof(rp_impairment), .round_trip_seconds = round_trip_seconds});
    link->lookout =
        (rp_lookout){rp_session_world(rp_rehearsal_session(link->rehearsal)), &link->player, 1};
    rp_rehearsal_settle(link->rehearsal);
}

static void give_command(const rp_sweep_link *link, const rp_deed *deed) {
    const rp_rules *rules = &link->trial.game->rules;
    rp_client *client = link->player.client;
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
    rp_client_stats(self->link->player.client, &stats);
    bool has_begun = stats.tick >= self->origin;
    rp_deed steering =
        has_begun ? rp_trial_steering(trial, stats.tick - self->origin) : (rp_deed){0};
    rp_client_set_input(self->link->player.client,
                        &(rp_input){.forward = steering.amount * cosf(steering.angle),
                                    .right = -steering.amount * sinf(steering.angle),
                                    .pitch = steering.pitch,
                                    .target = trial->bodies[RP_PARTNER]});
    while (self->next_deed < trial->route.deed_count &&
           self->origin + trial->route.deeds[self->next_deed].tick <= stats.tick) {
        give_command(self->link, &trial->route.deeds[self->next_deed++]);
    }
}

static void review_snapshot(performance *self) {
    rp_ward *player = &self->link->player;
    for (rp_event event; rp_client_poll(player->client, &event);) {
        if (event.kind == RP_EVENT_DISCONNECTED) {
            snprintf(self->outcome.breakdown, sizeof self->outcome.breakdown, "%s",
                     event.disconnect.text);
        }
    }
    rp_corrections found = rp_ward_review(player);
    if (found.count == 0 || found.tick <= self->origin) {
        return;
    }
    if (found.cause < RP_DISTURBED_BY_SERVER_ABILITY) {
        self->outcome.excuses |= 1U << found.cause;
    } else if (self->outcome.mispredictions++ == 0) {
        self->outcome.first_misprediction_tick = found.tick - self->origin - 1;
    }
}

static void tick(performance *self) {
    rp_sweep_link *link = self->link;
    bool has_begun = link->trial.world->stage.tick >= self->origin;
    give_input(self);
    rp_rehearsal_tick_clients(link->rehearsal, 3);
    review_snapshot(self);
    if (has_begun && rp_trial_intervene(&link->trial)) {
        link->player.present |= 1U << RP_DISTURBED_BY_HELP;
    }
    rp_rehearsal_tick_server(link->rehearsal);
    rp_lookout_end_tick(&link->lookout);
    link->trial.tick += has_begun;
}

// Gives the help of the route's first tick ahead of time, and takes it out of the route.
static void help_beforehand(rp_trial *trial) {
    rp_route *route = &trial->route;
    uint32_t kept = 0;
    rp_trial_intervene(trial);
    for (uint32_t index = 0; index < route->deed_count; index++) {
        if (route->deeds[index].tick > 0 || rp_deed_is_input(&route->deeds[index])) {
            route->deeds[kept++] = route->deeds[index];
        }
    }
    route->deed_count = kept;
}

// The bodies' clocks stand still until the client has had time to receive them, and their help.
static void set_out(rp_sweep_link *link, uint32_t frozen_ticks) {
    rp_trial *trial = &link->trial;
    rp_trial_spawn(trial);
    for (uint32_t role = 0; role < RP_TRIAL_BODIES; role++) {
        rp_actor *body = rp_trial_body(trial, role);
        if (body != NULL) {
            rp_actor_scale_time(&trial->world->stage, body, 0, frozen_ticks);
        }
    }
    rp_session_possess(rp_rehearsal_session(link->rehearsal), rp_client_player(link->player.client),
                       trial->bodies[RP_HERO]);
    rp_trial_equip(trial);
    help_beforehand(trial);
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
    while (world->stage.tick < self.origin) {
        tick(&self);
    }
    self.outcome.was_started_by_help = link->trial.has_started;
    while (link->trial.tick < ticks + delay) {
        tick(&self);
    }
    self.outcome.progress = rp_trial_progress(&link->trial);
    if (self.outcome.breakdown[0] != '\0') {
        rp_sweep_link_release(link);
    }
    return self.outcome;
}

void rp_sweep_link_release(rp_sweep_link *link) {
    link->lookout.ward_count = 0;
    rp_rehearsal_destroy(link->rehearsal);
    *link = (rp_sweep_link){0};
}
