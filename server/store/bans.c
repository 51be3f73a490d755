#include "store/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SELECT_BANS "SELECT id, account, address, reason, created_at, expires_at FROM bans "
#define IS_IN_FORCE "(expires_at IS NULL OR expires_at > " RP_SQL_DATE("?1") ")"

enum { RANGE_TEXT_BYTES = sizeof "255.255.255.255/32" };

bool rp_store_bans_account(rp_store *store, const char *account, int64_t now, rp_ban *ban) {
    return rp_ban_shelf_find_account(&store->bans, account, now, ban);
}

bool rp_store_bans_address(rp_store *store, uint32_t address, int64_t now, rp_ban *ban) {
    return rp_ban_shelf_find_address(&store->bans, address, now, ban);
}

static void take_ban(void *context, sqlite3_stmt *row) {
    rp_ban_table *table = context;
    rp_ban_entry entry = {
        .ban = {.id = sqlite3_column_int64(row, 0), .expires_at = sqlite3_column_int64(row, 4)}};
    snprintf(entry.account, sizeof entry.account, "%s", rp_sql_text_of(row, 1));
    snprintf(entry.ban.reason, sizeof entry.ban.reason, "%s", rp_sql_text_of(row, 3));
    if (entry.account[0] != '\0' || rp_address_range_parse(rp_sql_text_of(row, 2), &entry.range)) {
        *RP_LIST_PUSH(table->entries) = entry;
    }
}

void rp_bans_load(rp_store *store) {
    rp_ban_table table = {0};
    rp_sql_each(&store->desk,
                "SELECT id, account, address, reason, strftime('%s', expires_at) FROM bans "
                "WHERE " IS_IN_FORCE,
                RP_SQL_VALUES(RP_SQL_WHOLE(time(NULL))), take_ban, &table);
    if (rp_sql_is_well(&store->desk)) {
        rp_ban_shelf_replace(&store->bans, table);
    } else {
        free(table.entries.items);
    }
}

// Each range has one spelling, by which a ban replaces another.
static bool spell_range(const char *given, char text[RANGE_TEXT_BYTES]) {
    rp_address_range range;
    if (!rp_address_range_parse(given, &range)) {
        return false;
    }
    int length = snprintf(text, RANGE_TEXT_BYTES, "%u.%u.%u.%u", range.first >> 24,
                          range.first >> 16 & 255, range.first >> 8 & 255, range.first & 255);
    if (range.prefix_bits < 32) {
        snprintf(text + length, sizeof "/32", "/%u", range.prefix_bits);
    }
    return true;
}

static rp_store_answer check_terms(const rp_ban_terms *terms, char range[RANGE_TEXT_BYTES]) {
    if ((terms->account == NULL) == (terms->address == NULL)) {
        return rp_store_refusal(RP_STORE_BAD_REQUEST,
                                "a ban is of either an account or an address");
    }
    if (terms->account != NULL && !rp_is_account(terms->account)) {
        return rp_refuse_account();
    }
    if (terms->address != NULL && !spell_range(terms->address, range)) {
        return rp_store_refusal(RP_STORE_BAD_REQUEST,
                                "an address is like 203.0.113.7, or like 203.0.113.0/24");
    }
    if (terms->reason != NULL && strlen(terms->reason) > RP_MAX_BAN_REASON_BYTES) {
        return rp_store_refusal(RP_STORE_BAD_REQUEST, "a reason has at most %d bytes",
                                RP_MAX_BAN_REASON_BYTES);
    }
    return (rp_store_answer){0};
}

static cJSON *ban_json(rp_sql *sql, int64_t id) {
    return rp_sql_row(sql, SELECT_BANS "WHERE id = ?", RP_SQL_VALUES(RP_SQL_WHOLE(id)));
}

static const char *text_in(const cJSON *ban, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(ban, key));
}

// Audits the change, commits it and puts it in force.
static rp_store_answer conclude(rp_store *store, const char *actor, const char *action,
                                cJSON *ban) {
    if (ban != NULL) {
        const char *account = text_in(ban, "account");
        rp_deed_record deed = {actor, action, account != NULL ? account : text_in(ban, "address"),
                               text_in(ban, "reason")};
        rp_deed_write(&store->desk, time(NULL), &deed);
    }
    rp_sql_end(&store->desk);
    rp_bans_load(store);
    return rp_desk_close(store, ban, "ban");
}

rp_store_answer rp_store_add_ban(rp_store *store, const char *actor, const rp_ban_terms *terms) {
    char range[RANGE_TEXT_BYTES] = "";
    rp_store_answer objection = check_terms(terms, range);
    if (objection.outcome != RP_STORE_DONE) {
        return objection;
    }
    rp_sql *sql = rp_desk_write(store);
    const rp_sql_value *values =
        RP_SQL_VALUES(RP_SQL_WHOLE(time(NULL)), RP_SQL_TEXT(terms->account), RP_SQL_TEXT(range),
                      RP_SQL_TEXT(terms->reason), RP_SQL_WHOLE(terms->seconds));
    rp_sql_change(sql, "DELETE FROM bans WHERE account = ?2 OR address = ?3 OR NOT " IS_IN_FORCE,
                  values);
    if (rp_sql_whole(sql, "SELECT count(*) FROM bans", NULL) >= RP_MAX_BANS) {
        rp_desk_close(store, NULL, "ban");
        return rp_store_refusal(RP_STORE_BAD_REQUEST, "there are %d bans already", RP_MAX_BANS);
    }
    rp_sql_change(sql,
                  "INSERT INTO bans (account, address, reason, created_at, expires_at) "
                  "VALUES (?2, nullif(?3, ''), coalesce(?4, ''), " RP_SQL_DATE(
                      "?1") ", " RP_SQL_DATE("?1 + nullif(?5, 0)") ")",
                  values);
    return conclude(store, actor, "ban", ban_json(sql, sqlite3_last_insert_rowid(sql->database)));
}

rp_store_answer rp_store_lift_ban(rp_store *store, const char *actor, int64_t id) {
    rp_sql *sql = rp_desk_write(store);
    cJSON *ban = ban_json(sql, id);
    rp_sql_change(sql, "DELETE FROM bans WHERE id = ?", RP_SQL_VALUES(RP_SQL_WHOLE(id)));
    return conclude(store, actor, "lift_ban", ban);
}

rp_store_answer rp_store_list_bans(rp_store *store, rp_page page) {
    cJSON *rows =
        rp_sql_rows(rp_desk_read(store),
                    SELECT_BANS "WHERE " IS_IN_FORCE " AND id < ?2 ORDER BY id DESC LIMIT ?3",
                    RP_SQL_VALUES(RP_SQL_WHOLE(time(NULL)), RP_SQL_WHOLE(rp_page_start(page)),
                                  RP_SQL_WHOLE(rp_page_rows(page))));
    return rp_desk_close(store, rows, "ban");
}
