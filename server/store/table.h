// A match's result as text for people.
#ifndef RP_STORE_TABLE_H
#define RP_STORE_TABLE_H

#include "sim/result.h"

// Returns a headline and a table, for free(), without a final line break. Control characters in
// names are replaced, so that a player cannot forge a line or command a terminal.
char *rp_result_table(const rp_match_result *result);

#endif
