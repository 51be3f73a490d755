// From a folder's lists and motions to its master and its cuts. See docs/cutscenes.md.
#ifndef RP_CUTSCENE_BUILD_H
#define RP_CUTSCENE_BUILD_H

#include "cutscene/cutscene.h"
#include "cutscene/transaction.h"

#define RP_MASTER_FILE "master.json"

enum { RP_LEAST_FRAME_RATE = 1, RP_MOST_FRAME_RATE = 240 };

// Zero is the default for each.
typedef struct {
    double rate;              // frames a second
    const char *scene;        // as it stands in the motions' names
    bool accepts_lengths;     // of cameras that were delivered again with another
    bool leaves_no_trace;     // not even in the cache
    const char *cache_folder; // in the place of the user's
    const char *reimported;   // a delivered FBX file that is converted even if it has not changed

    // Gives this cut a length of its own, which later builds keep until its camera's changes. The
    // cut list must agree.
    const char *resized_cut;
    uint32_t resized_frames;
} rp_build_options;

// Works on the folder as the transaction has it, and adds its changes, the rules included. False
// after reporting every mistake.
bool rp_cutscene_build(rp_transaction *transaction, const rp_build_options *options);

// Checks the built files, and writes the rules if the folder is in a game. False after mistakes.
bool rp_cutscene_write_rules(rp_transaction *transaction);

// The built files as the transaction has them. NULL after mistakes.
const rp_screenplay *rp_cutscene_screenplay(rp_transaction *transaction);

// The folder's own name, however it was given.
const char *rp_cutscene_name(rp_transaction *transaction);

// The absolute paths of the game in whose art the folder is, and of its rules there; or NULL.
const char *rp_cutscene_game(rp_transaction *transaction);
const char *rp_cutscene_rules_path(rp_transaction *transaction);

// Such as "art/cutscenes/opening"; "" if it is in no game.
const char *rp_cutscene_path_in_game(rp_transaction *transaction);

#endif
