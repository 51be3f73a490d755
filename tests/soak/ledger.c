// Takes a client's events through the simulation's pairing, and notes which kinds have come.
#include "soak/soak.h"

static void note(soak_coverage *coverage, const rp_event *event) {
    coverage->events |= 1U << event->kind;
    if (event->kind == RP_EVENT_PROJECTILE) {
        coverage->flights |= 1U << event->projectile.phase;
    } else if (event->kind == RP_EVENT_STRIKE) {
        coverage->forms |= 1U << event->strike.info.form;
    } else if (event->kind == RP_EVENT_HIT) {
        coverage->outcomes |= 1U << event->hit.outcome;
    } else if (event->kind == RP_EVENT_CONTROL) {
        coverage->control_events |= 1U << event->control.kind;
    }
}

static void take(const soak *self, soak_seat *seat, const rp_event *event) {
    const char *fault = rp_pairing_take(&seat->open, event, self->table->world->stage.tick);
    soak_check(self, fault == NULL, fault, __FILE__, __LINE__);
    note(self->coverage, event);
    if (event->kind == RP_EVENT_DISCONNECTED) {
        soak_check(self, seat->has_left, event->disconnect.text, __FILE__, __LINE__);
    } else if (event->kind == RP_EVENT_HIT) {
        SOAK_CHECK(self, isfinite(event->hit.amount + event->hit.place.x + event->hit.direction.x));
    }
}

void soak_check_events(soak *self, soak_seat *seat) {
    guest *player = seat->player;
    for (uint32_t index = 0; index < player->events.count; index++) {
        take(self, seat, &player->events.items[index]);
    }
    player->events.count = 0;
    const char *fault = rp_pairing_compare(&seat->open, player->client);
    soak_check(self, fault == NULL, fault, __FILE__, __LINE__);
}
