// What a client will hold or do for a server. Each is more than a sound server asks.
#ifndef RP_SDK_BOUNDS_H
#define RP_SDK_BOUNDS_H

#include "base/limits.h"

enum {
    RP_MAX_ARRIVALS_IN_UPDATE = 8192, // the rest wait for the next
    RP_MAX_HELD_NEWS = 65536,         // until the clock behind reaches it; more is a bad packet
    RP_MAX_HELD_RUIN_NEWS = 65536,    // likewise, but more is shown early
    RP_MAX_SHOWN_CUES = 2 * RP_MAX_ACTIVE_EFFECTS * RP_MAX_CUES_OF_EFFECT, // of one actor
    RP_MAX_PROMISES = 4096, // beyond them, things are shown only on the server's word
    RP_MAX_ECHOES = 8192,
};

#endif
