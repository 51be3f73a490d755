// Who may not join. Bans are kept in the database, and looked up in memory.
#ifndef RP_STORE_BANS_H
#define RP_STORE_BANS_H

#include "store/records.h"

enum { RP_MAX_BANS = 65536, RP_MAX_BAN_REASON_BYTES = 200 };

typedef struct {
    int64_t id;
    int64_t expires_at; // in seconds since 1970; 0: never
    char reason[RP_MAX_BAN_REASON_BYTES + 1];
} rp_ban;

// These two are for any thread: they take no lock, and never wait. `now` is in seconds since 1970,
// `address` in the machine's byte order, and `ban` may be NULL.
bool rp_store_bans_account(rp_store *store, const char *account, int64_t now, rp_ban *ban);
bool rp_store_bans_address(rp_store *store, uint32_t address, int64_t now, rp_ban *ban);

typedef struct {
    const char *account; // either this
    const char *address; // or this, as "203.0.113.7" or "203.0.113.0/24"
    const char *reason;  // may be NULL
    uint32_t seconds;    // 0: for ever
} rp_ban_terms;

// The rest are as in store/records.h. A ban is {id, account, address, reason, created_at,
// expires_at}. A new one replaces any on the same account or range, and kicks nobody.
rp_store_answer rp_store_add_ban(rp_store *store, const char *actor, const rp_ban_terms *terms);
rp_store_answer rp_store_lift_ban(rp_store *store, const char *actor, int64_t id);
rp_store_answer rp_store_list_bans(rp_store *store, rp_page page);

#endif
