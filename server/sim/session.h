// One running game with its players: bytes and ticks in, bytes out. It knows no socket, clock or
// disk, and belongs to one thread.
#ifndef RP_SIM_SESSION_H
#define RP_SIM_SESSION_H

#include "base/transport.h"
#include "content/files.h"
#include "net/field_kinds.h"
#include "net/letters.h"
#include "sim/order.h"
#include "sim/result.h"
#include "sim/world.h"

typedef struct rp_session rp_session;
struct rp_mode;

// In place of matches, the caller spawns bodies and hands them to players. Nobody respawns, and
// every actor is in view.
typedef struct {
    uint32_t actor_count;
    uint16_t level; // or RP_NONE
    bool plays_cutscenes;
} rp_script;

// Hears all that a spectator of the whole level would be told, and changes nothing. It has both
// functions or neither.
typedef struct {
    void *context;
    void (*news)(void *context, const rp_news *news);
    void (*letter)(void *context, const rp_letter *letter);
} rp_tap;

typedef struct {
    const rp_game *game;     // must outlive the session
    const rp_bundle *bundle; // the game's files, for clients; must outlive the session
    const char *mode;        // NULL, or a name that the game lacks: the game's; with a script, none
    const char *difficulty;  // likewise the mode's
    const char *level;       // NULL, or a name that the game lacks: the game's
    const char *pawn;        // of a player who has chosen none; likewise the level's
    uint32_t tick_rate;      // 0: the game's
    uint32_t max_players;
    uint32_t max_spectators;
    uint32_t max_connections; // connections are numbered below this; more than those two together,
                              // so that one too many can be told that the server is full
    uint32_t idle_seconds;    // 0: nobody is dropped for doing nothing
    uint32_t grace_seconds;   // how long a dropped player is waited for; 0: not at all
    uint32_t seed;
    const rp_script *script; // NULL: matches are played
    rp_outlet outlet;
    rp_tap tap;

    // All are optional, and called with `context`. What they are given is valid during the call.
    void *context;
    void (*log)(void *context, const char *line);
    void (*match_ended)(void *context, const rp_match_result *result);
    void (*profile_wanted)(void *context, const char *account); // to come later, as an order
    void (*loadout_chosen)(void *context, const char *account, const char *loadout);
    void (*snapshots_sent)(void *context,
                           const rp_field_totals *ledger); // what one tick's have held
    void (*notice)(void *context, const rp_notice *notice);
    void (*news)(void *context, const rp_news *news);
} rp_session_options;

// How many bodies a match may have at once. `mode` may be NULL.
uint32_t rp_session_slots(const rp_game *game, const struct rp_mode *mode, uint16_t level,
                          uint32_t max_players);

rp_session *rp_session_create(const rp_session_options *options);
void rp_session_destroy(rp_session *session);

// Takes whatever the transport reports, and trusts none of it.
void rp_session_receive(rp_session *session, const rp_arrival *arrival);

void rp_session_tick(rp_session *session);
uint32_t rp_session_tick_rate(const rp_session *session);

// The world may be changed between ticks. A reload puts another in its place.
rp_world *rp_session_world(const rp_session *session);

// In a scripted session, gives a body to the player with that id. False if there is none.
bool rp_session_possess(rp_session *session, uint32_t player, rp_actor_id body);

// In a scripted session with a mode, plays one match with the bodies that the players have.
void rp_session_play_mode(rp_session *session);

// Between ticks. False if the order names nobody, or has no place now.
bool rp_session_obey(rp_session *session, const rp_order *order);

enum { RP_RELOAD_CAUSE_BYTES = 256 };

// Whether it would obey an order to reload that game. If not, it writes why.
bool rp_session_can_take(const rp_session *session, const rp_game *game, char *cause, size_t size);

// What the world that it would switch to is made from. Making that can take many ticks, so another
// thread may do it and send it with the order. That changes nothing but how long the switch takes.
rp_world_options rp_session_plan_world(const rp_session *session, const rp_game *game);

// Whether it still uses a game that it was created with or ordered to, or that game's bundle.
bool rp_session_needs_game(const rp_session *session, const rp_game *game);

// Whether nobody is in it or waited for, so that nothing is lost with it.
bool rp_session_is_empty(const rp_session *session);

// Whether stopping now would cut a match short.
bool rp_session_is_in_match(const rp_session *session);

#endif
