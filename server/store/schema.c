#include "store/schema.h"

#include "base/memory.h"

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
    ("ALTER TABLE matches ADD COLUMN uuid TEXT;\n"
     "ALTER TABLE matches ADD COLUMN session TEXT;\n"
     "ALTER TABLE matches ADD COLUMN level TEXT;\n"
     "UPDATE matches SET uuid = lower(printf('%s-%s-4%.3s-%x%.3s-%s',\n"
     "    hex(randomblob(4)), hex(randomblob(2)), hex(randomblob(2)),\n"
     "    8 + (random() & 3), hex(randomblob(2)), hex(randomblob(6))));\n"
     "CREATE UNIQUE INDEX matches_by_uuid ON matches (uuid);\n"
     "CREATE INDEX matches_by_session ON matches (session);\n"
     "ALTER TABLE standings ADD COLUMN account TEXT;\n"
     "ALTER TABLE standings ADD COLUMN points INTEGER NOT NULL DEFAULT 0;\n"
     "ALTER TABLE standings ADD COLUMN has_won INTEGER;\n"
     "CREATE INDEX standings_by_account ON standings (account) WHERE account IS NOT NULL;\n"
     "CREATE TABLE players (\n"
     "    account       TEXT PRIMARY KEY,\n"
     "    name          TEXT,\n"
     "    points        INTEGER NOT NULL DEFAULT 0,\n"
     "    loadout       TEXT,\n"
     "    matches       INTEGER NOT NULL DEFAULT 0,\n"
     "    wins          INTEGER NOT NULL DEFAULT 0,\n"
     "    score         INTEGER NOT NULL DEFAULT 0,\n"
     "    deaths        INTEGER NOT NULL DEFAULT 0,\n"
     "    first_seen_at TEXT,\n"
     "    last_seen_at  TEXT\n"
     ") WITHOUT ROWID;\n"
     "CREATE TABLE bans (\n"
     "    id         INTEGER PRIMARY KEY AUTOINCREMENT,\n"
     "    account    TEXT UNIQUE,\n"
     "    address    TEXT UNIQUE,\n"
     "    reason     TEXT NOT NULL,\n"
     "    created_at TEXT NOT NULL,\n"
     "    expires_at TEXT\n"
     ");\n"
     "CREATE TABLE audit (\n"
     "    id      INTEGER PRIMARY KEY AUTOINCREMENT,\n"
     "    at      TEXT NOT NULL,\n"
     "    actor   TEXT NOT NULL,\n"
     "    action  TEXT NOT NULL,\n"
     "    subject TEXT,\n"
     "    detail  TEXT\n"
     ");\n"
     "CREATE TABLE outbox (\n"
     "    match_id  INTEGER PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,\n"
     "    attempts  INTEGER NOT NULL DEFAULT 0,\n"
     "    due_at_ms INTEGER NOT NULL DEFAULT 0\n"
     ");\n"),
    ("ALTER TABLE matches ADD COLUMN mode TEXT;\n"
     "ALTER TABLE matches ADD COLUMN difficulty TEXT;\n"),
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

static void take_identity(void *context, sqlite3_stmt *row) {
    *(identity *)context = (identity){.application_id = sqlite3_column_int(row, 0),
                                      .version = sqlite3_column_int(row, 1),
                                      .object_count = sqlite3_column_int(row, 2)};
}

static int check_version(rp_sql *sql) {
    identity found = {0};
    rp_sql_each(sql,
                "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                "FROM pragma_application_id, pragma_user_version",
                NULL, take_identity, &found);
    bool is_empty = found.application_id == 0 && found.version == 0 && found.object_count == 0;
    if (!is_empty && (found.application_id != APPLICATION_ID || found.version < 1)) {
        rp_sql_fail(sql, "it is another program's database");
    } else if (found.version > VERSION) {
        rp_sql_fail(sql, "a newer Riposte wrote it (schema version %d; this one knows up to %d)",
                    found.version, VERSION);
    }
    return found.version;
}

// A complaint may begin with a line that only names the database.
static void take_verdict(void *sql, sqlite3_stmt *row) {
    const char *verdict = rp_sql_text_of(row, 0);
    const char *line_break = strrchr(verdict, '\n');
    if (strcmp(verdict, "ok") != 0) {
        rp_sql_fail(sql, "it is damaged: %s", line_break != NULL ? line_break + 1 : verdict);
    }
}

static void take_orphan(void *sql, sqlite3_stmt *row) {
    rp_sql_fail(sql, "it is damaged: a row of %s names a match that is not there",
                rp_sql_text_of(row, 0));
}

bool rp_schema_is_current(rp_sql *sql) {
    return check_version(sql) == VERSION &&
           rp_sql_whole(sql, "SELECT journal_mode = 'wal' FROM pragma_journal_mode", NULL) != 0;
}

int rp_schema_check(rp_sql *sql, rp_check_depth depth) {
    bool is_thorough = depth == RP_CHECK_ALL;
    int version = check_version(sql);
    rp_sql_each(sql, is_thorough ? "PRAGMA integrity_check(1)" : "PRAGMA quick_check(1)", NULL,
                take_verdict, sql);
    if (is_thorough) {
        rp_sql_each(sql, "PRAGMA foreign_key_check", NULL, take_orphan, sql);
    }
    return version;
}

void rp_schema_upgrade(rp_sql *sql) {
    rp_sql_script(sql, "PRAGMA journal_mode = WAL");
    // No lock is taken then, so that a server can start while someone else is writing.
    if (check_version(sql) == VERSION) {
        return;
    }
    // Another server may have got there first.
    rp_sql_script(sql, "BEGIN IMMEDIATE");
    for (int version = check_version(sql); version < VERSION && rp_sql_is_well(sql); version++) {
        rp_sql_script(sql, migrations[version]);
    }
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, VERSION);
    rp_sql_script(sql, stamp);
    rp_sql_end(sql);
}
