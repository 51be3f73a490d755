// What a host tells a session. Arrivals, orders and ticks are all that ever changes one, so a
// replay that has them in their order has everything.
#ifndef RP_SIM_ORDER_H
#define RP_SIM_ORDER_H

#include "content/files.h"

#include <stddef.h>
#include <stdint.h>

// These numbers are in replays.
typedef enum {
    RP_ORDER_STOP,        // reports a match in progress as unfinished, and closes every connection
    RP_ORDER_KICK,        // drops the player or spectator with that id, who cannot resume
    RP_ORDER_START_MATCH, // at once, whatever the lobby waits for; not during one, or without
                          // players
    RP_ORDER_END_MATCH,   // as if its time had run out
    RP_ORDER_ANNOUNCE,    // its bytes are up to RP_MAX_MESSAGE_BYTES of UTF-8 without controls
    RP_ORDER_RELOAD,      // switches to `game`, `subject` ticks later than it could
    RP_ORDER_PROFILE,     // see sim/careers.h
    RP_ORDER_KIND_COUNT
} rp_order_kind;

typedef struct {
    rp_order_kind kind;
    uint32_t subject;
    uint32_t reason;      // an rp_close_reason
    const uint8_t *bytes; // whatever else it needs, in a form that can be stored
    size_t size;

    // Of a reload. They must last while rp_session_needs_game says so. The bundle is what to store.
    const struct rp_game *game;
    const rp_bundle *bundle;

    // Optional, and never stored: see rp_session_plan_world. The session takes it over.
    struct rp_world *world;
} rp_order;

#endif
