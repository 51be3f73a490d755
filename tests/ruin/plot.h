// A level with structures, and its ruin, for one test. A backtick stands for a double quote.
#ifndef RP_RUIN_PLOT_H
#define RP_RUIN_PLOT_H

#include "destruction/solids.h"
#include "support/check.h"

#define STONE_DENSITY 2000.0
#define WOOD_DENSITY 500.0

// The level has one site of this structure, with these keys beside its name. The materials `stone`
// and `wood` are there. The ruin has a game of its own.
rp_ruin *plot_open(const char *structure, const char *site_keys);

// With this text as `models/thing.gltf`.
rp_ruin *plot_open_with_model(const char *structure, const char *site_keys, const char *model);
void plot_close(rp_ruin *ruin);

#endif
