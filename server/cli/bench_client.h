// What the SDK costs a client in a full match of the sample game.
#ifndef RP_CLI_BENCH_CLIENT_H
#define RP_CLI_BENCH_CLIENT_H

#include <stdbool.h>
#include <stdint.h>

enum { RP_BENCH_HEROES = 8 };

extern const char *const rp_bench_heroes[RP_BENCH_HEROES];

typedef struct {
    uint32_t players;
    uint32_t heroes;
    double visible_actors;
    double update_seconds;      // the mean
    double slow_update_seconds; // the 99th percentile
    double listing_seconds;
    double thinking_seconds;
    double most_bytes; // these two are 0 unless the heap is the GNU C library's
    double game_bytes;
    double corrections; // these two for one player and one second
    double hits;
} rp_client_figures;

// False if the sample game does not load. `haste` divides the length of the match.
bool rp_bench_client(uint32_t haste, rp_client_figures *figures);

#endif
