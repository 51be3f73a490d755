// Plays each known route of a pawn, and makes a longer one for whatever could start along the way.
// When that finds no more, it tries another opening: a walk, a ledge, a fall or a blow.
#include "sweep/leftovers.h"
#include "sweep/search.h"
#include "sweep/yard.h"

#include <stdlib.h>

enum {
    MAX_EXPLORERS = 2,
    MAX_PROPOSALS = 4,
    STEADY_TICKS =
        2, // for which an ability must be able to start, so that a link may be a tick out
    BLOW_DELAY_TICKS = 3
};

static const double holding_seconds = 0.75;
static const double watching_seconds = 3;

typedef struct {
    bool is_known;
    bool is_proposed;
    uint8_t proposals;
    uint8_t steady_ticks;
} lead;

typedef struct {
    rp_search *search;
    uint16_t pawn;
    lead *leads; // by ability
    rp_routes queue;
    uint32_t played;
} explorer;

static bool is_open(const lead *known) {
    return !known->is_known && !known->is_proposed && known->proposals < MAX_PROPOSALS;
}

static rp_route *propose(explorer *self, const rp_trial *trial, uint16_t ability, uint32_t tick) {
    self->leads[ability].is_proposed = true;
    self->leads[ability].proposals++;
    rp_route *route = RP_LIST_PUSH(self->queue);
    *route = rp_route_before(&trial->route, tick + 1);
    route->ability = ability;
    route->start_tick = tick;
    return route;
}

static void propose_input(explorer *self, const rp_trial *trial, uint16_t id) {
    const rp_ability *ability = &trial->game->rules.abilities[id];
    if (rp_press_would_start(trial, id)) {
        rp_trial_add_press(trial, propose(self, trial, id, trial->tick), ability->button);
    } else if (ability->button == RP_NONE) {
        rp_route_add(propose(self, trial, id, trial->tick),
                     (rp_deed){.kind = RP_DEED_REQUEST, .tick = trial->tick, .subject = id});
    }
}

static void look_for_inputs(explorer *self, const rp_trial *trial) {
    const rp_actor *hero = rp_trial_body(trial, RP_HERO);
    if (hero == NULL || rp_body_of(hero->state)->is_dead) {
        return;
    }
    RP_EACH_RECORD (rp_grant, grant, hero->state, RP_SECTION_GRANTS) {
        const rp_ability *ability = &trial->game->rules.abilities[grant->ability];
        lead *known = &self->leads[grant->ability];
        if (!is_open(known) || (ability->button == RP_NONE && !ability->is_requestable)) {
            continue;
        }
        bool can_start = rp_ability_check(&trial->world->stage, hero, grant->ability).answer ==
                         RP_ANSWER_ACTIVATED;
        known->steady_ticks = can_start ? (uint8_t)(known->steady_ticks + 1) : 0;
        if (known->steady_ticks >= STEADY_TICKS) {
            known->steady_ticks = 0;
            propose_input(self, trial, grant->ability);
        }
    }
}

static void watch(explorer *self, rp_trial *trial) {
    uint32_t holding_ends = trial->tick + rp_trial_ticks(trial, holding_seconds);
    uint32_t last = trial->tick + rp_trial_ticks(trial, watching_seconds);
    while (trial->tick < holding_ends ||
           (trial->tick < last &&
            (rp_leftover_of(trial).kind != RP_LEFT_NOTHING || rp_trial_is_airborne(trial)))) {
        look_for_inputs(self, trial);
        rp_trial_tick(trial);
        if (trial->tick == holding_ends) {
            rp_trial_let_go(trial);
        }
    }
    for (uint32_t index = 0; index < trial->start_count; index++) {
        rp_start start = trial->starts[index];
        if (is_open(&self->leads[start.ability])) {
            propose(self, trial, start.ability, start.tick);
        }
    }
}

static void play(explorer *self, rp_route route) {
    rp_trial trial;
    rp_trial_begin(&trial, self->search->grounds, &route);
    if (route.ability == RP_NONE) {
        while (trial.tick < route.start_tick) {
            rp_trial_tick(&trial);
        }
        watch(self, &trial);
    } else if (rp_trial_reach_start(&trial)) {
        self->leads[route.ability].is_known = true;
        *RP_LIST_PUSH(self->search->libraries[self->pawn]) = route;
        watch(self, &trial);
        rp_search_judge(self->search, &trial);
    } else {
        self->leads[route.ability].is_proposed = false;
    }
    rp_trial_end(&trial);
}

static bool has_goals(const explorer *self) {
    rp_ids abilities = self->search->game->pawns[self->pawn].abilities;
    for (uint32_t index = 0; index < abilities.count; index++) {
        const rp_goal *goal = &self->search->goals[abilities.items[index]];
        if (goal->is_wanted && goal->progress == RP_UNREACHED && goal->explorers < MAX_EXPLORERS) {
            return true;
        }
    }
    return false;
}

static void follow(explorer *self, rp_route opening) {
    *RP_LIST_PUSH(self->queue) = opening;
    while (self->played < self->queue.count && has_goals(self)) {
        play(self, self->queue.items[self->played++]);
    }
}

static void open_with(explorer *self, uint32_t spot, rp_deed deed) {
    rp_route route = rp_search_empty_route(self->search, self->pawn);
    route.spot = spot;
    rp_route_add(&route, deed);
    follow(self, route);
}

static rp_deed blow(float amount, float force, float angle, float lift) {
    return (rp_deed){.kind = RP_DEED_STRIKE,
                     .subject = RP_NONE,
                     .amount = amount,
                     .force = force,
                     .angle = angle,
                     .pitch = lift};
}

static void open_with_blows(explorer *self) {
    static const float forces[] = {1, 4, 8, 16};
    const float lethal = 1e6F;
    for (size_t index = 0; index < RP_COUNT_OF(forces); index++) {
        open_with(self, 0, blow(1, forces[index], 0, 0));
        open_with(self, 0, blow(1, forces[index], RP_PI, 0));
    }
    open_with(self, 0, blow(1, forces[2], 0, RP_PI / 4));
    open_with(self, RP_WALL_SPOT, blow(1, forces[2], RP_PI, 0));
    open_with(self, 0, blow(lethal, 0, 0, 0));
}

// For what follows a guard, a parry or a dodge.
static void interrupt_with_blows(explorer *self) {
    const rp_routes *library = &self->search->libraries[self->pawn];
    for (uint32_t index = 0, count = library->count; index < count; index++) {
        rp_route route = library->items[index];
        rp_deed deed = blow(1, 1, 0, 0);
        deed.tick = route.start_tick + BLOW_DELAY_TICKS;
        if (route.deed_count == 1 && rp_deed_is_input(route.deeds)) {
            route.ability = RP_NONE;
            rp_route_add(&route, deed);
            follow(self, route);
        }
    }
}

void rp_search_explore(rp_search *search, uint16_t pawn) {
    const float fall_metres = 10;
    explorer self = {.search = search, .pawn = pawn};
    self.leads = rp_allocate(search->game->rules.ability_count, sizeof *self.leads);
    bool has_work = has_goals(&self);
    follow(&self, rp_search_empty_route(search, pawn));
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        open_with(
            &self, 0,
            (rp_deed){.kind = RP_DEED_STEER, .amount = 1, .angle = (float)quarter * RP_PI / 2});
    }
    open_with_blows(&self);
    open_with(&self, 0, (rp_deed){.kind = RP_DEED_LIFT, .amount = fall_metres});
    interrupt_with_blows(&self);
    for (uint32_t spot = 1; spot < RP_YARD_SPOTS; spot++) {
        open_with(&self, spot, (rp_deed){.kind = RP_DEED_STEER});
    }
    rp_ids abilities = search->game->pawns[pawn].abilities;
    for (uint32_t index = 0; index < abilities.count; index++) {
        search->goals[abilities.items[index]].explorers += has_work;
    }
    free(self.queue.items);
    free(self.leads);
}
