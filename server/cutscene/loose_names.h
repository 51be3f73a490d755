// What names are compared by: without letter case or leading zeros, which spreadsheets drop, and
// with underscores for spaces and hyphens.
#ifndef RP_CUTSCENE_LOOSE_NAMES_H
#define RP_CUTSCENE_LOOSE_NAMES_H

#include "base/arena.h"

#include <stdbool.h>

const char *rp_loose_name(rp_arena *arena, const char *name);
bool rp_agree_loosely(const char *first, const char *second);

#endif
