// What a host tells a session. Arrivals, orders and ticks are all that ever changes one, so a
// replay that has them in their order has everything.
#ifndef RP_SIM_ORDER_H
#define RP_SIM_ORDER_H

#include <stddef.h>
#include <stdint.h>

// These numbers are in replays.
typedef enum {
    RP_ORDER_STOP, // reports a match in progress as unfinished, and closes every connection
    RP_ORDER_KICK, // closes the connection of the player with that id
    RP_ORDER_KIND_COUNT
} rp_order_kind;

typedef struct {
    rp_order_kind kind;
    uint32_t subject;
    uint32_t reason;      // an rp_close_reason
    const uint8_t *bytes; // whatever else it needs, in a form that can be stored
    size_t size;
} rp_order;

#endif
