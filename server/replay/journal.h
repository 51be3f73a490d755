// The *journal* has all that changed a session, in its order, and hashes of what came of it.
#ifndef RP_REPLAY_JOURNAL_H
#define RP_REPLAY_JOURNAL_H

#include "replay/record.h"
#include "sim/session.h"

// These numbers are in files.
typedef enum {
    RP_JOURNAL_OPTIONS = 1,
    RP_JOURNAL_OPENED = 2,
    RP_JOURNAL_PACKET = 3,
    RP_JOURNAL_CLOSED = 4,
    RP_JOURNAL_ORDER = 5,
    RP_JOURNAL_GAME_ORDER = 6, // with a game, whose files have a chunk of their own
    RP_JOURNAL_TICK = 7,       // with the digest after it
    RP_JOURNAL_HASH = 8,       // rp_world_hash after that tick
} rp_journal_kind;

// Of the generator and of every body's state, bit for bit. It is cheap enough for every tick.
uint32_t rp_world_digest(const rp_world *world);

void rp_journal_write_options(rp_tape *tape, const rp_session_options *options);
void rp_journal_write_arrival(rp_tape *tape, const rp_arrival *arrival);
void rp_journal_write_order(rp_tape *tape, const rp_order *order);

enum { RP_JOURNAL_NAME_BYTES = 256 };

typedef struct {
    rp_session_options options; // without its game and its functions
    char level[RP_JOURNAL_NAME_BYTES];
    char pawn[RP_JOURNAL_NAME_BYTES];
    char mode[RP_JOURNAL_NAME_BYTES];
    char difficulty[RP_JOURNAL_NAME_BYTES];
} rp_journal_options;

// Each reader takes a record of its kinds, and gives false if that is malformed.
bool rp_journal_read_options(const rp_record *record, rp_journal_options *read);

typedef struct {
    rp_arrival arrival;
    bool has_credentials;
    rp_credentials credentials;
} rp_journal_arrival;

bool rp_journal_read_arrival(const rp_record *record, rp_journal_arrival *read);

// For RP_JOURNAL_GAME_ORDER, the caller finds the game by its hash.
rp_order rp_journal_read_order(const rp_record *record, uint64_t *game_hash);

#endif
