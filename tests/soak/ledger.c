// Whatever a frontend is told the beginning of ends exactly once, and is listed until then.
#include "soak/soak.h"

static open_item *find(soak_seat *seat, open_kind kind, uint32_t id) {
    for (open_item *item = seat->open; item < seat->open + seat->open_count; item++) {
        if (item->kind == kind && item->id == id) {
            return item;
        }
    }
    return NULL;
}

static void begin(const soak *self, soak_seat *seat, open_kind kind, uint32_t id) {
    static const char *const faults[] = {"an actor entered twice", "a flight began twice",
                                         "a strike began twice", "a cue began twice",
                                         "an activation was predicted twice"};
    soak_check(self, find(seat, kind, id) == NULL, faults[kind], __FILE__, __LINE__);
    SOAK_CHECK(self, seat->open_count < SOAK_MAX_OPEN);
    seat->open[seat->open_count++] = (open_item){kind, id};
}

static void end(const soak *self, soak_seat *seat, open_kind kind, uint32_t id) {
    static const char *const faults[] = {"an absent actor left", "no such flight", "no such strike",
                                         "no such cue", "no such activation"};
    open_item *item = find(seat, kind, id);
    soak_check(self, item != NULL, faults[kind], __FILE__, __LINE__);
    if (item != NULL) {
        *item = seat->open[--seat->open_count];
    }
}

static bool lasts(rp_strike_form form) {
    return form == RP_SHOWN_BEAM || form == RP_SHOWN_ZONE;
}

static void take_flight(const soak *self, soak_seat *seat, const rp_projectile_event *event) {
    self->coverage->flights |= 1U << event->phase;
    if (event->phase == RP_FLIGHT_LAUNCHED) {
        begin(self, seat, OPEN_FLIGHT, event->info.id);
    } else if (event->phase == RP_FLIGHT_GLANCED) {
        SOAK_CHECK(self, find(seat, OPEN_FLIGHT, event->info.id) != NULL);
    } else {
        end(self, seat, OPEN_FLIGHT, event->info.id);
    }
}

static void take_strike(const soak *self, soak_seat *seat, const rp_strike_event *event) {
    self->coverage->forms |= 1U << event->info.form;
    if (event->phase != RP_STRIKE_BEGAN) {
        end(self, seat, OPEN_STRIKE, event->info.id);
    } else if (lasts(event->info.form)) {
        begin(self, seat, OPEN_STRIKE, event->info.id);
    }
}

static void take_cue(const soak *self, soak_seat *seat, const rp_cue_event *event) {
    if (event->phase == RP_CUE_ADDED || event->phase == RP_CUE_PRESENT) {
        begin(self, seat, OPEN_CUE, event->key);
    } else if (event->phase == RP_CUE_REMOVED) {
        end(self, seat, OPEN_CUE, event->key);
    }
}

static void take_activation(const soak *self, soak_seat *seat, const rp_activation_event *event) {
    if (event->phase == RP_ACTIVATION_PREDICTED) {
        begin(self, seat, OPEN_ACTIVATION, event->key);
    } else if (event->phase == RP_ACTIVATION_CONFIRMED || event->phase == RP_ACTIVATION_REJECTED) {
        end(self, seat, OPEN_ACTIVATION, event->key);
    }
}

// Actors and activations go with the connection, without an event of their own.
static void take_disconnection(const soak *self, soak_seat *seat,
                               const rp_disconnect_event *event) {
    soak_check(self, seat->has_left, event->text, __FILE__, __LINE__);
    for (uint32_t index = seat->open_count; index-- > 0;) {
        open_item item = seat->open[index];
        if (item.kind == OPEN_ACTOR || item.kind == OPEN_ACTIVATION) {
            end(self, seat, item.kind, item.id);
        }
    }
}

static void take(const soak *self, soak_seat *seat, const rp_event *event) {
    self->coverage->events |= 1U << event->kind;
    switch (event->kind) {
    case RP_EVENT_DISCONNECTED:
        take_disconnection(self, seat, &event->disconnect);
        break;
    case RP_EVENT_ACTOR_ENTERED:
        begin(self, seat, OPEN_ACTOR, event->actor.id);
        break;
    case RP_EVENT_ACTOR_LEFT:
        end(self, seat, OPEN_ACTOR, event->actor.id);
        break;
    case RP_EVENT_PROJECTILE:
        take_flight(self, seat, &event->projectile);
        break;
    case RP_EVENT_STRIKE:
        take_strike(self, seat, &event->strike);
        break;
    case RP_EVENT_CUE:
        take_cue(self, seat, &event->cue);
        break;
    case RP_EVENT_ACTIVATION:
        take_activation(self, seat, &event->activation);
        break;
    case RP_EVENT_HIT:
        SOAK_CHECK(self, isfinite(event->hit.amount + event->hit.place.x + event->hit.direction.x));
        self->coverage->outcomes |= 1U << event->hit.outcome;
        break;
    case RP_EVENT_CONTROL:
        self->coverage->control_events |= 1U << event->control.kind;
        break;
    default:
        break;
    }
}

static size_t count_open(const soak_seat *seat, open_kind kind) {
    size_t count = 0;
    for (uint32_t index = 0; index < seat->open_count; index++) {
        count += seat->open[index].kind == kind;
    }
    return count;
}

static void compare_lists(const soak *self, soak_seat *seat) {
    const rp_client *client = seat->player->client;
    rp_actor_info actors[SOAK_MAX_BODIES];
    size_t count = rp_client_actors(client, actors, SOAK_MAX_BODIES);
    SOAK_CHECK(self, count == count_open(seat, OPEN_ACTOR));
    for (size_t index = 0; index < count; index++) {
        SOAK_CHECK(self, find(seat, OPEN_ACTOR, actors[index].id) != NULL);
    }
    SOAK_CHECK(self, rp_client_projectiles(client, NULL, 0) == count_open(seat, OPEN_FLIGHT));
    rp_strike_info strikes[SOAK_MAX_OPEN];
    count = rp_client_strikes(client, strikes, SOAK_MAX_OPEN);
    size_t lasting = 0;
    for (size_t index = 0; index < count; index++) {
        lasting += lasts(strikes[index].form);
    }
    SOAK_CHECK(self, lasting == count_open(seat, OPEN_STRIKE));
}

void soak_check_events(soak *self, soak_seat *seat) {
    guest *player = seat->player;
    for (uint32_t index = 0; index < player->events.count; index++) {
        take(self, seat, &player->events.items[index]);
    }
    player->events.count = 0;
    compare_lists(self, seat);
}
