// The database's file and its folder.
#ifndef RP_STORE_DATABASE_H
#define RP_STORE_DATABASE_H

#include "store/sql.h"

#include <limits.h>
#include <stddef.h>

// Checking takes about 4 ms for each MiB.
enum { RP_MAX_PROMPTLY_CHECKED_BYTES = 4 << 20 };

// Creates the folder and the database if need be, and brings the schema up to date. `path` gets the
// file's path. Returns NULL, leaving an existing file as it was, if results cannot be kept there.
// The pages of a larger file than the above, if it needs no upgrade, are left for the caller to
// check.
sqlite3 *rp_database_open(const char *folder, char path[PATH_MAX], bool *is_unchecked, char *error,
                          size_t error_size);

// Closing would otherwise fold a log that someone left behind into a file that is refused.
void rp_database_close(sqlite3 *database, bool keeps_log);

// False, with the cause in errno, if the path would be too long.
bool rp_database_name(const char *folder, char path[PATH_MAX]);

// A connection that waits two seconds for a lock. It is for sqlite3_close even if it has failed.
rp_sql rp_database_connect(const char *path, bool is_for_writing);

// For reading. Even that makes files beside the database, which a full or read-only folder refuses.
// If no log holds a part of it, it is then read as a file that does not change.
rp_sql rp_database_connect_anywhere(const char *path);

#endif
