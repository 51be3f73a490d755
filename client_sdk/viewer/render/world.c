#include "render/world.h"

#include "render/air_pass.h"
#include "render/lighting_pass.h"
#include "render/occlusion_pass.h"
#include "render/shadow_pass.h"
#include "render/sky_pass.h"

void rp_world_passes_create(rp_world_passes *world) {
    rp_solids_create(&world->solids);
    rp_lamp_pass_create(&world->lamps);
    rp_sprite_pass_create(&world->sprites);
}

static void draw_reflections(rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame) {
    rp_mirror_pass_plan(&world->mirrors, gpu->quality, frame);
    for (size_t index = 0; index < world->mirrors.count; index++) {
        rp_reflection *reflection = &world->mirrors.reflections[index];
        rp_view *view = &reflection->view;
        rp_world_draw_opaque(world, gpu, frame, view, &reflection->lens, reflection->size);
        rp_world_draw_translucent(world, gpu, frame, view);
    }
}

bool rp_world_prepare(rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame) {
    if (!rp_solids_load(&world->solids, frame)) {
        return false;
    }
    if (!rp_crowd_pass_prepare(&world->crowd, gpu, frame) ||
        !rp_flock_pass_prepare(&world->flocks, frame->stage)) {
        return false;
    }
    rp_daylight_update(&world->daylight, frame);
    rp_lamp_pass_load(&world->lamps, gpu->quality, frame);
    rp_stamp_sheet_load(&world->stamps, gpu, &frame->picture->effects);
    world->daylight.trace = frame->is_traced ? &world->trace : NULL;
    if (frame->is_traced &&
        !rp_trace_pass_load(&world->trace, gpu, frame, &world->solids, &world->lamps)) {
        return false;
    }
    rp_shadow_pass_draw(&world->daylight, gpu, frame, &world->solids);
    draw_reflections(world, gpu, frame);
    return true;
}

static void draw_light(rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame, rp_view *view) {
    rp_occlusion_pass_draw(gpu, view);
    rp_lighting_pass_draw(gpu, view, &world->daylight);
    rp_lamp_pass_draw(&world->lamps, gpu, view, &world->daylight);
    rp_sky_pass_draw(gpu, &world->daylight);
    rp_mirror_pass_draw(&world->mirrors, gpu, frame, view, &world->daylight);
    rp_panel_pass_draw(&world->panels, gpu, frame, view, &world->daylight);
    rp_outline_pass_draw(&world->outlines, gpu, view, frame->picture, &world->solids.models,
                         &world->daylight);
    rp_air_pass_draw(gpu, view, &world->daylight, &world->lamps);
}

// Decals go on what is still, before what moves is drawn over them.
static void draw_surfaces(rp_world_passes *world, rp_drawing drawing, const rp_view *view) {
    const rp_effects *effects = &drawing.frame->picture->effects;
    if (effects->decal_count > 0) {
        drawing.share = RP_DRAW_STILL;
        rp_solids_draw(&world->solids, &drawing);
        rp_decal_pass_draw(&world->decals, drawing.gpu, effects, view, &world->stamps);
        rp_begin_pass(drawing.gpu, "surfaces");
        drawing.share = RP_DRAW_MOVING;
    }
    rp_solids_draw(&world->solids, &drawing);
}

void rp_world_draw_opaque(rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame, rp_view *view,
                          const rp_lens *lens, rp_extent size) {
    rp_begin_pass(gpu, "surfaces");
    rp_view_begin(view, gpu, lens, size, frame->seconds);
    rp_drawing drawing =
        rp_drawing_of(gpu, frame, RP_DRAW_SURFACES, RP_DRAW_ALL, &lens->world_to_clip);
    draw_surfaces(world, drawing, view);
    rp_flock_pass_draw(&world->flocks, &drawing);
    rp_crowd_pass_draw(&world->crowd, &drawing, lens, size.height);

    draw_light(world, gpu, frame, view);
}

void rp_world_draw_translucent(rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame,
                               const rp_view *view) {
    rp_lamp_pass_draw_sources(&world->lamps, gpu, view, &world->daylight);
    rp_begin_pass(gpu, "translucent");
    rp_drawing drawing =
        rp_drawing_of(gpu, frame, RP_DRAW_SURFACES, RP_DRAW_ALL, &view->lens.world_to_clip);
    rp_ruin_pass_draw_glass(&world->solids.ruins, &drawing, view->lens.eye, &world->daylight);
    rp_model_pass_draw_translucent(&world->solids.models, &drawing, &world->daylight);
    rp_particle_pass_draw(&world->particles, gpu, &frame->picture->effects, view, &world->stamps,
                          &world->daylight);
    rp_sprite_pass_draw(&world->sprites, gpu, frame->picture);
}
