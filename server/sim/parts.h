// What the files of a session share. A connection, a player and a body are three things: a player
// exists from the moment that its connection has the game, and has one body after another.
#ifndef RP_SIM_PARTS_H
#define RP_SIM_PARTS_H

#include "net/letters.h"
#include "pilots/baggage.h"
#include "sim/feed.h"
#include "sim/inbox.h"
#include "sim/session.h"

typedef struct {
    rp_roster_entry entry;
    uint32_t connection;
    rp_actor_id body;      // the one that it controls, or 0
    rp_actor_id own_body;  // the one that it was spawned in
    rp_baggage baggage;    // while it has no body
    uint32_t respawn_tick; // RP_NEVER while it lives

    uint16_t chosen_pawn;
    uint32_t chosen_team;
    uint32_t joined_tick;
    uint32_t choices_made;  // a bit for each rp_message_action
    uint32_t messages_tick; // when the messages that it sent will have been paid for

    rp_inbox inbox;
    rp_feed feed;
} rp_player;

typedef enum {
    RP_SEAT_FREE,
    RP_SEAT_OPEN,     // it has not said hello
    RP_SEAT_WELCOMED, // it has a place in the session, and is getting the game
    RP_SEAT_PLAYING
} rp_seat_phase;

// A connection.
typedef struct {
    rp_seat_phase phase;
    uint32_t heard_tick;
    uint32_t sent_bytes; // of the game's files
    uint32_t wanted_bytes;
    rp_player *player;
    rp_roster_entry entry; // until there is a player
} rp_seat;

typedef struct {
    rp_match_state state;
    uint32_t started_tick;
    uint32_t team_scores[RP_MAX_TEAMS + 1];
    RP_LIST(rp_standing) standings; // of those who left, and at the end of everyone
} rp_match;

struct rp_session {
    rp_session_options options;
    bool is_scripted;
    uint16_t level;
    uint16_t pawn; // of a player who has chosen none
    rp_wire wire;
    rp_world *world;
    rp_press press;
    rp_match match;

    rp_seat *seats;
    uint32_t welcomed_count; // with those who play
    uint32_t last_player_id;
    RP_LIST(rp_player *) players;
    rp_player **owners; // by slot
    uint32_t next_fault_tick;
};

static inline uint32_t rp_session_now(const rp_session *session) {
    return session->world->stage.tick;
}

static inline const rp_match_rules *rp_session_match(const rp_session *session) {
    return rp_game_match(session->wire.game, session->level);
}

static inline uint32_t rp_session_ticks(const rp_session *session, float seconds) {
    return rp_ticks_of(seconds, session->wire.tick_rate);
}

// session.c
void rp_session_log(const rp_session *session, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// seats.c
void rp_seat_send(const rp_session *session, uint32_t connection, const rp_letter *letter);
void rp_seat_close(rp_session *session, uint32_t connection, rp_close_reason reason);

// Sends files, and closes connections that have fallen silent.
void rp_seats_tick(rp_session *session);

// players.c
rp_player *rp_player_join(rp_session *session, uint32_t connection, const rp_roster_entry *entry);
void rp_player_leave(rp_session *session, rp_player *player, rp_close_reason reason);
rp_player *rp_player_find(const rp_session *session, uint32_t id);

// NULL if nobody plays that body.
rp_player *rp_player_of(const rp_session *session, rp_actor_id body);

// The observer's pilot_moved. `context` is the session.
void rp_players_hear_handover(void *context, const struct rp_handover *handover);

// Neither is a handover: the first brings nothing along, and the second packs the player's baggage.
void rp_player_possess(rp_session *session, rp_player *player, rp_actor_id body);
void rp_player_quit(rp_session *session, rp_player *player);

// To everyone, or to one team if that is not 0.
void rp_players_tell(const rp_session *session, uint32_t team, const rp_letter *letter);

// match.c
void rp_match_admit(rp_session *session, rp_player *player);
void rp_match_dismiss(rp_session *session, rp_player *player);
void rp_match_tick(rp_session *session);

// The observer's died. `context` is the session.
void rp_match_hear_death(void *context, const struct rp_demise *demise);

// lives.c: gives players their bodies, and takes them away.
void rp_life_begin(rp_session *session, rp_player *player);
void rp_life_end(rp_session *session, rp_player *player);

// Gives a new body to each player whose last has been dead or gone for long enough.
void rp_lives_tick(rp_session *session);

// claims.c: corrects what a turn says of what its player saw.
void rp_claims_check(const rp_session *session, rp_player *player, rp_turn *turn);

// scores.c: reports the match that is being played, and sets its winner.
void rp_match_conclude(rp_session *session, bool is_finished);
void rp_match_keep_standing(rp_session *session, const rp_player *player, bool has_left);

// spawning.c
rp_arrangement rp_spawn_place(rp_world *world, uint16_t pawn);

// game_messages.c
void rp_game_message_receive(rp_session *session, rp_player *player, rp_letter *letter);

// reporting.c: turns what happens in the world into news.
rp_observer rp_session_observer(rp_session *session);

#endif
