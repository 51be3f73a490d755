// Tracks as they stand in a cutscene's JSON files.
#ifndef RP_CUTSCENE_TRACK_VALUES_H
#define RP_CUTSCENE_TRACK_VALUES_H

#include "cutscene/document.h"

// In a list of tracks; NULL if there is none.
const rp_value *rp_last_track(const rp_value *tracks, const char *kind, const char *target);

// Added to `tracks`, and with a target, unless these are NULL.
rp_value *rp_add_track(rp_arena *arena, rp_value *tracks, const char *kind, const char *target);

// Puts the members of `track` into people's track of its kind and target, after taking out those
// named in `dropped_keys`; or adds it if the file has none.
void rp_document_put_track(rp_document *file, const rp_value *track,
                           const char *const *dropped_keys);

#endif
