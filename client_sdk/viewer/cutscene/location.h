// The level in which a cutscene is previewed.
#ifndef RP_VIEWER_CUTSCENE_LOCATION_H
#define RP_VIEWER_CUTSCENE_LOCATION_H

#include "cutscene/marks.h"
#include "render/solids.h"

// It is a plain floor when zeroed.
typedef struct {
    rp_level_file *file; // or NULL
    size_t breach_count; // that its structures show
} rp_location;

// Takes the file, which may be NULL, in the place of the last. These give false if there is no
// memory.
bool rp_location_set(rp_location *location, rp_level_file *file, rp_solids *solids,
                     rp_ruins *ruins);

// Leaves out the parts that the events have broken by that frame.
bool rp_location_break(rp_location *location, const rp_marks *marks, uint32_t frame,
                       rp_ruins *ruins);

#endif
