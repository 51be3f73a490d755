// Checks the pages of a database that was too large to check before the start.
#include "store/parts.h"
#include "store/schema.h"

#include <string.h>

static void check_pages(rp_store *store) {
    rp_sql sql = rp_database_connect(store->path, false);
    rp_schema_check(&sql, RP_CHECK_PAGES);
    sqlite3_close(sql.database);
    if (!rp_sql_is_well(&sql)) {
        memcpy(store->damage, sql.cause, sizeof store->damage);
        rp_store_report(store, RP_STORE_DAMAGE, NULL, "cannot keep results in %s: %s", store->path,
                        sql.cause);
    }
}

void rp_store_ensure_soundness(rp_store *store, rp_sql *sql) {
    uv_mutex_lock(&store->check_lock);
    if (store->is_unchecked) {
        check_pages(store);
        store->is_unchecked = false;
    }
    uv_mutex_unlock(&store->check_lock);
    if (store->damage[0] != '\0') {
        rp_sql_fail(sql, "%s", store->damage);
    }
}
