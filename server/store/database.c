#include "store/database.h"

#include "store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPEN_WAIT_MS = 2000, WRITE_WAIT_MS = 100, HEADER_BYTES = 100, CAUSE_BYTES = 256 };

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

static bool name_file(const char *folder, char path[PATH_MAX]) {
    size_t size = strlen(folder);
    const char *separator = size > 0 && folder[size - 1] == '/' ? "" : "/";
    // SQLite may be built to read a name that starts like this as a URI.
    const char *prefix = strncmp(folder, "file:", strlen("file:")) == 0 ? "./" : "";
    int written = snprintf(path, PATH_MAX, "%s%s%sriposte.db", prefix, folder, separator);
    errno = ENAMETOOLONG;
    return written < PATH_MAX;
}

// SQLite would open an unwritable file for reading, and overwrite a very short one.
static bool check_file(const char *path, char *cause, size_t cause_size) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return true;
    }
    if (!S_ISREG(status.st_mode)) {
        snprintf(cause, cause_size, "it is not a file");
        return false;
    }
    if (faccessat(AT_FDCWD, path, R_OK | W_OK, AT_EACCESS) != 0) {
        snprintf(cause, cause_size, "it is not writable: %s", strerror(errno));
        return false;
    }
    if (status.st_size > 0 && status.st_size < HEADER_BYTES) {
        snprintf(cause, cause_size, "it is damaged: too short for a database");
        return false;
    }
    return true;
}

static bool has_log(const char *path) {
    char log[PATH_MAX + sizeof "-wal"];
    snprintf(log, sizeof log, "%s-wal", path);
    return access(log, F_OK) == 0;
}

static sqlite3 *open_file(const char *path, char *cause, size_t cause_size) {
    int had_log = has_log(path);
    sqlite3 *database = NULL;
    if (sqlite3_open(path, &database) != SQLITE_OK) {
        snprintf(cause, cause_size, "%s", sqlite3_errmsg(database));
        sqlite3_close(database);
        return NULL;
    }
    sqlite3_busy_timeout(database, OPEN_WAIT_MS);
    if (!rp_schema_check(database, cause, cause_size) ||
        !rp_schema_upgrade(database, cause, cause_size)) {
        // Closing would otherwise fold a log that someone left behind into the refused file.
        sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_log, NULL);
        sqlite3_close(database);
        return NULL;
    }
    sqlite3_busy_timeout(database, WRITE_WAIT_MS);
    return database;
}

sqlite3 *rp_database_open(const char *folder, char path[PATH_MAX], char *error, size_t error_size) {
    if (!name_file(folder, path) || !make_writable_folder(folder)) {
        snprintf(error, error_size, "cannot write to the data folder \"%s\": %s", folder,
                 strerror(errno));
        return NULL;
    }
    char cause[CAUSE_BYTES];
    sqlite3 *database =
        check_file(path, cause, sizeof cause) ? open_file(path, cause, sizeof cause) : NULL;
    if (database == NULL) {
        snprintf(error, error_size, "cannot keep results in %s: %s", path, cause);
    }
    return database;
}
