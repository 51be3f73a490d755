// Counts a game's abilities by family. An ability's first label names its family.
#ifndef RP_REVIEW_FAMILIES_H
#define RP_REVIEW_FAMILIES_H

#include "ability/rules.h"

typedef struct {
    const char *name; // "" for the abilities without a label
    uint32_t depth;   // how many families it lies within
    uint32_t count;   // with those of the families within it
} rp_family;

typedef struct {
    rp_family *items;
    uint32_t count;
} rp_families;

// In order of name, so each is followed by those within it. None is empty.
rp_families rp_count_families(const rp_rules *rules, rp_arena *arena);

#endif
