#include "sweep/sweep.h"

#include "ability/program.h"
#include "combat/targeting.h"
#include "sweep/leftovers.h"
#include "sweep/link.h"
#include "sweep/search.h"

#include <stdlib.h>

enum { TAP_TICKS = 2, TICKS_BETWEEN_EVENTS = 4 };

static const double holding_seconds = 1.5;
static const double nudging_seconds = 0.5;

// How an ability has fared over the link. Its first run there is the plainest that it can have.
typedef struct {
    uint32_t runs;
    rp_link_outcome first;
    uint32_t later_excuses;
} showing;

typedef struct {
    const rp_sweep_options *options;
    const rp_game *game;
    rp_report *report;
    rp_grounds grounds;
    rp_repertoire repertoire;
    rp_sweep_link links[2]; // on the endless floor, and in the yard
    rp_sweep_totals totals;
    showing shown; // of the ability in hand
} sweeper;

// An ability's whole run, with all that was done to end it.
typedef struct {
    rp_route route;
    rp_progress progress;
    uint32_t end_tick;  // the first in which it no longer ran
    uint32_t calm_tick; // the first in which nothing was left
} take;

static void fail(sweeper *self, const rp_route *route, const char *what) {
    const rp_ability *ability = &self->game->rules.abilities[route->ability];
    rp_report_error(self->report, ability->place, "\"%s\" %s (%s)", ability->name, what,
                    rp_route_describe(route, self->game, &self->report->arena));
}

// Plays on until all is calm, and ends the trial. Returns whether all went well.
static bool inspect(sweeper *self, rp_trial *trial, const char *occasion) {
    rp_arena *arena = &self->report->arena;
    rp_trial_let_go(trial);
    rp_leftover leftover = rp_leftovers_await(trial);
    rp_trial_end(trial);
    if (trial->fault[0] != '\0') {
        fail(self, &trial->route,
             rp_arena_format(arena, "causes a fault %s: %s", occasion, trial->fault));
    } else if (leftover.kind != RP_LEFT_NOTHING) {
        fail(self, &trial->route,
             rp_arena_format(arena, "leaves %s %s",
                             rp_leftover_describe(leftover, self->game, arena), occasion));
    }
    return trial->fault[0] == '\0' && leftover.kind == RP_LEFT_NOTHING;
}

// The one that the ability may be waiting for, or RP_NONE.
static uint16_t awaited_button(const rp_trial *trial, const rp_state *state) {
    const rp_ability *ability = &trial->game->rules.abilities[trial->route.ability];
    const rp_sights *sights = rp_sights_of(trial->game, state);
    if (sights != NULL && sights->choosing_run != 0) {
        uint16_t confirm = trial->game->targeting->rules.items[sights->choosing_rule]->confirm;
        return confirm != RP_NONE ? confirm : ability->button;
    }
    for (uint32_t index = 0; index < ability->instruction_count; index++) {
        if (ability->instructions[index].code == RP_DO_WAIT_PRESS) {
            return ability->button;
        }
    }
    return RP_NONE;
}

static void nudge(rp_trial *trial, const rp_state *state) {
    uint16_t button = awaited_button(trial, state);
    if (button != RP_NONE) {
        rp_trial_add_press(trial, &trial->route, button);
        rp_route_add(
            &trial->route,
            (rp_deed){.kind = RP_DEED_RELEASE, .tick = trial->tick + TAP_TICKS, .subject = button});
    }
}

static void play_to_end(rp_trial *trial, uint32_t holding_ticks) {
    uint32_t let_go_tick = trial->start_tick + holding_ticks;
    uint32_t nudging_ticks = rp_trial_ticks(trial, nudging_seconds);
    uint32_t last = trial->tick + rp_trial_ticks(trial, RP_PATIENCE_SECONDS);
    for (; !trial->has_ended && trial->tick < last; rp_trial_tick(trial)) {
        const rp_actor *hero = rp_trial_body(trial, RP_HERO);
        if (hero == NULL || (trial->tick > let_go_tick + TAP_TICKS &&
                             rp_may_keep_running(trial, hero->state, trial->route.ability))) {
            return;
        }
        if (trial->tick == let_go_tick) {
            rp_trial_let_go(trial);
        } else if (trial->tick > let_go_tick && (trial->tick - let_go_tick) % nudging_ticks == 0) {
            nudge(trial, hero->state);
        }
    }
}

static bool end_naturally(sweeper *self, const rp_route *route, uint32_t holding_ticks,
                          take *result) {
    rp_trial trial;
    rp_trial_begin(&trial, &self->grounds, route);
    rp_trial_reach_start(&trial);
    play_to_end(&trial, holding_ticks);
    result->end_tick = trial.tick;
    result->progress = rp_trial_progress(&trial);
    bool is_clean = inspect(self, &trial, "when it is left to end");
    result->route = trial.route;
    result->calm_tick = trial.tick;
    return is_clean;
}

static bool cancel_at(sweeper *self, const rp_route *route, uint32_t tick) {
    rp_trial trial;
    char occasion[64];
    snprintf(occasion, sizeof occasion, "when it is cancelled before tick %u", tick);
    rp_trial_begin(&trial, &self->grounds, route);
    while (trial.tick < tick) {
        rp_trial_tick(&trial);
    }
    rp_actor *hero = rp_trial_body(&trial, RP_HERO);
    if (hero != NULL) {
        rp_ability_cancel(&trial.world->stage, hero, route->ability);
    }
    self->totals.cancels++;
    return inspect(self, &trial, occasion);
}

// By tick, for free().
static uint64_t *take_bearings(sweeper *self, const take *whole) {
    uint64_t *bearings = rp_allocate(whole->end_tick + 1, sizeof *bearings);
    rp_trial trial;
    rp_trial_begin(&trial, &self->grounds, &whole->route);
    for (; trial.tick < whole->end_tick; rp_trial_tick(&trial)) {
        bearings[trial.tick] = rp_trial_bearings(&trial);
    }
    rp_trial_end(&trial);
    return bearings;
}

static bool cancel_everywhere(sweeper *self, const take *whole, uint32_t first_tick) {
    uint64_t *bearings = self->options->is_quick ? take_bearings(self, whole) : NULL;
    bool is_clean = true;
    for (uint32_t tick = first_tick; is_clean && tick < whole->end_tick; tick++) {
        bool is_like_last = bearings != NULL && tick > first_tick && tick + 1 < whole->end_tick &&
                            bearings[tick] == bearings[tick - 1];
        is_clean = is_like_last || cancel_at(self, &whole->route, tick);
    }
    free(bearings);
    return is_clean;
}

// NULL if it was sound.
static const char *describe_flaw(const rp_link_outcome *outcome, const take *whole,
                                 const rp_route *route, rp_arena *arena) {
    uint32_t count = outcome->mispredictions;
    if (outcome->breakdown[0] != '\0') {
        return rp_arena_format(arena, "disconnects its player: %s", outcome->breakdown);
    }
    if (outcome->progress < whole->progress) {
        return "starts without a link, but not over one";
    }
    if (count == 0) {
        return NULL;
    }
    return rp_arena_format(arena, "is mispredicted %s: %u correction%s, from tick %u",
                           route->partner_pawn != RP_NONE ? "with a target" : "when alone", count,
                           count == 1 ? "" : "s", outcome->first_misprediction_tick);
}

static bool is_predicted(sweeper *self, const take *whole, const rp_route *route) {
    rp_link_outcome outcome =
        rp_sweep_link_play(&self->links[route->spot != 0], &self->repertoire,
                           self->options->round_trip_seconds, route, whole->calm_tick);
    const char *flaw = describe_flaw(&outcome, whole, route, &self->report->arena);
    if (flaw != NULL) {
        fail(self, route, flaw);
    }
    if (self->shown.runs++ == 0) {
        self->shown.first = outcome;
    } else {
        self->shown.later_excuses |= outcome.excuses;
    }
    return flaw == NULL;
}

static bool works_alone(rp_grounds *grounds, const take *whole) {
    rp_route alone = whole->route;
    rp_trial trial;
    alone.partner_pawn = RP_NONE;
    rp_trial_begin(&trial, grounds, &alone);
    while (trial.tick < whole->end_tick) {
        rp_trial_tick(&trial);
    }
    bool does_work = rp_trial_progress(&trial) >= whole->progress;
    rp_trial_end(&trial);
    return does_work;
}

static bool minds_its_target(const rp_game *game, const rp_ability *ability) {
    for (uint32_t index = 0; game->targeting != NULL && index < game->targeting->rules.count;
         index++) {
        if (game->targeting->rules.items[index]->ability == ability) {
            return true;
        }
    }
    return ability->uses_target;
}

// First as plainly as it can be played, and then with the target and the help that it has had.
static bool play_over_link(sweeper *self, const take *whole) {
    const rp_ability *ability = &self->game->rules.abilities[whole->route.ability];
    if (ability->is_server_only) {
        return true;
    }
    rp_route full = rp_route_unhelped_from(&whole->route, whole->end_tick);
    rp_route plain = rp_route_unhelped_from(&full, full.start_tick + 1);
    if (works_alone(&self->grounds, whole)) {
        plain.partner_pawn = RP_NONE;
        full.partner_pawn = minds_its_target(self->game, ability) ? full.partner_pawn : RP_NONE;
    }
    bool is_same = plain.partner_pawn == full.partner_pawn && plain.deed_count == full.deed_count;
    return is_predicted(self, whole, &plain) && (is_same || is_predicted(self, whole, &full));
}

// Much that an ability does, and most that a passive does, waits for an event.
static rp_route with_awaited_events(const rp_route *route, const rp_ability *ability) {
    rp_route eventful = *route;
    uint32_t tick = route->start_tick;
    for (uint32_t index = 0; index < ability->instruction_count; index++) {
        const rp_instruction *instruction = &ability->instructions[index];
        if (instruction->code == RP_DO_LISTEN || instruction->code == RP_DO_WAIT_EVENT) {
            tick += TICKS_BETWEEN_EVENTS;
            rp_route_add(&eventful, (rp_deed){.kind = RP_DEED_SEND,
                                              .tick = tick,
                                              .subject = instruction->id,
                                              .amount = 1});
        }
    }
    return eventful;
}

// Once with its button held, and again with a tap if that makes a difference.
static void examine(sweeper *self, const rp_route *route) {
    const rp_ability *ability = &self->game->rules.abilities[route->ability];
    take held;
    take tapped;
    bool is_clean =
        end_naturally(self, route, rp_ticks_of(holding_seconds, self->game->tick_rate), &held) &&
        cancel_everywhere(self, &held, route->start_tick + 1) && play_over_link(self, &held);
    if (is_clean && ability->button != RP_NONE && end_naturally(self, route, TAP_TICKS, &tapped) &&
        tapped.end_tick != held.end_tick &&
        cancel_everywhere(self, &tapped, route->start_tick + TAP_TICKS + 1)) {
        play_over_link(self, &tapped);
    }
}

// One that its route got excused is tried again, if the server can start it with nothing going on.
static void examine_in_quiet(sweeper *self, rp_search *search, uint16_t ability) {
    showing disturbed = self->shown;
    rp_route quiet;
    if (disturbed.first.excuses == 0 || !rp_search_quiet_route(search, ability, &quiet)) {
        return;
    }
    self->shown = (showing){.later_excuses = disturbed.first.excuses | disturbed.later_excuses};
    examine(self, &quiet);
    if (self->shown.first.excuses != 0) {
        self->shown = disturbed;
    }
}

static const char *name_obstacle(const rp_rules *rules, rp_verdict verdict) {
    switch (verdict.blame) {
    case RP_BLAME_TAG:
        return rules->tags[verdict.culprit].name;
    case RP_BLAME_ABILITY:
        return rules->abilities[verdict.culprit].name;
    case RP_BLAME_EFFECT:
        return rules->effects[verdict.culprit].name;
    case RP_BLAME_ATTRIBUTE:
        return rules->attributes[verdict.culprit].name;
    case RP_BLAME_CONDITION:
        return "activate_if";
    default:
        return verdict.answer == RP_ANSWER_ACTIVATED ? "nothing tried it"
                                                     : rp_answer_name(verdict.answer);
    }
}

static void sweep_route(sweeper *self, rp_search *search, uint16_t id) {
    const rp_goal *goal = &search->goals[id];
    const rp_ability *ability = &self->game->rules.abilities[id];
    const char *route = rp_route_describe(&goal->route, self->game, &self->report->arena);
    uint32_t earlier_errors = self->report->error_count;
    if (self->options->routes != NULL) {
        fprintf(self->options->routes, "%s (%s)\n", ability->name, route);
    }
    if (goal->progress != RP_REACHED) {
        rp_report_warning(self->report, ability->place,
                          "\"%s\" starts, but always ended at once or was denied (%s)",
                          ability->name, route);
    }
    examine(self, &goal->route);
    rp_route eventful = with_awaited_events(&goal->route, ability);
    if (self->report->error_count == earlier_errors &&
        eventful.deed_count > goal->route.deed_count) {
        examine(self, &eventful);
    }
    if (self->report->error_count == earlier_errors) {
        examine_in_quiet(self, search, id);
    }
}

static void count_excuses(rp_excuse_count *count, uint32_t excuses) {
    count->abilities += excuses != 0;
    for (rp_disturbance cause = 0; cause < RP_DISTURBANCE_KINDS; cause++) {
        count->by_cause[cause] += excuses >> cause & 1;
    }
}

static void print_excuses(FILE *stream, const char *name, const char *occasion, uint32_t excuses) {
    for (rp_disturbance cause = 0; stream != NULL && cause < RP_DISTURBANCE_KINDS; cause++) {
        if ((excuses >> cause & 1) != 0) {
            fprintf(stream, "%s is excused %s for %s\n", name, occasion,
                    rp_disturbance_name(cause));
        }
    }
}

static void count_showing(sweeper *self, const rp_ability *ability) {
    const showing *shown = &self->shown;
    rp_sweep_totals *totals = &self->totals;
    totals->linked++;
    if (shown->first.excuses == 0) {
        totals->clean += !shown->first.was_started_by_help;
        totals->clean_once_started += shown->first.was_started_by_help;
    }
    count_excuses(&totals->in_plainest_run, shown->first.excuses);
    count_excuses(&totals->in_other_runs, shown->later_excuses);
    print_excuses(self->options->excuses, ability->name, "in its plainest run",
                  shown->first.excuses);
    print_excuses(self->options->excuses, ability->name, "in another run", shown->later_excuses);
}

static void sweep_ability(sweeper *self, rp_search *search, uint16_t id) {
    const rp_goal *goal = &search->goals[id];
    const rp_ability *ability = &self->game->rules.abilities[id];
    uint32_t earlier_errors = self->report->error_count;
    self->shown = (showing){0};
    if (goal->progress == RP_UNREACHED) {
        rp_report_error(self->report, ability->place,
                        "\"%s\" could not be started; the last obstacle: %s", ability->name,
                        name_obstacle(&self->game->rules, goal->verdict));
    } else {
        sweep_route(self, search, id);
    }
    self->totals.abilities++;
    if (self->report->error_count == earlier_errors && self->shown.runs > 0) {
        count_showing(self, ability);
    }
    self->totals.failed += self->report->error_count > earlier_errors;
}

rp_sweep_totals rp_sweep(const rp_sweep_options *options, rp_report *report) {
    const rp_game *game = options->game;
    sweeper self = {.options = options,
                    .game = game,
                    .report = report,
                    .grounds.game = game,
                    .repertoire = {.files = options->files, .game = game}};
    rp_search search = rp_search_create(&self.grounds);
    for (uint32_t id = 0; id < game->rules.ability_count; id++) {
        search.goals[id].is_wanted = options->wanted[id];
    }
    rp_search_explore(&search, search.usual_pawn);
    for (uint32_t pawn = 0; pawn < game->pawn_names.list.count; pawn++) {
        if (pawn != search.usual_pawn) {
            rp_search_explore(&search, (uint16_t)pawn);
        }
    }
    for (uint32_t id = 0; id < game->rules.ability_count; id++) {
        if (options->wanted[id]) {
            rp_search_guess(&search, (uint16_t)id);
            sweep_ability(&self, &search, (uint16_t)id);
        }
    }
    for (size_t index = 0; index < RP_COUNT_OF(self.links); index++) {
        rp_sweep_link_release(&self.links[index]);
    }
    rp_repertoire_release(&self.repertoire);
    rp_grounds_release(&self.grounds);
    rp_search_release(&search);
    return self.totals;
}
