// Finds the solid parts of a ruin, in an order that depends only on its state.
#ifndef RP_DESTRUCTION_SOLIDS_H
#define RP_DESTRUCTION_SOLIDS_H

#include "destruction/ruin.h"

typedef struct {
    uint32_t site;
    uint32_t part;
    const rp_structure *structure;
    const rp_matrix *placement; // from the structure's space to the world
    rp_piece *piece;            // NULL if it stands
} rp_solid_part;

// It may lower the probe's limit, below 0 to end the search, and must not change the ruin. The
// probe is in the structure's space.
typedef void rp_solid_visitor(void *context, const rp_solid_part *solid, rp_probe *probe);

// Visits those whose boxes the probe meets.
void rp_solids_visit(const rp_obstacles *view, rp_probe probe, rp_solid_visitor *visit,
                     void *context);

// Sweeps a sphere as rp_level_trace does. If it meets a part before `hit`, this replaces `hit` and
// `met`, and returns true.
bool rp_solids_trace(const rp_obstacles *view, const rp_pill *sphere, rp_vec3 move, rp_hit *hit,
                     rp_solid_part *met);

// Whether a box meets that of any triangle of the unbreakable level.
bool rp_ruin_has_bedrock_in(const rp_ruin *ruin, rp_box box);

// What of a line is within a part.
typedef struct {
    float entry; // a fraction of the move
    float metres;
} rp_chord;

rp_chord rp_chord_through(const rp_convex *convex, rp_vec3 from, rp_vec3 move);

// The level as strikes meet it: with the pieces that are moving, and with what has broken or
// fallen after that tick still in its place. RP_PRESENT rewinds nothing.
static inline rp_level rp_ruin_level_at(const rp_ruin *ruin, uint32_t tick) {
    rp_level level = ruin->level;
    level.obstacles.tick = tick;
    level.obstacles.has_moving_pieces = true;
    return level;
}

#endif
