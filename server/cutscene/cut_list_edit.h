// What the editing commands write into the list of cuts, in whichever columns and style it has.
#ifndef RP_CUTSCENE_CUT_LIST_EDIT_H
#define RP_CUTSCENE_CUT_LIST_EDIT_H

#include "cutscene/lists.h"

// Moves the cuts after it too. `built_frames` is its old length, for a row that does not say.
void rp_cut_list_resize(rp_transaction *transaction, const rp_shot_lists *lists, uint32_t cut,
                        uint32_t frames, uint32_t built_frames);

// The new cut gets this index. `frames_before` is the length of the one that it follows.
void rp_cut_list_insert(rp_transaction *transaction, const rp_shot_lists *lists, uint32_t cut,
                        const char *name, uint32_t frames, uint32_t frames_before);

void rp_cut_list_remove(rp_transaction *transaction, const rp_shot_lists *lists, uint32_t cut,
                        uint32_t frames);

typedef struct {
    uint32_t from; // two different indices
    uint32_t to;
    uint32_t frames;
    uint32_t passed_frames; // of the cut that is at `to` now
} rp_cut_move;

void rp_cut_list_move(rp_transaction *transaction, const rp_shot_lists *lists,
                      const rp_cut_move *move);

// Takes the asset out of every cast.
void rp_cut_list_dismiss(rp_transaction *transaction, const rp_shot_lists *lists, uint32_t asset);

// Does nothing if the asset is in that cut already, or if the list names no casts.
void rp_cut_list_cast(rp_transaction *transaction, const rp_shot_lists *lists, uint32_t cut,
                      uint32_t asset);

#endif
