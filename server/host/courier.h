// Sends a worker's clients the game's art, if they ask. Sessions and replays know nothing of it.
#ifndef RP_HOST_COURIER_H
#define RP_HOST_COURIER_H

#include "base/transport.h"
#include "host/edition.h"

// What one connection has asked for.
typedef struct {
    uint32_t connection;
    bool has_offer; // of the present art
    uint32_t sent_bytes;
    uint32_t wanted_bytes;
} rp_parcel;

// It is ready when zeroed.
typedef struct {
    rp_edition *art; // NULL until the host has packed it
    RP_LIST(rp_parcel) parcels;
} rp_courier;

// Takes over a hold on the art, and offers it to all who have asked.
void rp_courier_stock(rp_courier *courier, rp_edition *art);

// Takes a packet of RP_LANE_ART. One that makes no sense, or asks for bytes again, is ignored.
void rp_courier_hear(rp_courier *courier, const rp_arrival *packet);

// Once a connection has closed, and before its number is used again.
void rp_courier_forget(rp_courier *courier, uint32_t connection);

// Sends each a little more.
void rp_courier_deliver(rp_courier *courier, const rp_outlet *outlet);
void rp_courier_release(rp_courier *courier);

#endif
