// Matches of the game in tests/scenarios/possession. Players spawn at the origin, facing +z.
#ifndef RP_TESTS_POSSESSION_HAUNT_H
#define RP_TESTS_POSSESSION_HAUNT_H

#include "link/table.h"

// JSON with ' for ". Each may be NULL.
typedef struct {
    const char *population; // the entries of the level's list
    const char *shapes;     // likewise, in place of the yard's
    const char *match;      // more keys, each followed by a comma
    const char *possession; // likewise
    const char *define;     // likewise
    const char *pawn;       // the players', in place of the hero
    uint32_t max_players;
} haunt_options;

table *haunt_open(const haunt_options *options);

// Joins, and waits for its body.
guest *haunt_join(table *self, rp_impairment link);

uint32_t count_bodies(const table *self, const char *pawn);

// The first of that pawn.
rp_actor *find_body(const table *self, const char *pawn);
bool is_in(const table *self, const guest *player, const char *pawn);
void request(const guest *player, const char *ability, rp_actor_id target);

// Taps a button, and waits for the server's answer to be shown.
void tap_and_wait(table *self, const guest *player, const char *button);

rp_control_info control_of(const guest *player, rp_actor_id actor);
uint32_t count_control_events(const guest *player, rp_control_event_kind kind);

// Each actor's entries and exits alternate, and those who have entered are just those in view.
void assert_actors_are_paired(const guest *player);

#endif
