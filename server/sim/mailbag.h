// Letters for everyone that can wait a little. In a large session each player gets those of the
// last half second in one packet, since a packet for each would grow with the square of the
// players.
#ifndef RP_SIM_MAILBAG_H
#define RP_SIM_MAILBAG_H

#include "net/letters.h"

// A session with no more players and spectators than this sends every letter at once.
enum { RP_MOST_TOLD_AT_ONCE = 128 };

// Letters for one connection, which go as many to a packet as fit.
typedef struct {
    const rp_outlet *outlet;
    uint32_t connection;
    uint32_t size;
    uint8_t bytes[RP_MAX_PACKET_BYTES];
} rp_pouch;

void rp_pouch_add(rp_pouch *pouch, const uint8_t *letter, size_t size);

// Sends what is left.
void rp_pouch_send(rp_pouch *pouch);

typedef struct rp_mailbag rp_mailbag;

rp_mailbag *rp_mailbag_create(const rp_outlet *outlet, uint32_t connection_count);
void rp_mailbag_destroy(rp_mailbag *mailbag);

// A subscriber gets the letters that are posted from then on. One that leaves loses those that
// wait.
void rp_mailbag_subscribe(rp_mailbag *mailbag, uint32_t connection);
void rp_mailbag_unsubscribe(rp_mailbag *mailbag, uint32_t connection);

void rp_mailbag_post(rp_mailbag *mailbag, const uint8_t *letter, size_t size);

// Sends what waits for that connection. Any other letter to it must follow this, to keep the order.
void rp_mailbag_deliver(rp_mailbag *mailbag, uint32_t connection);

// Delivers to the connections whose turn it is.
void rp_mailbag_tick(rp_mailbag *mailbag, uint32_t tick, uint32_t tick_rate);

#endif
