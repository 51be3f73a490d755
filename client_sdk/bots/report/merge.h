// Joins the records of several shards of one plan.
#ifndef RP_BOTS_REPORT_MERGE_H
#define RP_BOTS_REPORT_MERGE_H

#include "report/record.h"

// Why they cannot be joined, in a text that the arena owns; or NULL.
const char *rp_load_record_mismatch(rp_arena *arena, const rp_load_record *first,
                                    const rp_load_record *second);

// They must have no mismatch. The order and grouping of merges make no difference to the result.
void rp_load_record_merge(rp_load_record *record, const rp_load_record *other);

#endif
