// A small game for tests of sessions, and shorthands for asking about it.
#ifndef RP_TESTS_SESSIONS_HALL_H
#define RP_TESTS_SESSIONS_HALL_H

#include "link/table.h"
#include "sim/summary.h"

// "slay" kills its target, "tap" adds 1 to Taps, and "hold" gives the tag Holding while it is held.
// Everyone sees Taps, a team sees Plan, and only its owner sees Secret. `match` is what goes within
// game.json's "match". The messages are "say", "whisper" (team chat), "side" and "shout".
table *hall_open(const char *match, table_options options);

// Each has a round trip of 0.1 s, and is given a second to join.
guest *hall_join(table *self, rp_credentials credentials);
guest *hall_join_player(table *self);
guest *hall_join_spectator(table *self);

void slay(table *self, const guest *killer, const guest *victim);
void send_text(const guest *player, const char *message, const char *text);
bool obey(table *self, rp_order_kind kind, uint32_t subject, uint32_t reason);

rp_match_info match_of(const guest *player);
rp_player_info entry_of(const guest *observer, const guest *player);
rp_player_summary summary_of(const table *self, const guest *player);
size_t actor_count(const guest *player);
void assert_closed(const guest *player, rp_disconnect_reason reason);

#endif
