// What an operator reads and changes in the store. These functions wait for the disk, so they are
// for any thread but a worker's. A change is on the disk, and in the audit log under the name of
// its `actor`, when its function returns. Times are UTC, as "2026-01-31T18:04:05Z".
#ifndef RP_STORE_RECORDS_H
#define RP_STORE_RECORDS_H

#include "store/answer.h"
#include "store/store.h"

enum { RP_USUAL_PAGE_ROWS = 50, RP_MAX_PAGE_ROWS = 500 };

// A list is an array, with the newest first.
typedef struct {
    int64_t before; // only those whose `id` is lower; 0: from the newest
    uint32_t limit; // 0: the usual
} rp_page;

// A player is {account, name, points, loadout, matches, wins, score, deaths, first_seen_at,
// last_seen_at}. host/profiles.h adds what needs the game or its sessions.
rp_store_answer rp_store_read_player(rp_store *store, const char *account);

typedef struct {
    const char *loadout; // "": none; NULL: as it is
    bool sets_points;
    uint32_t points;
} rp_amendment;

// Makes the player if need be, and answers with it.
rp_store_answer rp_store_amend_player(rp_store *store, const char *actor, const char *account,
                                      const rp_amendment *amendment);

// Removes the account and its names from every table and from the file's bytes, and keeps them out
// of the results of matches that have begun. Answers {players, standings, bans, audit}: the rows.
rp_store_answer rp_store_erase_player(rp_store *store, const char *actor, const char *account);

// A match is {id, uuid, session, game, level, mode, difficulty, ended_at, seconds, is_finished,
// winner}. Either filter may be NULL.
rp_store_answer rp_store_list_matches(rp_store *store, const char *session, const char *account,
                                      rp_page page);

// By its id or uuid, with `standings`: [{place, account, name, team, score, deaths, points,
// has_won, has_left}].
rp_store_answer rp_store_read_match(rp_store *store, const char *id);

// An entry is {id, at, actor, action, subject, detail}.
rp_store_answer rp_store_list_audit(rp_store *store, rp_page page);

// For any other deed, from any thread: it never waits. `subject` is the account that it concerns,
// or else the session. That and `detail` may be NULL.
void rp_store_audit(rp_store *store, const char *actor, const char *action, const char *subject,
                    const char *detail);

// For any thread: it never waits.
typedef struct {
    uint64_t queued_writes;
    uint64_t waiting_webhooks;
    bool is_failing; // the latest write failed

    // Since the start.
    uint64_t saved_results;
    uint64_t failed_writes; // attempts
    uint64_t lost_writes;   // given up, and printed instead
    uint64_t sent_webhooks;
    uint64_t failed_webhooks; // attempts
} rp_store_figures;

rp_store_figures rp_store_measure(rp_store *store);

#endif
