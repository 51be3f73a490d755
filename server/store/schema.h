// The tables, their versions, and the statements that fill them.
#ifndef RP_STORE_SCHEMA_H
#define RP_STORE_SCHEMA_H

#include "sim/result.h"

#include <sqlite3.h>
#include <stddef.h>

// Each returns false on failure, with the cause in `cause` and the database as it was.

// Only reads. Fails unless the database is sound, and either empty or Riposte's in a known version.
bool rp_schema_check(sqlite3 *database, char *cause, size_t cause_size);

bool rp_schema_upgrade(sqlite3 *database, char *cause, size_t cause_size);

// `ended_at` is in seconds since 1970.
bool rp_schema_insert(sqlite3 *database, const rp_match_result *result, int64_t ended_at,
                      char *cause, size_t cause_size);

#endif
