// The tables, and their versions.
#ifndef RP_STORE_SCHEMA_H
#define RP_STORE_SCHEMA_H

#include "store/sql.h"

// Only reads, and returns the version. Fails unless the database is sound, and either empty or
// Riposte's in a known version. To be thorough is to compare indexes and references too.
int rp_schema_check(rp_sql *sql, bool is_thorough);

// After a failure the database is as it was.
void rp_schema_upgrade(rp_sql *sql);

#endif
