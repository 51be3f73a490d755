// The database's file and its folder.
#ifndef RP_STORE_DATABASE_H
#define RP_STORE_DATABASE_H

#include <limits.h>
#include <sqlite3.h>
#include <stddef.h>

// Creates the folder and the database if need be, and brings the schema up to date. `path` gets the
// file's path. Returns NULL, leaving an existing file as it was, if results cannot be kept there.
sqlite3 *rp_database_open(const char *folder, char path[PATH_MAX], char *error, size_t error_size);

#endif
