// Pose matching: where to enter a clip so that its chosen bones are nearest to where they were, and
// moving as they were.
#ifndef RP_ANIM_MATCHING_H
#define RP_ANIM_MATCHING_H

#include "anim/rig.h"

// For a clip that has entrances, after that one of RP_MATCH_BINS parts of another of the rig's.
uint16_t rp_matching_entry(const rp_rig *rig, const rp_clip *clip, const rp_clip *source,
                           uint32_t bin);

#endif
