// What the files of the store share.
#ifndef RP_STORE_PARTS_H
#define RP_STORE_PARTS_H

#include "base/memory.h"
#include "store/ban_table.h"
#include "store/database.h"
#include "store/jobs.h"

#include <stdatomic.h>
#include <uv.h>

enum { RP_NANOSECONDS_IN_MS = 1000000 };

// In place of what is known no more.
#define RP_ERASED "(erased)"

typedef struct {
    char account[RP_MAX_ACCOUNT_BYTES + 1];
    uint64_t at; // on the clock of uv_hrtime
} rp_erasure;

struct rp_store {
    rp_store_options options;
    char path[PATH_MAX];
    struct rp_writer_thread *writer;
    struct rp_webhook *webhook; // or NULL
    rp_ban_shelf bans;

    uv_mutex_t check_lock; // held while the pages are checked
    bool is_unchecked;
    char damage[RP_CAUSE_BYTES]; // that the check found; or ""

    // The connection for everything but the writer.
    uv_mutex_t desk_lock;
    rp_sql desk;

    uv_mutex_t erasure_lock;
    RP_LIST(rp_erasure) erasures; // of the last two days, since no match lasts longer than one

    _Atomic uint64_t queued_writes;
    _Atomic uint64_t waiting_webhooks;
    _Atomic uint64_t saved_results;
    _Atomic uint64_t failed_writes;
    _Atomic uint64_t lost_writes;
    _Atomic uint64_t sent_webhooks;
    _Atomic uint64_t failed_webhooks;
    atomic_bool is_failing;
};

// store.c
void rp_store_report(const rp_store *store, rp_store_report_kind kind, const char *session,
                     const char *format, ...) __attribute__((format(printf, 4, 5)));

// soundness.c: comes before any write. Fails `sql` if the database is damaged.
void rp_store_ensure_soundness(rp_store *store, rp_sql *sql);

// writer.c: it takes the connection over, even if it cannot start.
bool rp_writer_start(rp_store *store, sqlite3 *database);
void rp_writer_post(rp_store *store, rp_job *job);

typedef struct {
    bool is_done;
    char cause[RP_CAUSE_BYTES]; // unless it is
} rp_settling;

// Waits for a while until all that has been posted is written.
rp_settling rp_writer_settle(rp_store *store);
void rp_writer_finish(rp_store *store);
void rp_writer_destroy(rp_store *store);

// desk.c: one thread at a time has the desk, from opening it to closing it.
void rp_desk_connect(rp_store *store);
rp_sql *rp_desk_open(rp_store *store);

// Ends any transaction. Takes `json` over; if it is NULL, there is no such `noun`.
rp_store_answer rp_desk_close(rp_store *store, cJSON *json, const char *noun);

// These begin a transaction that sees all that has been posted, which the first only tries to.
rp_sql *rp_desk_read(rp_store *store);
rp_sql *rp_desk_write(rp_store *store);

bool rp_is_account(const char *account);
rp_store_answer rp_refuse_account(void);
int64_t rp_page_start(rp_page page);
int64_t rp_page_rows(rp_page page);

// records.c: with its standings, or NULL.
cJSON *rp_match_json(rp_sql *sql, int64_t id);

// bans.c: with the desk open, and outside a transaction.
void rp_bans_load(rp_store *store);

// erasure.c: whether the account has been erased at or after that time.
bool rp_store_has_erased(rp_store *store, const char *account, uint64_t since);

// webhook.c: all but the first accept NULL. It sends nothing until it is started.
struct rp_webhook *rp_webhook_create(rp_store *store, char *error, size_t error_size);
bool rp_webhook_start(struct rp_webhook *webhook);
void rp_webhook_wake(struct rp_webhook *webhook);
void rp_webhook_finish(struct rp_webhook *webhook);
void rp_webhook_destroy(struct rp_webhook *webhook);

#endif
