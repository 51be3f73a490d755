#include "store/upkeep.h"

#include "store/database.h"
#include "store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SUMMARY_BYTES = 160 };

// Leaves a transaction open, so that all that follows sees the same moment.
static rp_sql open_sound(const char *path, char summary[SUMMARY_BYTES]) {
    rp_sql sql = rp_database_connect_anywhere(path);
    rp_sql_script(&sql, "BEGIN");
    int version = rp_schema_check(&sql, RP_CHECK_ALL);
    if (version == 0) {
        rp_sql_fail(&sql, "it is empty");
    }
    long long matches = rp_sql_whole(&sql, "SELECT count(*) FROM matches", NULL);
    long long players = version > 1 ? rp_sql_whole(&sql, "SELECT count(*) FROM players", NULL) : 0;
    snprintf(summary, SUMMARY_BYTES, "schema version %d; matches: %lld; players: %lld", version,
             matches, players);
    return sql;
}

static rp_sql open_folder(const char *folder, char path[PATH_MAX], char summary[SUMMARY_BYTES]) {
    return rp_database_name(folder, path) ? open_sound(path, summary)
                                          : (rp_sql){.cause = "its name is too long"};
}

rp_upkeep_report rp_upkeep_check(const char *folder) {
    char path[PATH_MAX];
    char summary[SUMMARY_BYTES];
    rp_sql sql = open_folder(folder, path, summary);
    sqlite3_close(sql.database);
    rp_upkeep_report report = {.is_done = rp_sql_is_well(&sql)};
    if (report.is_done) {
        snprintf(report.text, sizeof report.text, "%s is sound (%s)", path, summary);
    } else {
        snprintf(report.text, sizeof report.text, "%s fails the check: %s", path, sql.cause);
    }
    return report;
}

static void fail_unless(rp_sql *sql, bool has_worked) {
    if (!has_worked) {
        rp_sql_fail(sql, "%s", strerror(errno));
    }
}

// The copy is one file, without a log.
static void copy_pages(rp_sql *source, const char *path) {
    rp_sql copy = rp_database_connect(path, true);
    if (rp_sql_is_well(&copy)) {
        sqlite3_backup *backup =
            sqlite3_backup_init(copy.database, "main", source->database, "main");
        int code = backup != NULL ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
        sqlite3_backup_finish(backup);
        if (code != SQLITE_DONE) {
            rp_sql_fail(&copy, "%s", sqlite3_errstr(code));
        }
    }
    rp_sql_script(&copy, "PRAGMA journal_mode = DELETE");
    rp_schema_check(&copy, RP_CHECK_PAGES);
    sqlite3_close(copy.database);
    if (!rp_sql_is_well(&copy)) {
        rp_sql_fail(source, "%s", copy.cause);
    }
}

// Not every file system can.
static void try_to_sync_folder(char *path) {
    int descriptor = open(dirname(path), O_RDONLY | O_DIRECTORY);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static void write_copy(rp_sql *source, const char *destination) {
    char draft[PATH_MAX];
    int length = snprintf(draft, sizeof draft, "%s%s.XXXXXX", destination[0] == '/' ? "" : "./",
                          destination);
    errno = ENAMETOOLONG;
    int descriptor = length < PATH_MAX ? mkstemp(draft) : -1;
    fail_unless(source, descriptor >= 0);
    if (descriptor < 0) {
        return;
    }
    close(descriptor);
    copy_pages(source, draft);
    fail_unless(source, rp_sql_is_well(source) && rename(draft, destination) == 0);
    unlink(draft);
    try_to_sync_folder(draft);
}

rp_upkeep_report rp_upkeep_back_up(const char *folder, const char *destination) {
    char path[PATH_MAX];
    char summary[SUMMARY_BYTES];
    rp_sql sql = open_folder(folder, path, summary);
    if (access(destination, F_OK) == 0) {
        rp_sql_fail(&sql, "that file is there already");
    }
    if (rp_sql_is_well(&sql)) {
        write_copy(&sql, destination);
    }
    sqlite3_close(sql.database);
    rp_upkeep_report report = {.is_done = rp_sql_is_well(&sql)};
    snprintf(report.text, sizeof report.text,
             report.is_done ? "copied %s to %s (%s)" : "cannot copy %s to %s: %s", path,
             destination, report.is_done ? summary : sql.cause);
    return report;
}
