// JSON, with comments and trailing commas. cJSON knows neither places nor the causes of errors, and
// lets much through, so a scanner goes first.
#ifndef RP_CONTENT_JSON_H
#define RP_CONTENT_JSON_H

#include "content/decode.h"

// NULL after a syntax error.
const rp_value *rp_json_read(rp_folder *folder, const rp_file *file);

// Checks the syntax, and overwrites comments and trailing commas with spaces. Returns values that
// have their kinds and places but not yet their keys and contents; or NULL after an error.
rp_value *rp_json_scan(rp_folder *folder, rp_cursor cursor);

#endif
