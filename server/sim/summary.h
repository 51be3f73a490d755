// What can be seen of a session from outside, between ticks. Asking changes nothing.
#ifndef RP_SIM_SUMMARY_H
#define RP_SIM_SUMMARY_H

#include "net/letters.h"
#include "sim/session.h"

typedef struct {
    rp_phase phase;
    uint32_t match_number; // of the one being played, prepared for or just ended; 0 before any
    float seconds_left;    // of the phase; 0 if it has no end
    const char *level;     // the game's text; "" without one
    const char *mode;      // likewise
    const char *difficulty;
    uint32_t tick;
    uint32_t player_count; // with those who are away
    uint32_t away_count;   // players
    uint32_t spectator_count;
    uint32_t joining_count; // connections that are still greeting, or getting the game
} rp_session_summary;

#define RP_NO_SEAT UINT32_MAX

// A player or a spectator. Its texts last until the session next changes.
typedef struct {
    uint32_t id;
    const char *account; // "" without a token
    const char *name;
    rp_visitor_role role;
    uint32_t team;         // from 1; or 0
    const char *team_name; // or ""
    uint32_t score;
    uint32_t deaths;
    rp_actor_id body; // or 0
    uint32_t seat;    // the number of its connection; RP_NO_SEAT while it is away
    bool is_ready;
    bool is_away; // its connection has dropped, and it may still resume
    float seconds_present;

    // From acknowledgements, over about the last second and the last three.
    float round_trip_seconds; // includes the client's wait for its next input, of up to a tick
    float loss;               // the fraction of snapshots that the client did not get in time
} rp_player_summary;

rp_session_summary rp_session_summarize(const rp_session *session);

// Players and spectators together, in the order of joining. False past the last.
bool rp_session_player(const rp_session *session, uint32_t index, rp_player_summary *summary);

// "empty", "lobby", "countdown", "warm_up", "playing" or "result".
const char *rp_phase_name(rp_phase phase);

// Whether somebody with that visit or account is in it, or with that visit lately was.
bool rp_session_knows(const rp_session *session, const rp_credentials *credentials);

// How many more of that role would be let in, once all who are joining have.
uint32_t rp_session_free_places(const rp_session *session, rp_visitor_role role);

#endif
