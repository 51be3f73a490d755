#include "store/database.h"

#include "store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOCK_WAIT_MS = 2000, HEADER_BYTES = 100 };

// These return false with the cause in errno.

static bool make_folder(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT && (mkdir(path, 0777) == 0 || errno == EEXIST);
    }
    errno = ENOTDIR;
    return S_ISDIR(status.st_mode);
}

static bool make_writable_folder(const char *folder) {
    char parent[PATH_MAX];
    for (const char *slash = strchr(folder, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - folder + 1), folder);
        if (!make_folder(parent)) {
            return false;
        }
    }
    return make_folder(folder) && faccessat(AT_FDCWD, folder, W_OK | X_OK, AT_EACCESS) == 0;
}

bool rp_database_name(const char *folder, char path[PATH_MAX]) {
    size_t size = strlen(folder);
    const char *separator = size > 0 && folder[size - 1] == '/' ? "" : "/";
    // SQLite may be built to read a name that starts like this as a URI.
    const char *prefix = strncmp(folder, "file:", strlen("file:")) == 0 ? "./" : "";
    int written = snprintf(path, PATH_MAX, "%s%s%sriposte.db", prefix, folder, separator);
    errno = ENAMETOOLONG;
    return written < PATH_MAX;
}

// SQLite would open an unwritable file for reading, and overwrite a very short one.
static void check_file(rp_sql *sql, const char *path, bool is_for_writing) {
    struct stat status;
    if (stat(path, &status) != 0) {
        if (!is_for_writing) {
            rp_sql_fail(sql, "%s", strerror(errno));
        }
    } else if (!S_ISREG(status.st_mode)) {
        rp_sql_fail(sql, "it is not a file");
    } else if (is_for_writing && faccessat(AT_FDCWD, path, R_OK | W_OK, AT_EACCESS) != 0) {
        rp_sql_fail(sql, "it is not writable: %s", strerror(errno));
    } else if (status.st_size > 0 && status.st_size < HEADER_BYTES) {
        rp_sql_fail(sql, "it is damaged: too short for a database");
    }
}

rp_sql rp_database_connect(const char *path, bool is_for_writing) {
    rp_sql sql = {0};
    check_file(&sql, path, is_for_writing);
    int flags = is_for_writing ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    if (rp_sql_is_well(&sql) && sqlite3_open_v2(path, &sql.database, flags, NULL) != SQLITE_OK) {
        rp_sql_fail(&sql, "%s", sqlite3_errmsg(sql.database));
    }
    if (rp_sql_is_well(&sql)) {
        sqlite3_busy_timeout(sql.database, LOCK_WAIT_MS);
    }
    rp_sql_script(&sql, "PRAGMA synchronous = FULL; PRAGMA cache_size = -512");
    return sql;
}

// -1 if there is none.
static off_t log_bytes(const char *path) {
    char log[PATH_MAX + sizeof "-wal"];
    snprintf(log, sizeof log, "%s-wal", path);
    struct stat status;
    return stat(log, &status) == 0 ? status.st_size : -1;
}

static rp_sql connect_without_log(const char *path) {
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendall(text, "file:");
    for (const char *at = path; *at != '\0'; at++) {
        sqlite3_str_appendf(text, "%%%02x", (unsigned char)*at);
    }
    sqlite3_str_appendall(text, "?immutable=1");
    char *uri = sqlite3_str_finish(text);
    rp_sql sql = {0};
    if (sqlite3_open_v2(uri, &sql.database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL) !=
        SQLITE_OK) {
        rp_sql_fail(&sql, "%s", sqlite3_errmsg(sql.database));
    }
    sqlite3_free(uri);
    return sql;
}

rp_sql rp_database_connect_anywhere(const char *path) {
    rp_sql sql = rp_database_connect(path, false);
    int code = sql.database != NULL ? sqlite3_errcode(sql.database) : SQLITE_OK;
    bool lacks_room = code == SQLITE_READONLY || code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    if (!lacks_room || log_bytes(path) > 0) {
        return sql;
    }
    sqlite3_close(sql.database);
    return connect_without_log(path);
}

static bool is_large(rp_sql *sql) {
    return rp_sql_whole(sql,
                        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
                        NULL) > RP_MAX_PROMPTLY_CHECKED_BYTES;
}

sqlite3 *rp_database_open(const char *folder, char path[PATH_MAX], bool *is_unchecked, char *error,
                          size_t error_size) {
    if (!rp_database_name(folder, path) || !make_writable_folder(folder)) {
        snprintf(error, error_size, "cannot write to the data folder \"%s\": %s", folder,
                 strerror(errno));
        return NULL;
    }
    bool had_log = log_bytes(path) >= 0;
    rp_sql sql = rp_database_connect(path, true);
    *is_unchecked = rp_schema_is_current(&sql) && is_large(&sql);
    if (!*is_unchecked) {
        rp_schema_check(&sql, RP_CHECK_PAGES);
    }
    if (rp_sql_is_well(&sql)) {
        rp_schema_upgrade(&sql);
    }
    if (rp_sql_is_well(&sql)) {
        return sql.database;
    }
    snprintf(error, error_size, "cannot keep results in %s: %s", path, sql.cause);
    rp_database_close(sql.database, had_log);
    return NULL;
}

void rp_database_close(sqlite3 *database, bool keeps_log) {
    if (database != NULL) {
        sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, (int)keeps_log, NULL);
        sqlite3_close(database);
    }
}
