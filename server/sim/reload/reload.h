// A session's way from one edition of its game to the next: clients fetch the files, are told the
// tick of the switch, and get snapshots of the new game once they have agreed to that.
#ifndef RP_RELOAD_RELOAD_H
#define RP_RELOAD_RELOAD_H

#include "net/inputs.h"
#include "net/letters.h"
#include "sim/session.h"

enum {
    RP_RELOAD_PATIENCE_SECONDS = 5, // for clients to get the files
    RP_RELOAD_NOTICE_MILLISECONDS = 500,
    RP_MAX_RELOAD_STAGGER_TICKS = 1024,
};

// An edition as one session plays it. There is none if the game is NULL.
typedef struct {
    const rp_game *game;
    const rp_bundle *bundle;
    uint32_t number; // 0 for the first, and higher for each that is ordered
    uint16_t level;
    uint32_t slot_count;
    uint32_t stagger_ticks;
    uint32_t switch_tick; // the last of the edition before; 0 until that is fixed
    rp_world *world;      // made beforehand, and owned until the switch; or NULL
} rp_staging;

typedef struct {
    rp_staging former; // for a while, so that input which was on its way can be read
    rp_staging present;
    rp_staging coming;
    rp_staging waiting; // ordered after the coming one had got its tick
    uint32_t last_number;
    uint32_t patience_ends_tick;
} rp_succession;

typedef enum { RP_FETCH_IDLE, RP_FETCH_UNDER_WAY, RP_FETCH_LOADED, RP_FETCH_TOLD } rp_fetch_stage;

// What a connection is getting.
typedef struct {
    rp_fetch_stage stage;
    rp_staging staging;
    uint32_t began_tick;
    uint32_t earlier_bytes; // that its earlier fetches were sent
} rp_fetch;

// The editions whose snapshots a player's client can read.
typedef struct {
    uint32_t present;
    uint32_t coming;
} rp_fluency;

struct rp_player;

// editions.c
bool rp_reload_order(rp_session *session, const rp_order *order);

// Last in a tick.
void rp_reload_tick(rp_session *session);
void rp_succession_release(rp_succession *editions);

// fetching.c

// Notes that the seat's client is about to get this edition, and gives the terms to tell it.
rp_welcome rp_fetch_begin(rp_session *session, uint32_t connection, const rp_staging *staging);

// Just before a player is briefed on a new connection.
void rp_fetch_seat(rp_session *session, struct rp_player *player, uint32_t connection);

// For a seat that plays. False if the letter has no place now.
bool rp_fetch_obey(rp_session *session, uint32_t connection, const rp_letter *letter);

// Takes each seat that plays a step on, and returns whether all have the coming edition's files.
bool rp_fetches_advance(rp_session *session);

// translation.c: these give what a client sent in the present edition's numbers.

typedef enum { RP_SENT_READABLE, RP_SENT_OUTDATED, RP_SENT_MALFORMED } rp_sent_form;

rp_sent_form rp_reload_read_inputs(const rp_session *session, const rp_arrival *packet,
                                   rp_input_packet *inputs);
rp_sent_form rp_reload_read_message(const rp_session *session, rp_game_message *message);

// switching.c: makes the coming edition the present one.
void rp_reload_switch(rp_session *session);

#endif
