// One run of a server and its clients in virtual time, which a seed disturbs and plays at random,
// with every promise of the engine's checked throughout. The same options give the same run.
#ifndef RP_SIMULATION_SIMULATION_H
#define RP_SIMULATION_SIMULATION_H

#include "content/files.h"

// What a run has been through, which shows that it was worth something.
typedef enum {
    RP_TALLY_LINKS,
    RP_TALLY_PARTITIONS,
    RP_TALLY_DRIFTS,
    RP_TALLY_STALLS,
    RP_TALLY_SERVER_STALLS,
    RP_TALLY_RESUMPTIONS,
    RP_TALLY_JOINS,
    RP_TALLY_TURNED_AWAY,
    RP_TALLY_RELOADS,
    RP_TALLY_FAULTS,
    RP_TALLY_AGED_RUNS,
    RP_TALLY_STATES,
    RP_TALLY_CONVERGENCES,
    RP_TALLY_CUES,
    RP_TALLY_COSTS,
    RP_TALLY_REPLAYS,
    RP_TALLY_KINDS
} rp_tally_kind;

typedef struct {
    uint32_t seed;
    uint32_t seconds;
    uint32_t players;

    // Of the game to play; NULL for one that is made from the seed.
    const rp_files *files;
} rp_simulation_options;

typedef struct {
    const char *broken; // the name of the check that failed, or NULL
    char text[512];     // where and how
    uint64_t digest;    // of the world in each second, and of what the clients were told
    double player_seconds;
    uint64_t tallies[RP_TALLY_KINDS];
} rp_simulation_result;

rp_simulation_result rp_simulate(const rp_simulation_options *options);

const char *rp_tally_name(rp_tally_kind kind);

#endif
