// A small game of fighters, with a few players in it. A ' in any text stands for a double quote.
#ifndef RP_TESTS_DAMAGE_RING_H
#define RP_TESTS_DAMAGE_RING_H

#include "link/table.h"

// Each member may be left out.
typedef struct {
    const char *rules;     // the members of game.json's "damage"
    const char *abilities; // further members, each followed by a comma; every fighter has them all
    const char *fighter;   // further members of the pawn, each followed by a comma
    const char *health;    // the visibility of Health; all by default
    bool has_teams;        // players then join red and blue in turn
} ring_options;

table *ring_load(const ring_options *options);

// The first error in loading it, or "".
const char *ring_error(rp_arena *arena, const ring_options *options);

// A match. The players stand 3 m apart along z, and face +z.
table *ring_open(const ring_options *options, uint32_t player_count, double round_trip_seconds);

// A body without a player, of the pawn "minion", which is worth 3.
rp_actor *ring_minion(const table *self, rp_vec3 position);

// On the server. `target` may be NULL.
void ring_act(const table *self, rp_actor *actor, const char *ability, const rp_actor *target);
void ring_add_tag(const table *self, rp_actor *actor, const char *tag);

static inline rp_actor *body_of(const table *self, uint32_t player) {
    return server_body(self, &self->guests[player]);
}

static inline rp_player_id player_of(const table *self, uint32_t player) {
    return rp_client_player(self->guests[player].client);
}

#endif
