// What the files of a ruin share.
#ifndef RP_DESTRUCTION_RUIN_PARTS_H
#define RP_DESTRUCTION_RUIN_PARTS_H

#include "destruction/ruin.h"

// Returns the block, moved if need be, with room for `size` bytes. It may be NULL.
void *rp_ruin_grow(rp_ruin *ruin, void *block, size_t size);

void rp_pointers_insert(rp_ruin *ruin, rp_pointers *list, uint32_t place, void *item);

// Gives it a structure, with nothing broken, in place of any that it has.
void rp_wreck_begin(rp_ruin *ruin, rp_wreck *wreck, const rp_structure *structure);

void rp_ruin_tell_of_ground(const rp_ruin *ruin, rp_box box);

// Has the wreck's rubble box, and the tree of those, hold a box.
void rp_rubble_tree_widen(rp_ruin *ruin, rp_wreck *wreck, rp_box box);
void rp_rubble_tree_clear(rp_ruin *ruin);

// Of these solid parts, in rising order. `parent` may be NULL.
void rp_piece_form(rp_ruin *ruin, rp_wreck *wreck, const uint32_t *parts, uint32_t count,
                   const rp_piece *parent);

// Takes it out of the wreck's list. It must then be ended.
void rp_piece_unlist(rp_wreck *wreck, const rp_piece *piece);
void rp_piece_end(rp_ruin *ruin, rp_piece *piece);

extern const rp_obstacle_queries rp_ruin_queries;

#endif
