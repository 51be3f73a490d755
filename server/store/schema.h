// The tables, and their versions.
#ifndef RP_STORE_SCHEMA_H
#define RP_STORE_SCHEMA_H

#include "store/sql.h"

typedef enum { RP_CHECK_PAGES, RP_CHECK_ALL } rp_check_depth; // all: indexes and references too

// Only reads, and returns the version. Fails unless the database is sound, and either empty or
// Riposte's in a known version.
int rp_schema_check(rp_sql *sql, rp_check_depth depth);

// Whether an upgrade would write nothing. Fails as a check does, but reads no table.
bool rp_schema_is_current(rp_sql *sql);

// After a failure the database is as it was.
void rp_schema_upgrade(rp_sql *sql);

#endif
