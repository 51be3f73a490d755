// A session with more players than SDK clients could be run for. Each stand-in sends the letters
// and the input packets of a client 100 ms away. It decodes nothing, and looks at the server's
// world instead: it runs at the nearest enemy, uses its hero's abilities by chance, and then roams.
#ifndef RP_CLI_THRONG_H
#define RP_CLI_THRONG_H

#include "sim/session.h"

typedef struct rp_throng rp_throng;

// Since the throng was made, or last counted.
typedef struct {
    double hits;
    double deaths;
    double metres;     // that living bodies have moved over the ground
    double bytes;      // sent to all, with the headers of IP, UDP and the seal
    double most_bytes; // likewise, to the player who got most
    uint32_t dropped;
} rp_throng_counts;

// Of other players' bodies, in each player's view.
typedef struct {
    uint32_t least;
    double mean;
} rp_throng_sight;

// With `max_players` players, who join in the first ticks, and choose the heroes in turn. It sets
// the outlet, the connections and the listeners of the options itself.
rp_throng *rp_throng_create(rp_session_options options, const char *const *heroes,
                            uint32_t hero_count);
void rp_throng_destroy(rp_throng *throng);

// The players write their packets for the next tick.
void rp_throng_play(rp_throng *throng);

// The session reads those, and runs its tick.
void rp_throng_serve(rp_throng *throng);

rp_throng_counts rp_throng_count(rp_throng *throng);
rp_throng_sight rp_throng_look(const rp_throng *throng);
rp_session *rp_throng_session(const rp_throng *throng);

#endif
