#include "render/flock_pass.h"

bool rp_flock_pass_prepare(rp_flock_pass *pass, const rp_view_stage *stage) {
    if (pass->revision == stage->revision) {
        return true;
    }
    pass->revision = stage->revision;
    for (size_t index = 0; index < RP_STAGE_FLOCKS; index++) {
        rp_baked_mesh *mesh = &pass->meshes[index];
        rp_baked_mesh_clear(mesh);
        if (index < stage->flocks.count &&
            !rp_baked_mesh_load(mesh, stage->art, &stage->flocks.list[index].troupe)) {
            return false;
        }
    }
    return true;
}

// Without a flight, the birds that always circle.
static void draw_birds(const rp_flock_pass *pass, const rp_drawing *drawing, size_t index,
                       const rp_flight *flight) {
    rp_gpu *gpu = drawing->gpu;
    const rp_flock *flock = &drawing->frame->stage->flocks.list[index];
    const rp_baked_mesh *mesh = &pass->meshes[index];
    rp_begin_pass(gpu, "flocks");
    rp_drawing_use(drawing, "bird.vert", "bird.frag");
    rp_set_vec4(gpu, "centre_and_radius", glms_vec4(flock->centre, flock->radius));
    rp_set_vec4(gpu, "colour_and_size", glms_vec4(rp_linear(flock->colour), flock->size));
    rp_set_float(gpu, "scatter", flock->scatter);
    rp_set_float(gpu, "speed", flock->speed);
    rp_set_float(gpu, "flap_seconds", mesh->shape.clip_seconds[0]);
    rp_set_float(gpu, "age", flight != NULL ? flight->age_seconds : drawing->frame->seconds);
    rp_set_vec4(gpu, "origin_and_life",
                flight != NULL ? glms_vec4(flight->origin, flock->release.seconds)
                               : glms_vec4_zero());
    rp_baked_mesh_draw(mesh, gpu, flight != NULL ? flock->release.count : flock->count);
}

void rp_flock_pass_draw(const rp_flock_pass *pass, const rp_drawing *drawing) {
    const rp_frame *frame = drawing->frame;
    const rp_audience *audience = rp_audience_on(frame->audience, frame->stage);
    for (size_t index = 0; index < frame->stage->flocks.count; index++) {
        if (frame->stage->flocks.list[index].count > 0) {
            draw_birds(pass, drawing, index, NULL);
        }
    }
    for (size_t index = 0; index < audience->flight_count; index++) {
        draw_birds(pass, drawing, audience->flights[index].flock, &audience->flights[index]);
    }
}
