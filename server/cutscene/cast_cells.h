// The names in a cell that says who is in a cut.
#ifndef RP_CUTSCENE_CAST_CELLS_H
#define RP_CUTSCENE_CAST_CELLS_H

#include "cutscene/lists.h"

typedef struct {
    const char *start;
    const char *end;
    uint32_t asset; // or RP_NO_NAME
} rp_cast_member;

// Steps to the name after `member->end`. False if there is none.
bool rp_cast_next(const rp_shot_lists *lists, rp_arena *arena, rp_cast_member *member);

// The text without that asset's name, and without the mark that sets it off.
const char *rp_cast_without(const rp_shot_lists *lists, rp_arena *arena, const char *text,
                            uint32_t asset);

// Whether a cell of the cast says that there is none.
bool rp_cast_is_nobody(const rp_shot_lists *lists, const char *text);

#endif
