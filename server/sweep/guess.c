// Makes up routes from what an ability's conditions name: it sets those attributes, gives those
// tags and sends those events, at random but always alike, until the ability starts.
#include "ability/program.h"
#include "base/hash.h"
#include "combat/targeting.h"
#include "pilots/interaction.h"
#include "pilots/possession.h"
#include "sweep/search.h"
#include "sweep/yard.h"

enum { GUESSES = 400, GUESSES_ONCE_STARTED = 100, MAX_NUMBERS = 16, MAX_STACKS = 10 };

static const double waiting_seconds = 0.75;

typedef struct {
    rp_search *search;
    const rp_rules *rules;
    uint16_t ability;
    uint32_t generator;
    uint32_t boldness; // grows with each guess
    rp_route route;
    uint32_t tick;              // of the deeds that it adds
    float numbers[MAX_NUMBERS]; // that the conditions have in them
    uint32_t number_count;
} guesser;

static uint32_t below(guesser *self, uint32_t bound) {
    return rp_random_below(&self->generator, bound);
}

static bool one_in(guesser *self, uint32_t count) {
    return below(self, count) == 0;
}

// The first guesses stay plain, so that a route has no more in it than it needs.
static bool dares(guesser *self, uint32_t count) {
    return below(self, 24) < self->boldness && one_in(self, count);
}

static float between(guesser *self, float low, float high) {
    return low + (high - low) * rp_random_fraction(&self->generator);
}

static void add(guesser *self, rp_deed deed) {
    deed.tick = deed.is_for_partner ? 0 : self->tick;
    rp_route_add(&self->route, deed);
}

static float some_number(guesser *self, float usual) {
    float number = self->number_count > 0 ? self->numbers[below(self, self->number_count)] : 1;
    const float choices[] = {
        number, number + 1, number - 1, -number - 1, 0.9F * number * usual, between(self, 0, usual),
        0,      usual};
    return choices[below(self, RP_COUNT_OF(choices))];
}

static uint16_t some_tag_within(guesser *self, uint16_t tag) {
    return (uint16_t)(dares(self, 2) ? tag + below(self, self->rules->tags[tag].end - tag) : tag);
}

static void give_tag(guesser *self, uint16_t tag, bool is_for_partner) {
    add(self, (rp_deed){.kind = RP_DEED_ADD_TAG,
                        .subject = some_tag_within(self, tag),
                        .is_for_partner = is_for_partner});
}

static void meet_query(guesser *self, const rp_query *query, bool is_for_partner) {
    if (query == NULL || query->kind == RP_QUERY_NONE) {
        return;
    }
    if (query->kind == RP_QUERY_TAG) {
        give_tag(self, query->tag, is_for_partner);
    } else if (query->kind == RP_QUERY_ANY && query->part_count > 0) {
        meet_query(self, &query->parts[below(self, query->part_count)], is_for_partner);
    }
    for (uint32_t index = 0; query->kind == RP_QUERY_ALL && index < query->part_count; index++) {
        meet_query(self, &query->parts[index], is_for_partner);
    }
}

static void set_attribute(guesser *self, uint16_t attribute, bool is_for_partner) {
    const float least_scale = 100;
    float usual = rp_max(self->rules->attributes[attribute].initial.base, least_scale);
    add(self, (rp_deed){.kind = RP_DEED_SET_BASE,
                        .subject = attribute,
                        .is_for_partner = is_for_partner,
                        .amount = some_number(self, usual)});
}

static void note_numbers(guesser *self, const rp_expression *condition) {
    for (uint32_t index = 0; index < condition->operation_count; index++) {
        const rp_operation *operation = &condition->operations[index];
        if (operation->code == RP_PUSH_NUMBER && self->number_count < MAX_NUMBERS) {
            self->numbers[self->number_count++] = operation->number;
        }
    }
}

static void vary_terms(guesser *self, const rp_expression *condition) {
    for (uint32_t index = 0; index < condition->operation_count; index++) {
        const rp_operation *term = &condition->operations[index];
        bool is_for_partner = !term->is_of_source && !one_in(self, 3);
        if (one_in(self, 2)) {
            continue;
        }
        if (term->code == RP_PUSH_CURRENT || term->code == RP_PUSH_BASE) {
            set_attribute(self, term->id, is_for_partner);
        } else if (term->code == RP_PUSH_HAS_TAG) {
            give_tag(self, term->id, is_for_partner);
        } else if (term->code == RP_PUSH_STACKS) {
            for (uint32_t count = 1 + below(self, MAX_STACKS); count > 0; count--) {
                add(self, (rp_deed){.kind = RP_DEED_APPLY,
                                    .subject = term->id,
                                    .is_for_partner = is_for_partner});
            }
        }
    }
}

static void fire_trigger(guesser *self, const rp_trigger *trigger) {
    if (trigger->kind == RP_TRIGGER_EVENT) {
        add(self, (rp_deed){.kind = RP_DEED_SEND,
                            .subject = some_tag_within(self, trigger->tag),
                            .amount = some_number(self, 1)});
    } else if (trigger->kind == RP_TRIGGER_WHEN) {
        vary_terms(self, &trigger->condition);
    } else if (trigger->kind != RP_TRIGGER_GRANTED) {
        add(self, (rp_deed){.kind = RP_DEED_ADD_TAG, .subject = trigger->tag});
    }
    if (trigger->kind == RP_TRIGGER_TAG_REMOVED) {
        self->tick++;
        add(self, (rp_deed){.kind = RP_DEED_REMOVE_TAG, .subject = trigger->tag});
    }
}

static bool suits(const rp_pawn *pawn, rp_purpose purpose) {
    return purpose == RP_TO_INTERACT
               ? pawn->interaction != NULL
               : pawn->vessel != NULL && pawn->vessel->has_seat == (purpose == RP_TO_BOARD);
}

static void offer_host(guesser *self, const rp_reach *reach) {
    const rp_game *game = self->search->game;
    uint32_t found = 0;
    for (uint32_t pawn = 0; pawn < game->pawn_names.list.count; pawn++) {
        if (suits(&game->pawns[pawn], reach->purpose) && one_in(self, ++found)) {
            self->route.partner_pawn = (uint16_t)pawn;
        }
    }
    const rp_pawn *host = &game->pawns[self->route.partner_pawn];
    self->route.is_partner_allied = one_in(self, 2);
    meet_query(self, reach->host.tags, true);
    if (found > 0) {
        const rp_admission *admission = reach->purpose == RP_TO_INTERACT
                                            ? &host->interaction->admission
                                            : &host->vessel->admission;
        meet_query(self, admission->own_tags, true);
        meet_query(self, admission->visitor.tags, false);
    }
}

static void offer_targets(guesser *self) {
    const rp_game *game = self->search->game;
    for (uint32_t index = 0; game->targeting != NULL && index < game->targeting->rules.count;
         index++) {
        const rp_target_rule *rule = game->targeting->rules.items[index];
        if (rule->ability == &self->rules->abilities[self->ability]) {
            self->route.is_partner_allied = rule->side == RP_SIDE_ALLIES;
            meet_query(self, rule->tags, true);
        }
    }
    for (const rp_reach *reach = game->possession != NULL ? game->possession->reaches : NULL;
         reach != NULL; reach = reach->next) {
        if (reach->ability == self->ability) {
            offer_host(self, reach);
        }
    }
}

static void choose_pawn(guesser *self) {
    const rp_game *game = self->search->game;
    uint32_t count = game->pawn_names.list.count;
    uint32_t found = 0;
    uint16_t chosen = dares(self, 2) ? (uint16_t)below(self, count) : self->search->usual_pawn;
    for (uint32_t pawn = 0; pawn < count; pawn++) {
        if (rp_ids_have(game->pawns[pawn].abilities, self->ability) &&
            (++found == 1 || dares(self, found))) {
            chosen = (uint16_t)pawn;
        }
    }
    const rp_routes *library = &self->search->libraries[chosen];
    self->route = library->count > 0 && dares(self, 2)
                      ? library->items[below(self, library->count)]
                      : rp_search_empty_route(self->search, chosen);
    self->route.ability = self->ability;
    self->tick = self->route.deed_count > 0 ? self->route.start_tick + 1 + below(self, 20) : 0;
    if (found == 0) {
        add(self, (rp_deed){.kind = RP_DEED_GRANT, .subject = self->ability});
    }
}

static void offer_rider(guesser *self) {
    const rp_pawn *pawns = self->search->game->pawns;
    self->route.is_partner_riding = suits(&pawns[self->route.pawn], RP_TO_BOARD) &&
                                    !suits(&pawns[self->route.partner_pawn], RP_TO_BOARD) &&
                                    one_in(self, 2);
}

static void vary_circumstances(guesser *self) {
    const float most_force = 20;
    const float most_damage = 40;
    const float highest_fall = 12;
    if (dares(self, 6)) {
        self->route.spot = below(self, RP_YARD_SPOTS);
    }
    if (dares(self, 3)) {
        add(self, (rp_deed){.kind = RP_DEED_STEER,
                            .amount = (float)below(self, 2),
                            .angle = (float)below(self, 4) * RP_PI / 2,
                            .pitch = between(self, -1, 1)});
    }
    if (dares(self, 6)) {
        add(self, (rp_deed){.kind = RP_DEED_LIFT, .amount = between(self, 1, highest_fall)});
    }
    if (dares(self, 3)) {
        add(self, (rp_deed){.kind = RP_DEED_STRIKE,
                            .subject = RP_NONE,
                            .amount = between(self, 0, most_damage),
                            .force = between(self, 0, most_force),
                            .angle = (float)below(self, 4) * RP_PI / 2,
                            .pitch = one_in(self, 3) ? between(self, -1, 1) : 0});
    }
}

static void make_route(guesser *self) {
    const rp_ability *ability = &self->rules->abilities[self->ability];
    const float plenty = 10000;
    choose_pawn(self);
    offer_targets(self);
    offer_rider(self);
    for (uint32_t index = 0; index < ability->cost_count; index++) {
        add(self, (rp_deed){.kind = RP_DEED_SET_BASE,
                            .subject = ability->costs[index].attribute,
                            .amount = plenty});
    }
    for (uint32_t index = 0; index < ability->required_tags.count; index++) {
        if (!dares(self, 4)) {
            give_tag(self, ability->required_tags.items[index], false);
        }
    }
    vary_terms(self, &ability->activate_if);
    for (uint32_t index = 0; index < ability->instruction_count; index++) {
        if (ability->instructions[index].code == RP_DO_JUMP_UNLESS && dares(self, 1)) {
            vary_terms(self, &ability->instructions[index].value);
        }
    }
    vary_circumstances(self);
    if (ability->trigger_count > 0) {
        self->tick += dares(self, 2) ? below(self, 20) : 0;
        fire_trigger(self, &ability->triggers[below(self, ability->trigger_count)]);
    }
}

// A request names the partner, which a check does not, so one is sometimes made blindly.
static bool try_input(guesser *self, rp_trial *trial, bool is_blind) {
    const rp_ability *ability = &self->rules->abilities[self->ability];
    const rp_actor *hero = rp_trial_body(trial, RP_HERO);
    if (hero == NULL) {
        return false;
    }
    rp_verdict verdict = rp_ability_check(&trial->world->stage, hero, self->ability);
    bool can_start = verdict.answer == RP_ANSWER_ACTIVATED;
    self->search->goals[self->ability].verdict = verdict;
    if (can_start && rp_press_would_start(trial, self->ability)) {
        rp_trial_add_press(trial, &trial->route, ability->button);
    } else if (ability->is_requestable && (can_start || is_blind)) {
        rp_route_add(
            &trial->route,
            (rp_deed){.kind = RP_DEED_REQUEST, .tick = trial->tick, .subject = self->ability});
    } else {
        return false;
    }
    return true;
}

static void play(guesser *self) {
    rp_trial trial;
    rp_trial_begin(&trial, self->search->grounds, &self->route);
    uint32_t last = self->tick + rp_trial_ticks(&trial, waiting_seconds);
    bool is_blind = dares(self, 4);
    for (bool has_tried = false; !trial.has_started && trial.tick < last;) {
        rp_trial_tick(&trial);
        has_tried = has_tried || (trial.tick > self->tick + 1 && !trial.has_started &&
                                  try_input(self, &trial, is_blind));
    }
    rp_search_judge(self->search, &trial);
    rp_trial_end(&trial);
}

static guesser guesser_for(rp_search *search, uint16_t ability) {
    guesser self = {.search = search, .rules = &search->game->rules, .ability = ability};
    const rp_ability *definition = &self.rules->abilities[ability];
    note_numbers(&self, &definition->activate_if);
    for (uint32_t index = 0; index < definition->trigger_count; index++) {
        note_numbers(&self, &definition->triggers[index].condition);
    }
    for (uint32_t index = 0; index < definition->instruction_count; index++) {
        if (definition->instructions[index].code == RP_DO_JUMP_UNLESS) {
            note_numbers(&self, &definition->instructions[index].value);
        }
    }
    return self;
}

void rp_search_guess(rp_search *search, uint16_t ability) {
    guesser self = guesser_for(search, ability);
    const rp_goal *goal = &search->goals[ability];
    for (; goal->progress != RP_REACHED &&
           self.boldness < (goal->progress == RP_UNREACHED ? GUESSES : GUESSES_ONCE_STARTED);
         self.boldness++) {
        make_route(&self);
        play(&self);
    }
}

bool rp_search_quiet_route(rp_search *search, uint16_t ability, rp_route *route) {
    guesser self = guesser_for(search, ability);
    rp_goal *goal = &search->goals[ability];
    rp_goal known = *goal;
    *goal = (rp_goal){0};
    for (; goal->progress != RP_REACHED && self.boldness < GUESSES; self.boldness++) {
        make_route(&self);
        self.route.partner_pawn = RP_NONE;
        self.route.is_partner_riding = false;
        if (rp_route_unhelped_from(&self.route, 1).deed_count == self.route.deed_count) {
            play(&self);
        }
    }
    bool is_found = goal->progress == RP_REACHED;
    *route = goal->route;
    *goal = known;
    return is_found;
}
