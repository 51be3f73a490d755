#include "render/world.h"

#include "render/lighting_pass.h"
#include "render/shadow_pass.h"
#include "render/sky_pass.h"

void rp_world_create(rp_world_passes *world) {
    rp_solids_create(&world->solids);
    rp_sprite_pass_create(&world->sprites);
}

bool rp_world_prepare(rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame) {
    if (!rp_solids_load(&world->solids, frame)) {
        return false;
    }
    rp_shadow_pass_draw(&world->daylight, gpu, frame, &world->solids);
    return true;
}

void rp_world_draw_opaque(rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame, rp_view *view,
                          const rp_lens *lens, rp_extent size) {
    rp_begin_pass(gpu, "surfaces");
    rp_view_begin(view, gpu, lens, size, frame->seconds);
    rp_drawing drawing =
        rp_drawing_of(gpu, frame, RP_DRAW_SURFACES, RP_DRAW_ALL, &lens->world_to_clip);
    rp_solids_draw(&world->solids, &drawing);

    rp_lighting_pass_draw(gpu, view, &world->daylight);
    rp_sky_pass_draw(gpu, &world->daylight);
}

void rp_world_draw_translucent(rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame,
                               const rp_view *view) {
    rp_begin_pass(gpu, "translucent");
    rp_drawing drawing =
        rp_drawing_of(gpu, frame, RP_DRAW_SURFACES, RP_DRAW_ALL, &view->lens.world_to_clip);
    rp_ruin_pass_draw_glass(&world->solids.ruins, &drawing, &world->daylight);
    rp_sprite_pass_draw(&world->sprites, gpu, frame->picture);
}
