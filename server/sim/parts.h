// What the files of a session share. A connection, a player and a body are three things: a player
// exists from the moment that its connection has the game, may outlast that connection, and has one
// body after another. A spectator is a player who never has one, and the others are contenders.
#ifndef RP_SIM_PARTS_H
#define RP_SIM_PARTS_H

#include "net/letters.h"
#include "pilots/baggage.h"
#include "sim/cutscenes/show.h"
#include "sim/feed.h"
#include "sim/inbox.h"
#include "sim/mailbag.h"
#include "sim/modes/referee.h"
#include "sim/reload/reload.h"
#include "sim/summary.h"

typedef struct {
    rp_steering steering; // of the last input
    uint32_t stirs;       // in this second
    uint32_t seconds;     // for which it has been idle
} rp_idleness;

// The loadout is kept by name, which outlasts a reload.
typedef struct {
    uint32_t points;
    uint32_t last_earned;
    char loadout[RP_MAX_LOADOUT_NAME_BYTES + 1];
    bool is_loaded;  // its profile has come
    bool has_chosen; // a loadout, in this session
} rp_career;

typedef struct rp_player {
    rp_roster_entry entry;
    uint32_t connection;   // RP_NO_SEAT while it is away
    rp_actor_id body;      // the one that it controls, or 0
    rp_actor_id own_body;  // the one that it was spawned in
    uint32_t respawn_tick; // RP_NEVER while it lives

    uint16_t chosen_pawn;
    uint32_t chosen_team;
    uint32_t joined_tick;
    uint32_t choices_made;    // a bit for each rp_message_action
    uint32_t messages_tick;   // when the messages that it sent will have been paid for
    uint32_t chat_tick;       // likewise
    uint32_t grace_ends_tick; // while it is away
    rp_idleness idleness;
    rp_fluency fluency;
    rp_vote vote;

    rp_inbox inbox;
    rp_feed feed;
    rp_baggage baggage; // while it has no body
    rp_view view;       // of a spectator
    rp_credentials credentials;
    rp_career career;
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
    uint32_t opened_tick;
    uint32_t sent_bytes; // of the game's files
    uint32_t wanted_bytes;
    rp_fetch fetch;
    rp_player *player;
    rp_roster_entry entry; // these three until there is a player
    rp_credentials credentials;
    rp_career career;
} rp_seat;

// Why a visit ended, for a client that missed the word and tries to resume.
typedef struct {
    uint64_t visit;
    rp_close_reason reason;
} rp_farewell;

enum { RP_FAREWELLS = 32 };

typedef struct {
    rp_match_state state;
    uint32_t team_scores[RP_MAX_TEAMS + 1];
    RP_LIST(rp_standing) standings; // of those who left, and at the end of everyone
} rp_match;

typedef struct {
    uint32_t id;
    rp_player *player;
} rp_listing;

struct rp_session {
    rp_session_options options;
    bool is_scripted;
    bool plays_cutscenes;
    uint16_t level;
    uint16_t pawn; // of a player who has chosen none
    rp_wire wire;
    rp_world *world;
    rp_press press;
    rp_match match;
    rp_referee referee;
    rp_stagehand show;

    rp_seat *seats;
    uint32_t last_player_id;
    RP_LIST(rp_player *) players;  // in the order of their joining
    RP_LIST(rp_listing) directory; // the same, in the order of their ids
    rp_mailbag *mailbag;
    uint32_t away_count;
    rp_farewell farewells[RP_FAREWELLS];
    uint32_t farewell_count;
    rp_player **owners; // by slot
    uint32_t next_fault_tick;
    rp_succession editions;
};

static inline uint32_t rp_session_now(const rp_session *session) {
    return session->world->stage.tick;
}

static inline const rp_match_rules *rp_session_match(const rp_session *session) {
    return rp_mode_match(session->wire.game, session->referee.mode, session->level);
}

static inline uint32_t rp_session_ticks(const rp_session *session, float seconds) {
    return rp_ticks_of(seconds, session->wire.tick_rate);
}

// Whether it has that RP_ROSTER_ flag.
static inline bool rp_player_is(const rp_player *player, uint32_t flag) {
    return (player->entry.flags & flag) != 0;
}

// The first contender from that place in the list on, or NULL. The place moves past it.
static inline rp_player *rp_next_contender(const rp_session *session, uint32_t *place) {
    while (*place < session->players.count) {
        rp_player *player = session->players.items[(*place)++];
        if (!rp_player_is(player, RP_ROSTER_SPECTATOR)) {
            return player;
        }
    }
    return NULL;
}

// Nobody may join or leave meanwhile.
#define RP_EACH_CONTENDER(player, session)                 \
    for (uint32_t place_ = 0, once_ = 1; once_; once_ = 0) \
        for (rp_player * (player); ((player) = rp_next_contender(session, &place_)) != NULL;)

static inline void rp_session_tap_news(const rp_session *session, const rp_news *news) {
    if (session->options.tap.news != NULL) {
        session->options.tap.news(session->options.tap.context, news);
    }
}

static inline void rp_session_tap_letter(const rp_session *session, const rp_letter *letter) {
    if (session->options.tap.letter != NULL) {
        session->options.tap.letter(session->options.tap.context, letter);
    }
}

// session.c

// Gives the session an empty world of that edition, with a press, free seats and no owners.
void rp_session_stage(rp_session *session, const rp_staging *staging);
void rp_session_log(const rp_session *session, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// seats.c: a letter to RP_NO_SEAT is dropped.
void rp_seat_send(const rp_session *session, uint32_t connection, const rp_letter *letter);
void rp_seat_close(rp_session *session, uint32_t connection, rp_close_reason reason);

// These two are for whoever else has clients.
void rp_outlet_send_letter(const rp_outlet *outlet, uint32_t connection, const rp_letter *letter);
void rp_seat_send_files(rp_seat *seat, const rp_outlet *outlet, uint32_t connection,
                        const rp_bundle *bundle);

// Sends files, and closes connections that have fallen silent or take too long to join.
void rp_seats_tick(rp_session *session);

// players.c
void rp_player_join(rp_session *session, uint32_t connection);

// Gives a player without a connection the seat's connection, whose client has nothing but the game.
void rp_player_take_over(rp_session *session, rp_player *player, uint32_t connection);

// For one without a connection.
void rp_player_leave(rp_session *session, rp_player *player, rp_close_reason reason);

// Closes its connection, if it has one, and does not wait for it.
void rp_player_expel(rp_session *session, rp_player *player, rp_close_reason reason);
rp_player *rp_player_find(const rp_session *session, uint32_t id);

// For a player whose memory has moved.
void rp_player_relist(rp_session *session, rp_player *player);

// NULL if nobody plays that body.
rp_player *rp_player_of(const rp_session *session, rp_actor_id body);

// The observer's pilot_moved. `context` is the session.
void rp_players_hear_handover(void *context, const struct rp_handover *handover);

// Neither is a handover: the first brings nothing along, and the second packs the player's baggage.
void rp_player_possess(rp_session *session, rp_player *player, rp_actor_id body);
void rp_player_quit(rp_session *session, rp_player *player);

// To everyone, or to one team if that is not 0. In a large session, some go by the mailbag.
void rp_players_tell(const rp_session *session, uint32_t team, const rp_letter *letter);

// Sends what waits for it in the mailbag. Accepts NULL.
void rp_player_catch_up(const rp_session *session, const rp_player *player);

void rp_spectators_tell(const rp_session *session, const rp_letter *letter);

// Tells those who know of it that its entry has changed.
void rp_player_publish(const rp_session *session, const rp_player *player);

// Tells it of the match and of everyone.
void rp_player_brief(const rp_session *session, const rp_player *player);

// admission.c
void rp_admission_answer(rp_session *session, uint32_t connection, const rp_hello *hello);

// Once the seat's client has the game.
void rp_admission_complete(rp_session *session, uint32_t connection);

// absence.c: after its connection has ended, a player leaves or is waited for.
void rp_absence_begin(rp_session *session, rp_player *player, rp_close_reason reason);

// For a seat that has just opened with the credentials of an earlier visit.
void rp_absence_resume(rp_session *session, uint32_t connection);

// Closes its connection, if it has one, and tells nobody else.
void rp_player_unseat(rp_session *session, rp_player *player, rp_close_reason reason);

// Gives a player without a connection that of the seat, and tells everyone.
void rp_player_seat(rp_session *session, rp_player *player, uint32_t connection);
void rp_absences_tick(rp_session *session);
void rp_farewell_note(rp_session *session, uint64_t visit, rp_close_reason reason);
bool rp_absence_knows(const rp_session *session, uint64_t visit);

// idleness.c
void rp_idleness_note(rp_idleness *idleness, const rp_turn *turn);

// For a sign of life other than input.
void rp_idleness_end(rp_idleness *idleness);
void rp_idleness_tick(rp_session *session);

// spectators.c: false if the view makes no sense.
bool rp_spectator_choose_view(rp_player *spectator, const rp_view *view);

rp_vec3 rp_view_place(const rp_view *view);

// Before its snapshot.
void rp_spectator_follow(const rp_session *session, rp_player *spectator);

// teams.c
uint32_t rp_team_for_newcomer(const rp_session *session, const rp_credentials *credentials);

// Why the player may not choose that team, or NULL.
const char *rp_team_obstacle(const rp_session *session, const rp_player *player, uint32_t team);

// Changes choices, which take effect at the next spawn.
void rp_teams_balance(rp_session *session);

// match.c
void rp_match_admit(rp_session *session, rp_player *player);
void rp_match_dismiss(rp_session *session, rp_player *player);
void rp_match_tick(rp_session *session);
void rp_match_set_ready(rp_session *session, rp_player *player, bool is_ready);

// Each is false if it has no place now.
bool rp_match_start(rp_session *session);
bool rp_match_end(rp_session *session);

// Moves the end of the phase, the next wave and every respawn later.
void rp_match_put_off(rp_session *session, uint32_t ticks);

bool rp_match_has_reached_limit(const rp_session *session);

// Whether contenders have bodies.
bool rp_match_has_bodies(const rp_session *session);

// lives.c: gives players their bodies, and takes them away.
void rp_life_begin(rp_session *session, rp_player *player);
void rp_life_end(rp_session *session, rp_player *player);

// Gives a new body to each player whose last has been dead or gone for long enough.
void rp_lives_tick(rp_session *session);

// claims.c: corrects what a turn says of what its player saw.
void rp_claims_check(const rp_session *session, rp_player *player, rp_turn *turn);

// scores.c: the observer's died. `context` is the session.
void rp_match_hear_death(void *context, const struct rp_demise *demise);

// To the player and its team. Neither falls below 0. It tells nobody.
void rp_match_add_score(rp_session *session, rp_player *player, int32_t points);

// Reports the match that is being played, and sets its winner.
void rp_match_conclude(rp_session *session, bool is_finished);
void rp_match_keep_leaver(rp_session *session, rp_player *player);

// careers.c
void rp_career_ask(const rp_session *session, const rp_credentials *credentials);
void rp_career_tell(const rp_session *session, const rp_player *player);
void rp_career_equip(rp_session *session, const rp_player *player, rp_actor *body);
bool rp_careers_obey(rp_session *session, const rp_order *order);

// Returns the reason for a refusal, or NULL.
const char *rp_career_choose(rp_session *session, rp_player *player,
                             const rp_game_message *message);

// Gives the player, and its standing, the points that the standing has earned.
void rp_career_reward(const rp_session *session, rp_player *player, rp_standing *standing,
                      bool has_finished);

// spawning.c
rp_arrangement rp_spawn_place(rp_world *world, uint16_t pawn);

// game_messages.c: false if the player has sent too many of late.
bool rp_message_pay(const rp_session *session, rp_player *player);

// Whether it has only just joined, and loses nothing if it gets a new body now.
bool rp_player_may_start_over(const rp_session *session, const rp_player *player);
void rp_game_message_receive(rp_session *session, rp_player *player, rp_letter *letter);

// reporting.c: turns what happens in the world into news.
rp_observer rp_session_observer(rp_session *session);

#endif
