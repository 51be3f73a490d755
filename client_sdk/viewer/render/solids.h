// All that is opaque.
#ifndef RP_VIEWER_RENDER_SOLIDS_H
#define RP_VIEWER_RENDER_SOLIDS_H

#include "render/block_pass.h"
#include "render/capsule_pass.h"
#include "render/chip_pass.h"
#include "render/level_pass.h"
#include "render/model_pass.h"
#include "render/ruin_pass.h"

typedef struct {
    rp_level_pass level;
    rp_ruin_pass ruins;
    rp_model_pass models;
    rp_capsule_pass capsules;
    rp_block_pass blocks;
    rp_chip_pass chips;
} rp_solids;

void rp_solids_create(rp_solids *solids);

// Once a frame. Prints why it fails.
bool rp_solids_load(rp_solids *solids, const rp_frame *frame);
void rp_solids_draw(rp_solids *solids, const rp_drawing *drawing);

#endif
