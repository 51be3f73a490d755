// Finds the abilities that can never start, by following all that can happen from what pawns,
// messages and scenarios do. So two abilities that only wait for each other are found too.
#include "review/warnings.h"

typedef struct {
    rp_arena arena;
    const rp_rules *rules;
    rp_ledger reached;
    const rp_mention_span *spans;
    bool *has_started;
    bool *was_applied;
} search;

typedef struct {
    const char *why; // NULL if there is no obstacle
    const char *name;
} obstacle;

// Any pawn is taken to be spawned, any clip to be played and any weapon to be fired.
static void add_roots(search *work, const rp_game *game) {
    rp_ledger *reached = &work->reached;
    for (uint32_t index = 0; index < work->rules->mentions.count; index++) {
        const rp_mention *mention = &work->rules->mentions.items[index];
        if (index < game->first_rule_mention || index >= game->end_of_rule_mentions) {
            rp_ledger_add(reached, mention->kind, mention->id);
        }
    }
    for (uint32_t id = 0; id < work->rules->attribute_count; id++) {
        rp_ledger_add_all(reached, RP_MENTION_EFFECT_APPLIED,
                          work->rules->attributes[id].on_change);
    }
    // Without pawns, a game has not said yet who gets what.
    for (uint32_t id = 0; id < work->rules->ability_count && game->pawns[0].is_stand_in; id++) {
        rp_ledger_add(reached, RP_MENTION_ABILITY_GRANTED, (uint16_t)id);
    }
}

static void add_effect(rp_ledger *reached, const rp_effect *effect) {
    rp_ledger_add_all(reached, RP_MENTION_TAG_GIVEN, effect->granted_tags);
    rp_ledger_add_all(reached, RP_MENTION_ABILITY_GRANTED, effect->granted_abilities);
    rp_ledger_add_all(reached, RP_MENTION_EFFECT_APPLIED, effect->on_apply);
    rp_ledger_add_all(reached, RP_MENTION_EFFECT_APPLIED, effect->on_expire);
    rp_ledger_add_all(reached, RP_MENTION_EFFECT_APPLIED, effect->on_remove);
    rp_ledger_add_all(reached, RP_MENTION_EFFECT_APPLIED, effect->stacking.overflow);
    for (uint32_t index = 0; index < effect->event_count; index++) {
        rp_ledger_add(reached, RP_MENTION_EVENT_SENT, effect->events[index].tag);
    }
}

static void add_ability(search *work, uint16_t id) {
    rp_mention_span span = work->spans[id];
    for (uint32_t index = 0; index < span.count; index++) {
        rp_ledger_add(&work->reached, span.items[index].kind, span.items[index].id);
    }
}

static bool is_always_false(const rp_expression *condition) {
    return condition->operation_count == 0 && condition->constant == 0;
}

static bool can_fire(const rp_ledger *reached, const rp_trigger *trigger) {
    switch (trigger->kind) {
    case RP_TRIGGER_GRANTED:
        return true;
    case RP_TRIGGER_WHEN:
        return !is_always_false(&trigger->condition);
    case RP_TRIGGER_EVENT:
        return rp_ledger_has(reached, RP_MENTION_EVENT_SENT, trigger->tag);
    default:
        return rp_ledger_has(reached, RP_MENTION_TAG_GIVEN, trigger->tag);
    }
}

static bool is_tried_by_tag(const search *work, uint16_t tag) {
    while (tag != RP_NONE && !rp_ledger_has(&work->reached, RP_MENTION_TAG_ACTIVATED, tag)) {
        tag = work->rules->tags[tag].parent;
    }
    return tag != RP_NONE;
}

static bool is_ever_tried(const search *work, uint16_t id) {
    const rp_ability *ability = &work->rules->abilities[id];
    bool is_tried = ability->button != RP_NONE || ability->is_requestable ||
                    rp_ledger_has(&work->reached, RP_MENTION_ABILITY_ACTIVATED, id);
    for (uint32_t index = 0; index < ability->trigger_count; index++) {
        is_tried = is_tried || can_fire(&work->reached, &ability->triggers[index]);
    }
    for (uint32_t index = 0; index < ability->tags.count; index++) {
        is_tried = is_tried || is_tried_by_tag(work, ability->tags.items[index]);
    }
    return is_tried;
}

static bool matches_any(const rp_rules *rules, uint16_t tag, rp_ids wanted) {
    for (uint32_t index = 0; index < wanted.count; index++) {
        if (rp_tag_matches(rules, tag, wanted.items[index])) {
            return true;
        }
    }
    return false;
}

static obstacle obstacle_in_tags(const search *work, const rp_ability *ability) {
    const rp_rules *rules = work->rules;
    for (uint32_t index = 0; index < ability->required_tags.count; index++) {
        uint16_t tag = ability->required_tags.items[index];
        const char *name = rules->tags[tag].name;
        if (matches_any(rules, tag, ability->blocked_tags) ||
            matches_any(rules, tag, ability->cooldown_tags)) {
            return (obstacle){"it both requires and is blocked by the tag", name};
        }
        if (!rp_ledger_has(&work->reached, RP_MENTION_TAG_GIVEN, tag)) {
            return (obstacle){"nothing that can happen before it grants the tag", name};
        }
    }
    return (obstacle){0};
}

static obstacle obstacle_in_costs(const rp_rules *rules, const rp_ability *ability) {
    for (uint32_t index = 0; index < ability->cost_count; index++) {
        const rp_cost *cost = &ability->costs[index];
        const rp_attribute *purse = &rules->attributes[cost->attribute];
        bool has_fixed_limits =
            purse->maximum.attribute == RP_NONE && purse->minimum.attribute == RP_NONE;
        if (has_fixed_limits && cost->amount.operation_count == 0 &&
            cost->amount.constant > rp_max(purse->maximum.number, purse->minimum.number)) {
            return (obstacle){"it costs more than the maximum of", purse->name};
        }
    }
    return (obstacle){0};
}

static obstacle obstacle_to(const search *work, uint16_t id) {
    const rp_ability *ability = &work->rules->abilities[id];
    if (!rp_ledger_has(&work->reached, RP_MENTION_ABILITY_GRANTED, id)) {
        return (obstacle){"no pawn has it, and nothing that can happen grants it", NULL};
    }
    if (!is_ever_tried(work, id)) {
        return (obstacle){ability->trigger_count > 0
                              ? "none of its triggers can fire, and nothing else activates it"
                              : "it has no input or trigger, is not requestable, and nothing "
                                "that can happen activates it",
                          NULL};
    }
    if (is_always_false(&ability->activate_if)) {
        return (obstacle){"its \"activate_if\" is always false", NULL};
    }
    obstacle found = obstacle_in_tags(work, ability);
    return found.why != NULL ? found : obstacle_in_costs(work->rules, ability);
}

// Returns whether anything new can happen.
static bool widen(search *work) {
    const rp_rules *rules = work->rules;
    bool has_grown = false;
    for (uint32_t id = 0; id < rules->effect_count; id++) {
        if (!work->was_applied[id] &&
            rp_ledger_has(&work->reached, RP_MENTION_EFFECT_APPLIED, (uint16_t)id)) {
            work->was_applied[id] = true;
            has_grown = true;
            add_effect(&work->reached, &rules->effects[id]);
        }
    }
    for (uint32_t id = 0; id < rules->ability_count; id++) {
        if (!work->has_started[id] && obstacle_to(work, (uint16_t)id).why == NULL) {
            work->has_started[id] = true;
            has_grown = true;
            add_ability(work, (uint16_t)id);
        }
    }
    return has_grown;
}

// `uses` is NULL for what can happen in play alone.
static void explore(search *work, const rp_game *game, const rp_ledger *uses) {
    const rp_rules *rules = &game->rules;
    *work = (search){.rules = rules};
    work->reached =
        uses != NULL ? rp_ledger_copy(uses, &work->arena) : rp_ledger_create(rules, &work->arena);
    work->has_started = RP_ARENA_NEW(&work->arena, bool, rules->ability_count);
    work->was_applied = RP_ARENA_NEW(&work->arena, bool, rules->effect_count);
    work->spans = rp_mentions_by_ability(rules, &work->arena);
    add_roots(work, game);
    while (widen(work)) {
    }
}

void rp_review_starts(const rp_game *game, const rp_ledger *scenarios, rp_report *report) {
    const rp_rules *rules = &game->rules;
    search work;
    search in_play;
    explore(&work, game, scenarios);
    explore(&in_play, game, NULL);
    for (uint32_t id = 0; id < rules->ability_count; id++) {
        const rp_ability *ability = &rules->abilities[id];
        obstacle found = obstacle_to(&work, (uint16_t)id);
        if (found.why != NULL) {
            const char *name =
                found.name != NULL ? rp_arena_format(&work.arena, " \"%s\"", found.name) : "";
            rp_report_warning(report, ability->place, "the ability \"%s\" can never start: %s%s",
                              ability->name, found.why, name);
        } else if (!rp_ledger_has(&in_play.reached, RP_MENTION_ABILITY_GRANTED, (uint16_t)id)) {
            rp_report_warning(report, ability->place,
                              "no pawn can get the ability \"%s\": only scenarios grant it",
                              ability->name);
        }
    }
    rp_arena_release(&work.arena);
    rp_arena_release(&in_play.arena);
}
