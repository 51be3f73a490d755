#include "render/outline_pass.h"

// The screen is divided into cells, and each row of them is the bits of a word.
enum { COLUMNS = 64, ROWS = 36 };

typedef struct {
    const rp_lens *lens;
    vec2s margin; // as a share of the screen
    uint64_t rows[ROWS];
} coverage;

// Lines are a pixel wide for each this many of the image's height.
static const float pixels_for_a_line = 540;

static int cell_of(float share, int count) {
    return (int)fminf(fmaxf(share * (float)count, 0), (float)count - 1);
}

static void cover_box(coverage *covered, vec3s centre, vec3s half_size) {
    if (!rp_is_within(covered->lens->planes, centre, glms_vec3_norm(half_size))) {
        return;
    }
    vec2s low = glms_vec2_fill(INFINITY);
    vec2s high = glms_vec2_fill(-INFINITY);
    for (int corner = 0; corner < 8; corner++) {
        vec3s signs = rp_xyz(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        vec4s clip = glms_mat4_mulv(covered->lens->world_to_clip,
                                    glms_vec4(glms_vec3_muladd(signs, half_size, centre), 1));
        bool is_ahead = clip.w > 0;
        vec2s place = {{0.5F + 0.5F * clip.x / clip.w, 0.5F + 0.5F * clip.y / clip.w}};
        low = glms_vec2_minv(low, is_ahead ? place : glms_vec2_zero());
        high = glms_vec2_maxv(high, is_ahead ? place : glms_vec2_one());
    }
    low = glms_vec2_sub(low, covered->margin);
    high = glms_vec2_add(high, covered->margin);
    uint64_t columns = UINT64_MAX << cell_of(low.x, COLUMNS) &
                       UINT64_MAX >> (COLUMNS - 1 - cell_of(high.x, COLUMNS));
    for (int row = cell_of(low.y, ROWS); row <= cell_of(high.y, ROWS); row++) {
        covered->rows[row] |= columns;
    }
}

static void cover_models(coverage *covered, const rp_model_group *group) {
    for (size_t index = 0; index < group->count; index++) {
        const rp_drawn_model *model = &group->models[index];
        if (group->meshes->items[model->mesh]->has_outline) {
            cover_box(covered, model->centre, model->half_size);
        }
    }
}

static void cover_capsules(coverage *covered, const rp_picture *picture) {
    for (size_t index = 0; index < picture->capsule_count; index++) {
        const rp_drawn_capsule *capsule = &picture->capsules[index];
        vec3s centre = glms_vec3_center(capsule->start, capsule->end);
        vec3s half_size = glms_vec3_abs(glms_vec3_sub(capsule->end, centre));
        cover_box(covered, centre, glms_vec3_adds(half_size, capsule->radius));
    }
}

// Each run of cells as its lowest and highest corner. Gives how many there are.
static size_t list_strips(const coverage *covered, vec4s *strips) {
    size_t count = 0;
    for (int row = 0; row < ROWS; row++) {
        bool continues = false;
        for (int column = 0; column < COLUMNS; column++) {
            bool is_covered = covered->rows[row] >> column & 1;
            if (is_covered && !continues) {
                strips[count++] = (vec4s){
                    {(float)column / COLUMNS, (float)row / ROWS, 0, (float)(row + 1) / ROWS}};
            }
            if (is_covered) {
                strips[count - 1].z = (float)(column + 1) / COLUMNS;
            }
            continues = is_covered;
        }
    }
    return count;
}

void rp_outline_pass_draw(rp_outline_pass *pass, rp_gpu *gpu, const rp_view *view,
                          const rp_picture *picture, const rp_model_pass *models,
                          const rp_daylight_maps *daylight) {
    rp_extent size = view->light.size;
    float width = fmaxf(roundf((float)size.height / pixels_for_a_line), 1);
    coverage covered = {.lens = &view->lens,
                        .margin = {{width / (float)size.width, width / (float)size.height}}};
    for (size_t group = 0; group < RP_MODEL_GROUPS; group++) {
        cover_models(&covered, &models->groups[group]);
    }
    cover_capsules(&covered, picture);
    vec4s strips[ROWS * COLUMNS / 2];
    size_t count = list_strips(&covered, strips);
    if (count == 0) {
        return;
    }
    rp_begin_pass(gpu, "outlines");
    if (pass->strips.array == 0) {
        pass->strips = rp_stream_create(0, (const GLint[]){4, 0}, 1);
    }
    rp_stream_fill(pass->strips, strips, count * sizeof strips[0]);
    rp_image_begin(&view->light);
    rp_use(gpu, "outline.vert", "outline.frag");
    rp_view_set_surfaces(view, gpu);
    rp_daylight_set(daylight, gpu);
    rp_set_int(gpu, "line_pixels", (int)width);
    rp_begin_blending();
    glDisable(GL_DEPTH_TEST);
    rp_draw_arrays(gpu, GL_TRIANGLE_STRIP, 4, count);
    glEnable(GL_DEPTH_TEST);
    rp_end_blending();
}
