#include "render/crowd_pass.h"

#include "render/impostors.h"

enum {
    SECTION_SEATS = RP_SECTION_ROWS * RP_ROW_SEATS,
    OWN_VIEW_CALLS = 4, // no preset uses all four levels of detail
    SIDE_VIEW_CALLS = 2,
    SIDE_VIEWS = (RP_CROWD_DRAW_CALLS - OWN_VIEW_CALLS) / SIDE_VIEW_CALLS
};

// A level of detail takes the sections whose nearest spectator is this tall, up to a number of
// them.
typedef struct {
    float pixels;
    size_t sections;
} allowance;

static const allowance own_allowances[][RP_DETAIL_PAINTING] = {
    [RP_QUALITY_LOW] = {{0, 0}, {110, 4}, {40, 32}},
    [RP_QUALITY_MEDIUM] = {{160, 16}, {80, 64}, {0, RP_SEATING_SECTIONS}},
    [RP_QUALITY_HIGH] = {{120, 48}, {56, 192}, {0, RP_SEATING_SECTIONS}}};

static const allowance side_allowances[][RP_DETAIL_PAINTING] = {
    [RP_QUALITY_LOW] = {{0, 0}, {0, 0}, {0, 0}},
    [RP_QUALITY_MEDIUM] = {{0, 0}, {0, 0}, {0, RP_SEATING_SECTIONS}},
    [RP_QUALITY_HIGH] = {{0, 0}, {0, 0}, {0, RP_SEATING_SECTIONS}}};

static void create_quads(rp_crowd_pass *pass) {
    static const uint8_t corners[] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[SECTION_SEATS * 6];
    for (size_t index = 0; index < sizeof indices / sizeof indices[0]; index++) {
        indices[index] = (uint16_t)(index / 6 * 4 + corners[index % 6]);
    }
    glGenVertexArrays(1, &pass->quads);
    glBindVertexArray(pass->quads);
    rp_buffer_create(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
}

static bool load_meshes(rp_crowd_pass *pass, const rp_view_stage *stage) {
    rp_troupe far = stage->crowd.troupe;
    far.model = stage->crowd.far_model;
    return rp_baked_mesh_load(&pass->meshes[0], stage->art, &stage->crowd.troupe) &&
           (far.model == NULL || rp_baked_mesh_load(&pass->meshes[1], stage->art, &far));
}

bool rp_crowd_pass_prepare(rp_crowd_pass *pass, rp_gpu *gpu, const rp_frame *frame) {
    const rp_view_stage *stage = frame->stage;
    pass->side_views = 0;
    pass->has_drawn_own_view = false;
    if (pass->revision == stage->revision) {
        return true;
    }
    pass->revision = stage->revision;
    rp_baked_mesh_clear(&pass->meshes[0]);
    rp_baked_mesh_clear(&pass->meshes[1]);
    rp_seating_plan(&pass->seating, &stage->crowd, stage->art);
    if (stage->crowd.stand_count == 0) {
        return true;
    }
    if (pass->quads == 0) {
        create_quads(pass);
    }
    if (!load_meshes(pass, stage) || !rp_stand_pass_load(&pass->stands, &stage->crowd)) {
        return false;
    }
    rp_table_fill(&pass->rows, pass->seating.rows,
                  pass->seating.section_count * sizeof pass->seating.rows[0]);
    rp_begin_pass(gpu, "uploads");
    rp_impostors_bake(&pass->impostors, gpu, &pass->meshes[0]);
    return true;
}

static rp_crowd_detail detail_for(const rp_crowd_pass *pass, const allowance *allowances,
                                  float pixels) {
    rp_crowd_detail detail = RP_DETAIL_MODEL;
    while (detail < RP_DETAIL_PAINTING &&
           (pixels < allowances[detail].pixels ||
            pass->section_counts[detail] == allowances[detail].sections)) {
        detail++;
    }
    return detail;
}

static void choose_sections(rp_crowd_pass *pass, const rp_drawing *drawing, const rp_lens *lens,
                            int height, const allowance *allowances) {
    const rp_crowd *crowd = &drawing->frame->stage->crowd;
    const rp_baked_shape *shape = &pass->meshes[0].shape;
    float tallness = (shape->top - shape->bottom) * crowd->size;
    float margin = (tallness + shape->reach * crowd->size) * (1 + crowd->size_spread);
    float pixels_at_a_metre = tallness * (float)height / (2 * tanf(lens->field_of_view / 2));
    for (size_t detail = 0; detail < RP_DETAILS; detail++) {
        pass->section_counts[detail] = 0;
        pass->spectators[detail] = 0;
    }
    for (size_t index = 0; index < pass->seating.section_count; index++) {
        const rp_section *section = &pass->seating.sections[index];
        if (rp_is_within(drawing->planes, section->centre, section->radius + margin)) {
            float distance = glms_vec3_distance(lens->eye, section->centre) - section->radius / 2;
            rp_crowd_detail detail =
                detail_for(pass, allowances, pixels_at_a_metre / fmaxf(distance, 0.1F));
            pass->sections[detail][pass->section_counts[detail]++] = (float)index;
            pass->spectators[detail] += section->spectators;
        }
    }
}

static void set_ripples(rp_gpu *gpu, const rp_crowd *crowd, const rp_audience *audience) {
    vec4s packed[RP_AUDIENCE_RIPPLES][3] = {0};
    for (size_t index = 0; index < audience->ripple_count; index++) {
        const rp_ripple *ripple = &audience->ripples[index];
        const rp_crowd_reaction *reaction = &crowd->reactions[ripple->reaction];
        float speed = reaction->goes_round ? -reaction->speed : reaction->speed;
        vec3s aside = glms_vec3_sub(ripple->origin, crowd->middle);
        vec3s origin = reaction->goes_round
                           ? rp_xyz(crowd->middle.x, atan2f(aside.x, aside.z), crowd->middle.z)
                           : ripple->origin;
        packed[index][0] = glms_vec4(origin, speed);
        packed[index][1] = (vec4s){
            {ripple->age_seconds, reaction->seconds, reaction->share, (float)reaction->clip}};
        packed[index][2] = glms_vec4(rp_linear(ripple->side), ripple->side.alpha);
    }
    glUniform4fv(rp_uniform(gpu, "ripples"), 3 * RP_AUDIENCE_RIPPLES, packed[0][0].raw);
    rp_set_int(gpu, "ripple_count", (int)audience->ripple_count);
    rp_set_float(gpu, "excitement", audience->excitement);
}

static void set_crowd(const rp_crowd_pass *pass, const rp_drawing *drawing) {
    rp_gpu *gpu = drawing->gpu;
    const rp_frame *frame = drawing->frame;
    const rp_crowd *crowd = &frame->stage->crowd;
    const rp_baked_shape *shape = &pass->meshes[0].shape;
    rp_set_texture(gpu, "seat_rows", GL_TEXTURE_BUFFER, pass->rows.texture);
    rp_set_texture(gpu, "chosen_sections", GL_TEXTURE_BUFFER, pass->chosen.texture);
    rp_set_texture(gpu, "impostors", GL_TEXTURE_2D, pass->impostors.texture);
    rp_impostors_set_bounds(gpu, shape);
    glUniform1fv(rp_uniform(gpu, "clip_seconds"), RP_TROUPE_CLIPS, shape->clip_seconds);
    glUniform3fv(rp_uniform(gpu, "palettes"), (RP_STICK_PALETTE + 1) * RP_CROWD_SHADES,
                 crowd->palettes[0][0].raw);
    rp_set_vec2(gpu, "size_and_spread", crowd->size, crowd->size_spread);
    rp_set_int(gpu, "excited_clip", (int)crowd->excited_clip);
    rp_set_int(gpu, "fewest_sticks", (int)crowd->fewest_sticks);
    rp_set_int(gpu, "most_sticks", (int)crowd->most_sticks);
    rp_set_float(gpu, "stick_glow", crowd->stick_glow);
    set_ripples(gpu, crowd, rp_audience_on(frame->audience, frame->stage));
}

static void draw_detail(rp_crowd_pass *pass, const rp_drawing *drawing, rp_crowd_detail detail) {
    static const char *const shaders[RP_DETAILS][2] = {
        {"spectator_mesh.vert", "spectator_mesh.frag"},
        {"spectator_mesh.vert", "spectator_mesh.frag"},
        {"spectator_impostor.vert", "spectator_impostor.frag"},
        {"spectator_painting.vert", "spectator_painting.frag"}};
    size_t count = pass->section_counts[detail];
    rp_table_fill(&pass->chosen, pass->sections[detail], (count + 3) / 4 * sizeof(vec4s));
    rp_drawing_use(drawing, shaders[detail][0], shaders[detail][1]);
    set_crowd(pass, drawing);
    if (detail < RP_DETAIL_IMPOSTOR) {
        bool is_far = detail == RP_DETAIL_FAR_MODEL && pass->meshes[1].array != 0;
        rp_baked_mesh_draw(&pass->meshes[is_far], drawing->gpu, count * SECTION_SEATS);
    } else {
        size_t quads = detail == RP_DETAIL_PAINTING ? 1 : SECTION_SEATS;
        glBindVertexArray(pass->quads);
        rp_draw_triangles(drawing->gpu, GL_UNSIGNED_SHORT, 0, 6 * quads, count);
    }
}

void rp_crowd_pass_draw(rp_crowd_pass *pass, const rp_drawing *drawing, const rp_lens *lens,
                        int height) {
    const rp_lens *own = &drawing->frame->lens;
    rp_quality quality = drawing->gpu->quality;
    bool is_own = glms_vec3_eqv(lens->eye, own->eye) && glms_vec3_eqv(lens->ahead, own->ahead) &&
                  !pass->has_drawn_own_view;
    if (drawing->frame->stage->crowd.stand_count == 0 ||
        (!is_own && pass->side_views++ >= SIDE_VIEWS)) {
        return;
    }
    pass->has_drawn_own_view = pass->has_drawn_own_view || is_own;
    rp_begin_pass(drawing->gpu, "crowd");
    choose_sections(pass, drawing, lens, height,
                    is_own ? own_allowances[quality] : side_allowances[quality]);
    for (rp_crowd_detail detail = 0; detail < RP_DETAILS; detail++) {
        if (pass->section_counts[detail] > 0) {
            draw_detail(pass, drawing, detail);
        }
    }
    bool is_all_painted =
        pass->section_counts[RP_DETAIL_FAR_MODEL] + pass->section_counts[RP_DETAIL_IMPOSTOR] == 0;
    rp_stand_pass_draw(&pass->stands, drawing, quality != RP_QUALITY_LOW || !is_all_painted);
}
