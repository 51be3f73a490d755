// A record as JSON, which reads back whole. docs/load-reports.md describes the format.
#ifndef RP_BOTS_REPORT_FILE_H
#define RP_BOTS_REPORT_FILE_H

#include "report/record.h"

#include <stdio.h>

#define RP_LOAD_FORMAT "riposte-load-report"

enum { RP_LOAD_FORMAT_VERSION = 1, RP_LOAD_MAX_FILE_BYTES = 1 << 30 };

extern const char *const rp_mix_keys[RP_MIX_COUNT];

void rp_load_record_write_json(const rp_load_record *record, FILE *file);

// Trusts nothing. Returns NULL, or the place and cause of the first fault in a text that the arena
// owns; `record` is then empty. A NUL must follow the text.
const char *rp_load_record_read_json(rp_load_record *record, rp_arena *arena, const char *file_name,
                                     const char *text, size_t size);

#endif
