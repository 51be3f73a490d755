#include "store/schema.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Entry n leads from version n to n + 1. One that has been released is never edited.
static const char *const migrations[] = {
    ("CREATE TABLE matches (\n"
     "    id          INTEGER PRIMARY KEY AUTOINCREMENT,\n"
     "    game        TEXT NOT NULL,\n"
     "    ended_at    TEXT NOT NULL,\n"
     "    seconds     REAL NOT NULL,\n"
     "    is_finished INTEGER NOT NULL,\n"
     "    winner      TEXT\n"
     ");\n"
     "CREATE TABLE standings (\n"
     "    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,\n"
     "    place    INTEGER NOT NULL,\n"
     "    name     TEXT NOT NULL,\n"
     "    team     INTEGER,\n"
     "    score    INTEGER NOT NULL,\n"
     "    deaths   INTEGER NOT NULL,\n"
     "    has_left INTEGER NOT NULL,\n"
     "    PRIMARY KEY (match_id, place)\n"
     ") WITHOUT ROWID;\n"
     "CREATE INDEX matches_by_end ON matches (ended_at);\n"
     "CREATE INDEX standings_by_name ON standings (name);"),
};

enum {
    APPLICATION_ID = 0x52495053, // "RIPS"
    VERSION = RP_COUNT_OF(migrations),
};

typedef struct {
    int application_id;
    int version;
    int object_count;
} identity;

static bool run(sqlite3 *database, const char *sql) {
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK;
}

// Always returns false.
static bool abandon(sqlite3 *database, char *cause, size_t cause_size) {
    int code = sqlite3_errcode(database);
    bool is_damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    snprintf(cause, cause_size, "%s%s", is_damaged ? "it is damaged: " : "",
             sqlite3_errmsg(database));
    if (!sqlite3_get_autocommit(database)) {
        run(database, "ROLLBACK");
    }
    return false;
}

// Returns the query at its first row, or NULL.
static sqlite3_stmt *first_row(sqlite3 *database, const char *sql) {
    sqlite3_stmt *query = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &query, NULL) == SQLITE_OK &&
        sqlite3_step(query) == SQLITE_ROW) {
        return query;
    }
    sqlite3_finalize(query);
    return NULL;
}

static bool read_identity(sqlite3 *database, identity *found) {
    sqlite3_stmt *row = first_row(database, "SELECT application_id, user_version, "
                                            "(SELECT count(*) FROM sqlite_master) "
                                            "FROM pragma_application_id, pragma_user_version");
    if (row == NULL) {
        return false;
    }
    *found = (identity){.application_id = sqlite3_column_int(row, 0),
                        .version = sqlite3_column_int(row, 1),
                        .object_count = sqlite3_column_int(row, 2)};
    sqlite3_finalize(row);
    return true;
}

static bool check_identity(identity found, char *cause, size_t cause_size) {
    bool is_empty = found.application_id == 0 && found.version == 0 && found.object_count == 0;
    if (!is_empty && (found.application_id != APPLICATION_ID || found.version < 1)) {
        snprintf(cause, cause_size, "it is another program's database");
        return false;
    }
    if (found.version > VERSION) {
        snprintf(cause, cause_size,
                 "a newer Riposte wrote it (schema version %d; this one knows up to %d)",
                 found.version, VERSION);
        return false;
    }
    return true;
}

static bool check_pages(sqlite3 *database, char *cause, size_t cause_size) {
    sqlite3_stmt *row = first_row(database, "PRAGMA quick_check(1)");
    if (row == NULL) {
        return abandon(database, cause, cause_size);
    }
    const char *verdict = (const char *)sqlite3_column_text(row, 0);
    bool is_sound = verdict != NULL && strcmp(verdict, "ok") == 0;
    sqlite3_finalize(row);
    if (!is_sound) {
        snprintf(cause, cause_size, "it is damaged: SQLite's integrity check fails");
    }
    return is_sound;
}

bool rp_schema_check(sqlite3 *database, char *cause, size_t cause_size) {
    identity found;
    if (!read_identity(database, &found)) {
        return abandon(database, cause, cause_size);
    }
    return check_identity(found, cause, cause_size) && check_pages(database, cause, cause_size);
}

static bool migrate(sqlite3 *database, int from) {
    for (int version = from; version < VERSION; version++) {
        if (!run(database, migrations[version])) {
            return false;
        }
    }
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, VERSION);
    return run(database, stamp);
}

bool rp_schema_upgrade(sqlite3 *database, char *cause, size_t cause_size) {
    identity found;
    if (!run(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL") ||
        !read_identity(database, &found)) {
        return abandon(database, cause, cause_size);
    }
    // No lock is taken then, so that a server can start while someone else is writing.
    if (found.version == VERSION) {
        return true;
    }
    // Another server may have got there first.
    if (!run(database, "BEGIN IMMEDIATE") || !read_identity(database, &found)) {
        return abandon(database, cause, cause_size);
    }
    if (!check_identity(found, cause, cause_size)) {
        run(database, "ROLLBACK");
        return false;
    }
    return (migrate(database, found.version) && run(database, "COMMIT")) ||
           abandon(database, cause, cause_size);
}

static bool insert_match(sqlite3 *database, const rp_match_result *result, int64_t ended_at) {
    const char *sql = "INSERT INTO matches (game, ended_at, seconds, is_finished, winner) VALUES "
                      "(?, strftime('%Y-%m-%dT%H:%M:%SZ', ?, 'unixepoch'), ?, ?, nullif(?, ''))";
    sqlite3_stmt *insert = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &insert, NULL) != SQLITE_OK) {
        return false;
    }
    sqlite3_bind_text(insert, 1, result->game, -1, SQLITE_STATIC);
    sqlite3_bind_int64(insert, 2, ended_at);
    // SQLite reads NaN as NULL, and a row that can never be written would hold up all later ones.
    sqlite3_bind_double(insert, 3, isnan(result->seconds) ? 0 : result->seconds);
    sqlite3_bind_int(insert, 4, result->is_finished);
    sqlite3_bind_text(insert, 5, result->winner, -1, SQLITE_STATIC);
    sqlite3_step(insert);
    return sqlite3_finalize(insert) == SQLITE_OK;
}

static bool insert_standings(sqlite3 *database, const rp_match_result *result, int64_t match_id) {
    const char *sql =
        "INSERT INTO standings (match_id, place, name, team, score, deaths, has_left) "
        "VALUES (?, ?, ?, nullif(?, 0), ?, ?, ?)";
    sqlite3_stmt *insert = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &insert, NULL) != SQLITE_OK) {
        return false;
    }
    for (uint32_t i = 0; i < result->standing_count; i++) {
        const rp_standing *standing = &result->standings[i];
        sqlite3_bind_int64(insert, 1, match_id);
        sqlite3_bind_int64(insert, 2, i + 1);
        sqlite3_bind_text(insert, 3, standing->name, -1, SQLITE_STATIC);
        sqlite3_bind_int64(insert, 4, standing->team);
        sqlite3_bind_int64(insert, 5, standing->score);
        sqlite3_bind_int64(insert, 6, standing->deaths);
        sqlite3_bind_int(insert, 7, standing->has_left);
        if (sqlite3_step(insert) != SQLITE_DONE) {
            break;
        }
        sqlite3_reset(insert);
    }
    return sqlite3_finalize(insert) == SQLITE_OK;
}

bool rp_schema_insert(sqlite3 *database, const rp_match_result *result, int64_t ended_at,
                      char *cause, size_t cause_size) {
    bool is_written = run(database, "BEGIN IMMEDIATE") &&
                      insert_match(database, result, ended_at) &&
                      insert_standings(database, result, sqlite3_last_insert_rowid(database)) &&
                      run(database, "COMMIT");
    return is_written || abandon(database, cause, cause_size);
}
