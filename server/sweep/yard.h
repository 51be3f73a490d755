// Where abilities are tried. Spot 0 is on an endless floor. The others are in a level that the
// sweep adds to the game, and each faces a block.
#ifndef RP_SWEEP_YARD_H
#define RP_SWEEP_YARD_H

#include "character/game.h"

enum { RP_WALL_SPOT = 5, RP_YARD_SPOTS = 7 };

void rp_yard_add_file(rp_files *files);

// RP_NONE for spot 0.
uint16_t rp_yard_level(const rp_game *game, uint32_t spot);

// Of the feet of a body that faces +z.
rp_vec3 rp_yard_place(uint32_t spot, float radius);

// "", or " before a block 1 m high".
const char *rp_yard_describe(uint32_t spot, rp_arena *arena);

#endif
