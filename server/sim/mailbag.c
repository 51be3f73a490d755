#include "sim/mailbag.h"

#include <stdlib.h>

enum { CAPACITY_BYTES = 32 << 10, DELIVERIES_IN_SECOND = 2 };

// In place of how much a connection has been sent.
static const uint32_t no_subscriber = UINT32_MAX;

// Each letter follows its size, in 16 bits.
struct rp_mailbag {
    const rp_outlet *outlet;
    uint32_t connection_count;
    uint32_t size;
    uint32_t *sent_sizes; // by connection
    uint8_t *bytes;
};

void rp_pouch_send(rp_pouch *pouch) {
    if (pouch->size > 0) {
        pouch->outlet->send(pouch->outlet->context, pouch->connection, RP_LANE_MESSAGES,
                            pouch->bytes, pouch->size);
    }
    pouch->size = 0;
}

void rp_pouch_add(rp_pouch *pouch, const uint8_t *letter, size_t size) {
    if (pouch->size + size > sizeof pouch->bytes) {
        rp_pouch_send(pouch);
    }
    memcpy(pouch->bytes + pouch->size, letter, size);
    pouch->size += (uint32_t)size;
}

rp_mailbag *rp_mailbag_create(const rp_outlet *outlet, uint32_t connection_count) {
    rp_mailbag *mailbag = rp_allocate(1, sizeof *mailbag);
    bool is_needed = connection_count > RP_MOST_TOLD_AT_ONCE;
    *mailbag = (rp_mailbag){.outlet = outlet,
                            .connection_count = connection_count,
                            .sent_sizes = rp_allocate(connection_count, sizeof(uint32_t)),
                            .bytes = is_needed ? rp_allocate(CAPACITY_BYTES, 1) : NULL};
    for (uint32_t connection = 0; connection < connection_count; connection++) {
        rp_mailbag_unsubscribe(mailbag, connection);
    }
    return mailbag;
}

void rp_mailbag_destroy(rp_mailbag *mailbag) {
    free(mailbag->sent_sizes);
    free(mailbag->bytes);
    free(mailbag);
}

void rp_mailbag_subscribe(rp_mailbag *mailbag, uint32_t connection) {
    mailbag->sent_sizes[connection] = mailbag->size;
}

void rp_mailbag_unsubscribe(rp_mailbag *mailbag, uint32_t connection) {
    mailbag->sent_sizes[connection] = no_subscriber;
}

void rp_mailbag_deliver(rp_mailbag *mailbag, uint32_t connection) {
    uint32_t *sent = &mailbag->sent_sizes[connection];
    if (*sent >= mailbag->size) {
        return;
    }
    rp_pouch pouch = {.outlet = mailbag->outlet, .connection = connection};
    while (*sent < mailbag->size) {
        uint16_t size;
        memcpy(&size, mailbag->bytes + *sent, sizeof size);
        rp_pouch_add(&pouch, mailbag->bytes + *sent + sizeof size, size);
        *sent += (uint32_t)sizeof size + size;
    }
    rp_pouch_send(&pouch);
}

// Drops the letters that everyone has been sent.
static void tidy(rp_mailbag *mailbag) {
    uint32_t least = mailbag->size;
    for (uint32_t connection = 0; connection < mailbag->connection_count; connection++) {
        least = rp_min_u32(least, mailbag->sent_sizes[connection]);
    }
    for (uint32_t connection = 0; connection < mailbag->connection_count; connection++) {
        mailbag->sent_sizes[connection] -=
            mailbag->sent_sizes[connection] != no_subscriber ? least : 0;
    }
    mailbag->size -= least;
    memmove(mailbag->bytes, mailbag->bytes + least, mailbag->size);
}

void rp_mailbag_post(rp_mailbag *mailbag, const uint8_t *letter, size_t size) {
    uint16_t short_size = (uint16_t)size;
    if (mailbag->size + sizeof short_size + size > CAPACITY_BYTES) {
        for (uint32_t connection = 0; connection < mailbag->connection_count; connection++) {
            rp_mailbag_deliver(mailbag, connection);
        }
        tidy(mailbag);
    }
    memcpy(mailbag->bytes + mailbag->size, &short_size, sizeof short_size);
    memcpy(mailbag->bytes + mailbag->size + sizeof short_size, letter, size);
    mailbag->size += (uint32_t)sizeof short_size + short_size;
}

void rp_mailbag_tick(rp_mailbag *mailbag, uint32_t tick, uint32_t tick_rate) {
    if (mailbag->size == 0) {
        return;
    }
    uint32_t period = tick_rate / DELIVERIES_IN_SECOND;
    for (uint32_t connection = tick % period; connection < mailbag->connection_count;
         connection += period) {
        rp_mailbag_deliver(mailbag, connection);
    }
    if (tick % period == 0) {
        tidy(mailbag);
    }
}
