// A real session in the sample game's level: SDK players shell a swarm of climbing insects, which
// all chase them, spit and bite. Only the server is timed, from its packets in to its packets out.
// Ten times the load is ten such arenas side by side, all seen by the same 8 clients.
#ifndef RP_CLI_HORDE_H
#define RP_CLI_HORDE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double tick_seconds;      // the mean
    double slow_tick_seconds; // the 99th percentile
    double tenfold_cost;      // the mean tick of ten such fights in one session, over that of one

    // As counted, to show that the load is what it is said to be.
    double chasing_insects; // the fewest in any tick that had a player for their target
    double projectiles;     // the fewest in flight in any tick
    double attacks;         // that the insects began, in a second
    double injuries;        // to anyone, in a second
    double tenfold_projectiles;

    double client_bytes; // in a second, for the client that was sent most
    double budget_bytes; // of one full packet for each snapshot
} rp_horde_figures;

// False if its game does not load, or a player cannot join. `haste` divides the timed ticks.
bool rp_bench_horde(uint32_t haste, rp_horde_figures *figures);

#endif
