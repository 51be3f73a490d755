#include "simulation/pairing.h"

enum { MAX_STRIKES = 1024 };

static rp_open_item *find(const rp_open_items *open, rp_open_kind kind, uint32_t id) {
    for (uint32_t index = 0; index < open->count; index++) {
        if (open->items[index].kind == kind && open->items[index].id == id) {
            return &open->items[index];
        }
    }
    return NULL;
}

static const char *begin(rp_open_items *open, rp_open_item item) {
    static const char *const faults[] = {"an actor entered twice", "a flight began twice",
                                         "a strike began twice", "a cue began twice",
                                         "an activation was predicted twice"};
    if (find(open, item.kind, item.id) != NULL) {
        return faults[item.kind];
    }
    *RP_LIST_PUSH(*open) = item;
    return NULL;
}

static const char *end(rp_open_items *open, rp_open_kind kind, uint32_t id) {
    static const char *const faults[] = {
        "an actor left that had not entered", "a flight ended that had not begun",
        "a strike ended that had not begun", "a cue was removed that had not begun",
        "an activation was answered that had not been predicted"};
    rp_open_item *item = find(open, kind, id);
    if (item == NULL) {
        return faults[kind];
    }
    *item = open->items[--open->count];
    return NULL;
}

static bool lasts(rp_strike_form form) {
    return form == RP_SHOWN_BEAM || form == RP_SHOWN_ZONE;
}

static const char *take_flight(rp_open_items *open, const rp_projectile_event *event,
                               uint32_t tick) {
    uint32_t id = event->info.id;
    if (event->phase == RP_FLIGHT_LAUNCHED) {
        return begin(open, (rp_open_item){.kind = RP_OPEN_FLIGHT, .id = id, .tick = tick});
    }
    if (event->phase == RP_FLIGHT_GLANCED) {
        return find(open, RP_OPEN_FLIGHT, id) == NULL ? "a flight glanced that had not begun"
                                                      : NULL;
    }
    return end(open, RP_OPEN_FLIGHT, id);
}

static const char *take_strike(rp_open_items *open, const rp_strike_event *event, uint32_t tick) {
    if (event->phase != RP_STRIKE_BEGAN) {
        return end(open, RP_OPEN_STRIKE, event->info.id);
    }
    rp_open_item item = {.kind = RP_OPEN_STRIKE, .id = event->info.id, .tick = tick};
    return lasts(event->info.form) ? begin(open, item) : NULL;
}

static const char *take_cue(rp_open_items *open, const rp_cue_event *event, uint32_t tick) {
    if (event->phase == RP_CUE_ADDED || event->phase == RP_CUE_PRESENT) {
        return begin(open,
                     (rp_open_item){RP_OPEN_CUE, event->key, tick, event->target, event->tag});
    }
    return event->phase == RP_CUE_REMOVED ? end(open, RP_OPEN_CUE, event->key) : NULL;
}

static const char *take_activation(rp_open_items *open, const rp_activation_event *event,
                                   uint32_t tick) {
    if (event->phase == RP_ACTIVATION_PREDICTED) {
        return begin(open,
                     (rp_open_item){.kind = RP_OPEN_ACTIVATION, .id = event->key, .tick = tick});
    }
    bool is_answer =
        event->phase == RP_ACTIVATION_CONFIRMED || event->phase == RP_ACTIVATION_REJECTED;
    return is_answer ? end(open, RP_OPEN_ACTIVATION, event->key) : NULL;
}

// Actors and activations go with the connection, without an event of their own.
static void take_disconnection(rp_open_items *open) {
    for (uint32_t index = open->count; index-- > 0;) {
        rp_open_item item = open->items[index];
        if (item.kind == RP_OPEN_ACTOR || item.kind == RP_OPEN_ACTIVATION) {
            end(open, item.kind, item.id);
        }
    }
}

const char *rp_pairing_take(rp_open_items *open, const rp_event *event, uint32_t tick) {
    switch (event->kind) {
    case RP_EVENT_DISCONNECTED:
        take_disconnection(open);
        return NULL;
    case RP_EVENT_ACTOR_ENTERED:
        return begin(open,
                     (rp_open_item){.kind = RP_OPEN_ACTOR, .id = event->actor.id, .tick = tick});
    case RP_EVENT_ACTOR_LEFT:
        return end(open, RP_OPEN_ACTOR, event->actor.id);
    case RP_EVENT_PROJECTILE:
        return take_flight(open, &event->projectile, tick);
    case RP_EVENT_STRIKE:
        return take_strike(open, &event->strike, tick);
    case RP_EVENT_CUE:
        return take_cue(open, &event->cue, tick);
    case RP_EVENT_ACTIVATION:
        return take_activation(open, &event->activation, tick);
    default:
        return NULL;
    }
}

static size_t count_lasting_strikes(const rp_client *client) {
    rp_strike_info strikes[MAX_STRIKES];
    size_t count = rp_client_strikes(client, strikes, MAX_STRIKES);
    size_t lasting = 0;
    for (size_t index = 0; index < count && index < MAX_STRIKES; index++) {
        lasting += lasts(strikes[index].form);
    }
    return lasting;
}

const char *rp_pairing_compare(const rp_open_items *open, const rp_client *client) {
    size_t counts[RP_OPEN_ACTIVATION + 1] = {0};
    for (uint32_t index = 0; index < open->count; index++) {
        const rp_open_item *item = &open->items[index];
        rp_actor_info actor;
        counts[item->kind]++;
        if (item->kind == RP_OPEN_ACTOR && rp_client_actor(client, item->id, &actor) != RP_OK) {
            return "an actor has gone without leaving";
        }
    }
    if (rp_client_actors(client, NULL, 0) != counts[RP_OPEN_ACTOR]) {
        return "the actors that are listed are not those that have entered";
    }
    if (rp_client_projectiles(client, NULL, 0) != counts[RP_OPEN_FLIGHT]) {
        return "the projectiles that are listed are not those that were launched";
    }
    if (count_lasting_strikes(client) != counts[RP_OPEN_STRIKE]) {
        return "the beams and zones that are listed are not those that have begun";
    }
    return NULL;
}
