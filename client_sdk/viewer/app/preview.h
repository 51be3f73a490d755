// What a preview holds, and the files on disk that it is made from.
#ifndef RP_VIEWER_APP_PREVIEW_H
#define RP_VIEWER_APP_PREVIEW_H

#include "cutscene/location.h"
#include "cutscene/problems.h"
#include "cutscene/transport.h"

#include <limits.h>

typedef struct {
    uint64_t art;
    uint64_t level;
} rp_preview_stamps;

// It is empty when zeroed.
typedef struct {
    char root[PATH_MAX];   // the game's folder, or else the one around the cutscene's
    char folder[PATH_MAX]; // the cutscene's, within that
    char rules[PATH_MAX];  // likewise its file of rules; "" outside a game
    bool is_in_game;
    bool is_stale;            // the files as they are cannot be shown
    rp_preview_stamps loaded; // of the files, when they were last read
    rp_preview_stamps seen;   // and when they were last looked at
    double seen_seconds;
    double drawn_seconds; // when the last frame began, or 0
    rp_location location;
    rp_marks marks;
    rp_transport transport;
    rp_problems problems;
} rp_preview;

// Looks for the game around a cutscene's folder. Prints why it fails.
bool rp_preview_find(rp_preview *preview, const char *folder);

rp_preview_stamps rp_preview_stamp(const rp_preview *preview);

// The cutscene's files and the game's art. NULL if there is no memory.
rp_art *rp_preview_read(const rp_preview *preview);

// Whether the files differ from those that were read, and have stopped changing. It looks only a
// few times a second.
bool rp_preview_has_changed(rp_preview *preview, double now_seconds);

void rp_preview_release(rp_preview *preview);

#endif
