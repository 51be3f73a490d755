#include "render/stand_pass.h"

#include "scene/say.h"

static const float segment_radians = 0.1F;
static const float parapet_metres = 0.7F;

// As in shaders/stand.glsl.
typedef enum { PLAIN, SLOPE, FRONT, BACK, ARCADE } facing;

typedef struct {
    vec3s position;
    vec3s normal;
    vec2s pattern; // in bays along the stand, and in bay widths or rows upward
    float facing;
    vec3s colour, trim;
} stand_vertex;

// Without vertices, it only counts them.
typedef struct {
    stand_vertex *vertices;
    size_t count;
    const rp_stand *stand;
} mason;

// A point in a stand's cross-section.
typedef struct {
    float depth, height;
    float pattern;
} edge;

static void add_face(mason *work, const vec3s corners[4], const vec2s patterns[4], facing kind) {
    static const size_t order[] = {0, 1, 2, 2, 1, 3};
    vec3s normal = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(corners[2], corners[1]),
                                                       glms_vec3_sub(corners[3], corners[0])));
    for (size_t index = 0; index < 6 && work->vertices != NULL; index++) {
        work->vertices[work->count + index] =
            (stand_vertex){corners[order[index]],          normal,
                           patterns[order[index]],         (float)kind,
                           rp_linear(work->stand->colour), rp_linear(work->stand->trim)};
    }
    work->count += 6;
}

// Sweeps a line of the cross-section along the whole stand.
static void sweep(mason *work, edge from, edge to, facing kind, float bays) {
    const rp_stand *stand = work->stand;
    int segments = (int)fmaxf(ceilf(stand->sweep / segment_radians), 1);
    for (int segment = 0; segment < segments; segment++) {
        vec3s corners[4];
        vec2s patterns[4];
        for (int corner = 0; corner < 4; corner++) {
            float along = (float)(segment + corner % 2) / (float)segments;
            edge point = corner < 2 ? from : to;
            corners[corner] = rp_stand_point(stand, along, point.depth, point.height);
            patterns[corner] = (vec2s){{along * bays, point.pattern}};
        }
        add_face(work, corners, patterns, kind);
    }
}

// Its pattern counts down from its top, in bays that are about `bay_metres` wide.
static void add_wall(mason *work, edge top, float height, facing kind, float bay_metres) {
    float bays = fmaxf(roundf(rp_stand_length(work->stand, top.depth) / bay_metres), 1);
    if (height > 0) {
        sweep(work, (edge){top.depth, top.height - height, height / bay_metres}, top, kind, bays);
    }
}

static void add_end(mason *work, float along, edge back) {
    const rp_stand *stand = work->stand;
    const vec3s corners[] = {
        rp_stand_point(stand, along, 0, -stand->wall),
        rp_stand_point(stand, along, back.depth, -stand->wall),
        rp_stand_point(stand, along, 0, parapet_metres),
        rp_stand_point(stand, along, back.depth, back.height + parapet_metres)};
    add_face(work, corners, (const vec2s[4]){0}, PLAIN);
}

static void add_shell(mason *work) {
    const rp_stand *stand = work->stand;
    float rows = (float)stand->rows;
    edge back = {rows * stand->tread, (rows - 1) * stand->rise, 0};
    add_wall(work, (edge){0, parapet_metres, 0}, stand->wall + parapet_metres, FRONT, 4);
    sweep(work, (edge){0, -stand->rise - 0.05F, 0}, (edge){back.depth, back.height - 0.05F, rows},
          SLOPE, (float)stand->wedges);
    add_wall(work, back, back.height + stand->wall, BACK, 4);
    add_wall(work, (edge){back.depth, back.height + stand->arcade, 0}, stand->arcade, ARCADE,
             stand->arcade / 1.5F + 0.01F);
    if (stand->apron > 0) {
        sweep(work, (edge){-stand->apron, -stand->wall, 0}, (edge){0, -stand->wall, 0}, PLAIN, 1);
    }
    if (stand->sweep < 2 * GLM_PIf - 0.001F) {
        add_end(work, 0, back);
        add_end(work, 1, back);
    }
}

static void add_steps(mason *work) {
    const rp_stand *stand = work->stand;
    for (uint32_t row = 0; row < stand->rows; row++) {
        edge nose = {(float)row * stand->tread, (float)row * stand->rise, 0};
        sweep(work, nose, (edge){nose.depth + stand->tread, nose.height, 0}, PLAIN, 1);
        if (row > 0) {
            sweep(work, (edge){nose.depth, nose.height - stand->rise, 0}, nose, PLAIN, 1);
        }
    }
}

static void add_each(mason *work, const rp_crowd *crowd, void (*add)(mason *)) {
    for (size_t index = 0; index < crowd->stand_count; index++) {
        work->stand = &crowd->stands[index];
        add(work);
    }
}

static void build(rp_stand_pass *pass, const rp_crowd *crowd, stand_vertex *vertices) {
    mason work = {.vertices = vertices};
    add_each(&work, crowd, add_shell);
    pass->shell_vertices = work.count;
    add_each(&work, crowd, add_steps);
    pass->vertex_count = work.count;
}

bool rp_stand_pass_load(rp_stand_pass *pass, const rp_crowd *crowd) {
    if (pass->stream.array == 0) {
        pass->stream = rp_stream_create(0, (const GLint[]){3, 3, 3, 3, 3, 0}, 0);
    }
    build(pass, crowd, NULL);
    stand_vertex *vertices = calloc(pass->vertex_count + 1, sizeof *vertices);
    if (vertices == NULL) {
        return rp_say_failure("no memory for the crowd's stands");
    }
    build(pass, crowd, vertices);
    glBindBuffer(GL_ARRAY_BUFFER, pass->stream.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(pass->vertex_count * sizeof *vertices), vertices,
                 GL_STATIC_DRAW);
    free(vertices);
    return true;
}

void rp_stand_pass_draw(const rp_stand_pass *pass, const rp_drawing *drawing, bool has_steps) {
    rp_drawing_use(drawing, "stand.vert", "stand.frag");
    glBindVertexArray(pass->stream.array);
    rp_draw_arrays(drawing->gpu, GL_TRIANGLES,
                   has_steps ? pass->vertex_count : pass->shell_vertices, 1);
}
