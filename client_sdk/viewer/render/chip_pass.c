#include "render/chip_pass.h"

enum { CHIP_CORNERS = 24 };

void rp_chip_pass_load(rp_chip_pass *pass, const rp_effects *effects) {
    if (effects->chip_count > 0) {
        rp_table_fill(&pass->chips, effects->chips, effects->chip_count * sizeof effects->chips[0]);
    }
}

void rp_chip_pass_draw(const rp_chip_pass *pass, const rp_drawing *drawing) {
    rp_gpu *gpu = drawing->gpu;
    size_t count = drawing->frame->picture->effects.chip_count;
    if (count == 0 || (drawing->mode == RP_DRAW_DEPTH && gpu->quality == RP_QUALITY_LOW)) {
        return;
    }
    rp_drawing_use(drawing, "chip.vert", "chip.frag");
    rp_set_texture(gpu, "chips", GL_TEXTURE_BUFFER, pass->chips.texture);
    glEnable(GL_CULL_FACE);
    glBindVertexArray(gpu->empty_array);
    rp_draw_arrays(gpu, GL_TRIANGLES, CHIP_CORNERS * count, 1);
    glDisable(GL_CULL_FACE);
}
