// Forgets a player.
#include "store/parts.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static const uint64_t memory_nanoseconds = 2ULL * 86400 * 1000 * RP_NANOSECONDS_IN_MS;

static void remember(rp_store *store, const char *account) {
    uint64_t now = uv_hrtime();
    uv_mutex_lock(&store->erasure_lock);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < store->erasures.count; index++) {
        if (now - store->erasures.items[index].at < memory_nanoseconds) {
            store->erasures.items[kept++] = store->erasures.items[index];
        }
    }
    store->erasures.count = kept;
    rp_erasure *erasure = RP_LIST_PUSH(store->erasures);
    snprintf(erasure->account, sizeof erasure->account, "%s", account);
    erasure->at = now;
    uv_mutex_unlock(&store->erasure_lock);
}

bool rp_store_has_erased(rp_store *store, const char *account, uint64_t since) {
    bool is_found = false;
    uv_mutex_lock(&store->erasure_lock);
    for (uint32_t index = store->erasures.count;
         index > 0 && store->erasures.items[index - 1].at >= since; index--) {
        is_found |= strcmp(store->erasures.items[index - 1].account, account) == 0;
    }
    uv_mutex_unlock(&store->erasure_lock);
    return is_found;
}

// So that "ana" is not found in "banana".
static bool is_boundary(const char *text, const char *place) {
    return place == text || !isalnum((unsigned char)place[-1]) || !isalnum((unsigned char)*place);
}

// unsaid(TEXT, WORD) in SQL.
static void unsaid(sqlite3_context *call, int count, sqlite3_value **arguments) {
    (void)count;
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    const char *word = (const char *)sqlite3_value_text(arguments[1]);
    if (text == NULL || word == NULL || word[0] == '\0' || strstr(text, word) == NULL) {
        sqlite3_result_value(call, arguments[0]);
        return;
    }
    size_t length = strlen(word);
    sqlite3_str *rest = sqlite3_str_new(NULL);
    for (const char *place = text; *place != '\0';) {
        if (strncmp(place, word, length) == 0 && is_boundary(text, place) &&
            is_boundary(text, place + length)) {
            sqlite3_str_appendall(rest, RP_ERASED);
            place += length;
        } else {
            sqlite3_str_appendchar(rest, 1, *place++);
        }
    }
    sqlite3_result_text(call, sqlite3_str_finish(rest), -1, sqlite3_free);
}

// Returns in how many entries of the audit log it stood.
static int64_t erase_word(rp_sql *sql, const char *word) {
    const rp_sql_value *values = RP_SQL_VALUES(RP_SQL_TEXT(word));
    rp_sql_change(sql, "UPDATE bans SET reason = unsaid(reason, ?1) WHERE instr(reason, ?1)",
                  values);
    return rp_sql_change(
        sql, "UPDATE audit SET detail = unsaid(detail, ?1) WHERE detail != unsaid(detail, ?1)",
        values);
}

static int64_t erase_mentions(rp_sql *sql, const char *account) {
    const rp_sql_value *values = RP_SQL_VALUES(RP_SQL_TEXT(account));
    int64_t count = rp_sql_change(
        sql, "UPDATE audit SET subject = '" RP_ERASED "', detail = NULL WHERE subject = ?", values);
    cJSON *words = rp_sql_rows(
        sql,
        "SELECT word FROM (SELECT ?1 AS word UNION SELECT name FROM standings WHERE account = ?1 "
        "UNION SELECT name FROM players WHERE account = ?1) ORDER BY length(word) DESC",
        values);
    for (const cJSON *word = words->child; word != NULL; word = word->next) {
        count += erase_word(sql, cJSON_GetStringValue(word->child));
    }
    cJSON_Delete(words);
    return count;
}

// A standing stays without its name, so that the others keep their places. The webhook's messages
// are made of these rows as they are sent. A ban stays without its reason, or asking to be
// forgotten would be a way around it.
static cJSON *erase_rows(rp_sql *sql, const char *account) {
    static const struct {
        const char *table;
        const char *statement;
    } removals[] = {
        {"standings",
         "UPDATE standings SET account = NULL, name = '" RP_ERASED "' WHERE account = ?"},
        {"players", "DELETE FROM players WHERE account = ?"},
        {"bans", "UPDATE bans SET reason = '" RP_ERASED "' WHERE account = ?"},
    };
    const rp_sql_value *values = RP_SQL_VALUES(RP_SQL_TEXT(account));
    cJSON *counts = cJSON_CreateObject();
    cJSON_AddNumberToObject(counts, "audit", (double)erase_mentions(sql, account));
    rp_sql_change(sql, "DELETE FROM bans WHERE account = ? AND expires_at <= " RP_SQL_DATE("?"),
                  RP_SQL_VALUES(RP_SQL_TEXT(account), RP_SQL_WHOLE(time(NULL))));
    rp_sql_change(sql,
                  "UPDATE matches SET winner = '" RP_ERASED "' WHERE id IN (SELECT match_id "
                  "FROM standings WHERE account = ? AND has_won AND team IS NULL)",
                  values);
    for (size_t index = 0; index < RP_COUNT_OF(removals); index++) {
        int64_t count = rp_sql_change(sql, removals[index].statement, values);
        cJSON_AddNumberToObject(counts, removals[index].table, (double)count);
    }
    return counts;
}

// Even with secure_delete, SQLite can leave copies in a page whose rows have moved to another.
static void wipe_file(rp_sql *sql) {
    rp_sql_script(sql, "VACUUM");
    if (rp_sql_whole(sql, "PRAGMA wal_checkpoint(TRUNCATE)", NULL) != 0) {
        rp_sql_fail(sql, "another program is reading the database");
    }
    if (!rp_sql_is_well(sql)) {
        rp_sql failed = *sql;
        sql->cause[0] = '\0';
        rp_sql_fail(sql, "the rows are gone, but not yet their bytes, so erase again: %s",
                    failed.cause);
    }
}

rp_store_answer rp_store_erase_player(rp_store *store, const char *actor, const char *account) {
    if (!rp_is_account(account)) {
        return rp_refuse_account();
    }
    rp_sql *sql = rp_desk_write(store);
    sqlite3_create_function(sql->database, "unsaid", 2, SQLITE_UTF8, NULL, unsaid, NULL, NULL);
    cJSON *counts = erase_rows(sql, account);
    rp_deed_write(sql, time(NULL), &(rp_deed_record){.actor = actor, .action = "erase_player"});
    // Before the commit, since the writer is kept out until then.
    if (rp_sql_is_well(sql)) {
        remember(store, account);
    }
    if (rp_sql_end(sql)) {
        rp_bans_load(store);
        wipe_file(sql);
    }
    return rp_desk_close(store, counts, "player");
}
