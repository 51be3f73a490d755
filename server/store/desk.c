// The connection on which callers wait for their own answers.
#include "store/parts.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Twice as long as the writer lets it grow.
enum { MOST_LOG_PAGES = 2000 };

// Before SQLite 3.51.3, a checkpoint can lose what another connection writes as it begins, if an
// earlier one had copied the whole log (sqlite.org/wal.html, "The WAL-Reset Bug"). The writer's own
// checkpoints follow its own commits, so they are safe while no other connection makes one of that
// kind. The kind that is made here keeps the writer out.
static int bound_log(void *context, sqlite3 *database, const char *name, int pages) {
    (void)context;
    if (pages >= MOST_LOG_PAGES) {
        sqlite3_wal_checkpoint_v2(database, name, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    }
    return SQLITE_OK;
}

void rp_desk_connect(rp_store *store) {
    store->desk = rp_database_connect(store->path, true);
    if (rp_sql_is_well(&store->desk)) {
        sqlite3_wal_hook(store->desk.database, bound_log, NULL);
    }
}

rp_store_answer rp_store_refusal(rp_store_outcome outcome, const char *format, ...) {
    rp_store_answer answer = {.outcome = outcome};
    va_list values;
    va_start(values, format);
    vsnprintf(answer.error, sizeof answer.error, format, values);
    va_end(values);
    return answer;
}

rp_sql *rp_desk_open(rp_store *store) {
    uv_mutex_lock(&store->desk_lock);
    store->desk.cause[0] = '\0';
    rp_store_ensure_soundness(store, &store->desk);
    return &store->desk;
}

rp_sql *rp_desk_read(rp_store *store) {
    rp_writer_settle(store);
    rp_sql *sql = rp_desk_open(store);
    rp_sql_script(sql, "BEGIN");
    return sql;
}

rp_sql *rp_desk_write(rp_store *store) {
    rp_settling settling = rp_writer_settle(store);
    rp_sql *sql = rp_desk_open(store);
    if (!settling.is_done) {
        rp_sql_fail(sql, "earlier writes are still waiting for the disk: %s", settling.cause);
    }
    rp_sql_script(sql, "BEGIN IMMEDIATE");
    return sql;
}

rp_store_answer rp_desk_close(rp_store *store, cJSON *json, const char *noun) {
    rp_store_answer answer = {.json = json};
    if (!rp_sql_end(&store->desk)) {
        cJSON_Delete(json);
        answer = rp_store_refusal(RP_STORE_UNAVAILABLE, "the store failed: %s", store->desk.cause);
    } else if (json == NULL) {
        answer = rp_store_refusal(RP_STORE_NOT_FOUND, "there is no such %s", noun);
    }
    uv_mutex_unlock(&store->desk_lock);
    return answer;
}

bool rp_is_account(const char *account) {
    return account[0] != '\0' && strlen(account) <= RP_MAX_ACCOUNT_BYTES;
}

rp_store_answer rp_refuse_account(void) {
    return rp_store_refusal(RP_STORE_BAD_REQUEST, "an account has 1 to %d bytes",
                            RP_MAX_ACCOUNT_BYTES);
}

int64_t rp_page_start(rp_page page) {
    return page.before > 0 ? page.before : INT64_MAX;
}

int64_t rp_page_rows(rp_page page) {
    if (page.limit == 0) {
        return RP_USUAL_PAGE_ROWS;
    }
    return page.limit < RP_MAX_PAGE_ROWS ? page.limit : RP_MAX_PAGE_ROWS;
}
