// The sample game with tests/soak/game laid over it, so that one small level has every system.
// Clients play it at random, come, go and stall, and everything is checked in every tick.
#ifndef RP_TESTS_SOAK_SOAK_H
#define RP_TESTS_SOAK_SOAK_H

#include "base/hash.h"
#include "link/table.h"
#include "simulation/monkey.h"
#include "simulation/pairing.h"

enum { SOAK_SEATS = 5, SOAK_MAX_BODIES = 64 };

typedef struct {
    guest *player; // NULL while the seat is empty
    rp_monkey monkey;
    rp_open_items open;
    uint32_t stalled_until; // a tick
    bool has_left;
} soak_seat;

// Sets of bits, which show that the runs were worth something.
typedef struct {
    uint32_t events;
    uint32_t movements; // of a player's own body
    uint32_t forms;
    uint32_t flights;
    uint32_t outcomes;
    uint32_t control_events;
    bool has_ridden;
} soak_coverage;

typedef struct {
    table *table;
    uint32_t seed;
    uint32_t generator;
    soak_seat seats[SOAK_SEATS];
    uint32_t ticks_in_level[SOAK_MAX_BODIES]; // by slot
    soak_coverage *coverage;
} soak;

// Says which run it was, so that it can be repeated.
#define SOAK_CHECK(self, condition) soak_check(self, condition, #condition, __FILE__, __LINE__)

void soak_check(const soak *self, bool holds, const char *text, const char *file, int line);

// True about once in that time, if it is asked in every tick.
bool soak_once_in(soak *self, float seconds);

// soak.c

// A number from the environment, or else 1.
uint32_t soak_setting(const char *name);

void soak_lay_over_sample(rp_files *files);
soak *soak_open(uint32_t seed, uint32_t tick_rate, soak_coverage *coverage);
void soak_close(soak *self);

// With matches that end, and players who come, go and stall.
void soak_play(soak *self, double seconds);

void soak_remove_thinkers(const table *game);

// The players stop, and the bodies that think are removed.
void soak_calm_down(soak *self);

// Everyone leaves, and every body is removed.
void soak_clear(soak *self);

// ledger.c

// Takes the events that have come.
void soak_check_events(soak *self, soak_seat *seat);

// queries.c

void soak_query_everything(soak *self, const soak_seat *seat);

// invariants.c

bool soak_is_in_level(const table *game, const rp_state *state);
void soak_check_world(soak *self);
void soak_check_agreement(const soak *self, const soak_seat *seat);

#endif
