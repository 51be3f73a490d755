// Whatever a frontend is told the beginning of ends exactly once, and is listed until then.
#ifndef RP_SIMULATION_PAIRING_H
#define RP_SIMULATION_PAIRING_H

#include "base/memory.h"
#include "riposte/client.h"

typedef enum {
    RP_OPEN_ACTOR,
    RP_OPEN_FLIGHT,
    RP_OPEN_STRIKE,
    RP_OPEN_CUE,
    RP_OPEN_ACTIVATION
} rp_open_kind;

typedef struct {
    rp_open_kind kind;
    uint32_t id;
    uint32_t tick;      // in which it began
    rp_actor_id target; // these two of a cue
    rp_id tag;
} rp_open_item;

// Empty when zeroed, and released with free(open.items).
typedef RP_LIST(rp_open_item) rp_open_items;

// Each gives NULL, or what is wrong.
const char *rp_pairing_take(rp_open_items *open, const rp_event *event, uint32_t tick);

// Once every event has been taken.
const char *rp_pairing_compare(const rp_open_items *open, const rp_client *client);

#endif
