// A match in a flat level with structures, and comparisons of its clients' ruins with the server's.
#ifndef RP_TESTS_RUIN_LINK_YARD_H
#define RP_TESTS_RUIN_LINK_YARD_H

#include "destruction/ruin.h"
#include "link/table.h"

// JSON, with ' for ". Nothing but a test breaks `steel`; `stone` breaks when it falls; `fuel`
// explodes.
typedef struct {
    const char *structures; // members of an object
    const char *sites;      // items of a list
    const char *match;      // further members of game.json's `match`, each after a comma; or NULL
    uint32_t seed;
    uint32_t grace_seconds;
} yard_plan;

// Players start at the origin and face +z. The first guest is playing, over this link.
table *yard_open(const yard_plan *plan, rp_impairment link);

// From then on it is shown the ruin.
rp_ruin_info yard_watch(const guest *player);

// Waits until it is playing and has caught up.
guest *yard_join_late(table *self, rp_impairment link);

void yard_break(table *self, rp_break_kind kind, uint32_t site, uint32_t subject);
void yard_cut_anchors(table *self, uint32_t site);

// Until nothing is left to break or to fall on the server.
void yard_wait_for_rest(table *self);

// Bit for bit: the ruin that the client predicts against, and the one that it shows.
void assert_has_servers_ruin(const table *self, const guest *player);

uint32_t count_ruin_events(const guest *player, rp_ruin_event_kind kind);

#endif
