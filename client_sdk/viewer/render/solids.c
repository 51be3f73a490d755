#include "render/solids.h"

void rp_solids_create(rp_solids *solids) {
    rp_level_pass_create(&solids->level);
    rp_capsule_pass_create(&solids->capsules);
    rp_block_pass_create(&solids->blocks);
}

bool rp_solids_load(rp_solids *solids, const rp_frame *frame) {
    rp_block_pass_load(&solids->blocks, frame->picture);
    rp_chip_pass_load(&solids->chips, &frame->picture->effects);
    rp_model_pass_load(&solids->models, frame);
    return rp_ruin_pass_load(&solids->ruins, frame->ruins);
}

// What is likely to be near comes first, so that less is drawn only to be covered.
void rp_solids_draw(rp_solids *solids, const rp_drawing *drawing) {
    rp_model_pass_draw(&solids->models, drawing);
    if (drawing->share & RP_DRAW_MOVING) {
        rp_capsule_pass_draw(&solids->capsules, drawing);
        rp_block_pass_draw(&solids->blocks, drawing);
        rp_chip_pass_draw(&solids->chips, drawing);
    }
    rp_ruin_pass_draw(&solids->ruins, drawing);
    if (drawing->share & RP_DRAW_STILL) {
        rp_level_pass_draw(&solids->level, drawing);
    }
}
