// A bound on the memory and the work of reading models. A small file can refer to the same data
// over and over, and a client reads whatever a server sends.
#ifndef RP_ANIM_BUDGET_H
#define RP_ANIM_BUDGET_H

#include "anim/model.h"
#include "base/limits.h"

// For reading one file, or baking one animation.
typedef struct {
    rp_model_shelf *shelf; // or NULL
    uint64_t spent_bytes;
} rp_model_budget;

// Of looking for one file by its path.
enum { RP_MODEL_SEARCH_COST = RP_MAX_PATH_BYTES };

// Gives NULL, or why that is too much.
const char *rp_model_spend(rp_model_budget *budget, rp_arena *arena, uint64_t bytes);

#endif
