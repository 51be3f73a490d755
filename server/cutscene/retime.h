// Moves what people have placed in master frames when cuts grow, shrink, come, go or move.
#ifndef RP_CUTSCENE_RETIME_H
#define RP_CUTSCENE_RETIME_H

#include "cutscene/transaction.h"

typedef struct {
    uint32_t end_frame;      // where the cut ended, or where a new one goes: all from here on moves
    int32_t change;          // by this many frames
    bool pulls_in;           // what stands in lost frames goes to the cut's last, and is no error
    bool is_new_cut;         // so what ends at `end_frame` does not stretch over it
    bool has_tail;           // `end_frame` is some way before the cut's end
    const char *removed_cut; // the name of the one whose frames are all lost, or NULL
} rp_retiming;

// The frames from `middle` up to `end` come to stand before those from `first` up to `middle`.
typedef struct {
    uint32_t first;
    uint32_t middle;
    uint32_t end;
} rp_reordering;

// Changes the master's own tracks, and the designer's events in the rules.
void rp_cutscene_retime(rp_transaction *transaction, const rp_retiming *retiming);
void rp_cutscene_reorder(rp_transaction *transaction, const rp_reordering *reordering);

// For one of the files of a cut that has become shorter; `end_frame` is its old length. Keys stay,
// with a warning, so that they play again if it grows. Events are treated as the master's are.
void rp_cut_file_shorten(rp_transaction *transaction, const char *path,
                         const rp_retiming *retiming);

#endif
