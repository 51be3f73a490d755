#include "render/ruin_pass.h"

#include "scene/say.h"

#include <stdlib.h>
#include <string.h>

static size_t mesh_count_of(const rp_ruins *ruins) {
    return ruins->site_count + ruins->slot_count;
}

static bool allocate(rp_ruin_pass *pass) {
    if (pass->corners.array == 0) {
        pass->corners = rp_stream_create(0, (const GLint[]){3, 3, 3, 3, 2, 0}, 0);
        glGenBuffers(1, &pass->glass_buffer);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->glass_buffer);
    }
    if (pass->ranges == NULL) {
        size_t count = pass->ruins->site_count + RP_RUIN_PIECES;
        pass->ranges = calloc(count, sizeof *pass->ranges);
        pass->placements = calloc(count, sizeof *pass->placements);
        pass->firsts = calloc(count, sizeof *pass->firsts);
        pass->counts = calloc(count, sizeof *pass->counts);
    }
    return pass->ranges != NULL && pass->placements != NULL && pass->firsts != NULL &&
           pass->counts != NULL;
}

static bool make_room_for_glass(rp_ruin_pass *pass) {
    size_t count = 0;
    for (size_t index = 0; index < mesh_count_of(pass->ruins); index++) {
        count += pass->ruins->meshes[index].layers[RP_LAYER_CLEAR].count / 3;
    }
    if (count <= pass->glass_capacity) {
        return true;
    }
    free(pass->glass_order);
    free(pass->glass_indices);
    pass->glass_capacity = 2 * count;
    pass->glass_order = calloc(pass->glass_capacity, sizeof *pass->glass_order);
    pass->glass_indices = calloc(pass->glass_capacity, sizeof *pass->glass_indices);
    return pass->glass_order != NULL && pass->glass_indices != NULL;
}

static void append(rp_ruin_pass *pass, size_t index) {
    const rp_part_mesh *mesh = &pass->ruins->meshes[index];
    for (size_t layer = 0; layer < RP_LAYERS; layer++) {
        const rp_corner_list *list = &mesh->layers[layer];
        pass->ranges[index].firsts[layer] = (GLint)pass->corner_count;
        if (list->count > 0) {
            glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(pass->corner_count * sizeof *list->corners),
                            (GLsizeiptr)(list->count * sizeof *list->corners), list->corners);
        }
        pass->corner_count += list->count;
    }
    pass->ranges[index].revision = mesh->revision;
}

// What has changed goes at the end. When that is full, all goes into a fresh buffer.
static void upload_corners(rp_ruin_pass *pass) {
    const rp_part_mesh *meshes = pass->ruins->meshes;
    size_t all = 0;
    size_t changed = 0;
    for (size_t index = 0; index < mesh_count_of(pass->ruins); index++) {
        size_t count = meshes[index].layers[RP_LAYER_OPAQUE].count +
                       meshes[index].layers[RP_LAYER_CLEAR].count;
        all += count;
        changed += pass->ranges[index].revision != meshes[index].revision ? count : 0;
    }
    bool is_full = pass->corner_count + changed > pass->corner_capacity;
    if (is_full) {
        pass->corner_count = 0;
        pass->corner_capacity = 2 * all;
        rp_stream_fill(pass->corners, NULL, pass->corner_capacity * sizeof(rp_part_corner));
    }
    glBindBuffer(GL_ARRAY_BUFFER, pass->corners.buffer);
    for (size_t index = 0; index < mesh_count_of(pass->ruins); index++) {
        if (is_full || pass->ranges[index].revision != meshes[index].revision) {
            append(pass, index);
        }
    }
}

static void upload_placements(rp_ruin_pass *pass) {
    size_t count = mesh_count_of(pass->ruins);
    for (size_t index = 0; index < count; index++) {
        const rp_part_mesh *mesh = &pass->ruins->meshes[index];
        pass->placements[index][0] = mesh->placement.col[3];
        memcpy(pass->placements[index][1].raw, mesh->rotation.raw, sizeof mesh->rotation.raw);
    }
    rp_table_fill(&pass->placement_table, pass->placements, count * sizeof *pass->placements);
}

bool rp_ruin_pass_load(rp_ruin_pass *pass, const rp_ruins *ruins) {
    pass->ruins = ruins;
    if (ruins->site_count == 0) {
        return true;
    }
    if (!allocate(pass) || !make_room_for_glass(pass)) {
        return rp_say_failure("no memory for %zu structures", ruins->site_count);
    }
    upload_corners(pass);
    upload_placements(pass);
    return true;
}

static bool is_seen(const rp_part_mesh *mesh, rp_part_layer layer, const rp_drawing *drawing) {
    return mesh->layers[layer].count > 0 &&
           rp_is_within(drawing->planes, glms_mat4_mulv3(mesh->placement, mesh->middle, 1),
                        mesh->radius);
}

static void use(const rp_ruin_pass *pass, const rp_drawing *drawing, const char *fragment_file) {
    rp_drawing_use(drawing, "ruin.vert", fragment_file);
    rp_set_texture(drawing->gpu, "placements", GL_TEXTURE_BUFFER, pass->placement_table.texture);
    glBindVertexArray(pass->corners.array);
}

void rp_ruin_pass_draw(const rp_ruin_pass *pass, const rp_drawing *drawing) {
    const rp_ruins *ruins = pass->ruins;
    size_t first = drawing->share & RP_DRAW_STILL ? 0 : ruins->site_count;
    size_t end = drawing->share & RP_DRAW_MOVING ? mesh_count_of(ruins) : ruins->site_count;
    size_t count = 0;
    for (size_t index = first; index < end; index++) {
        if (is_seen(&ruins->meshes[index], RP_LAYER_OPAQUE, drawing)) {
            pass->firsts[count] = pass->ranges[index].firsts[RP_LAYER_OPAQUE];
            pass->counts[count++] = (GLsizei)ruins->meshes[index].layers[RP_LAYER_OPAQUE].count;
        }
    }
    if (count > 0) {
        use(pass, drawing, "ruin.frag");
        glEnable(GL_CULL_FACE);
        rp_draw_ranges(drawing->gpu, pass->firsts, pass->counts, count);
        glDisable(GL_CULL_FACE);
    }
}

// Those of its triangles that face the eye.
static size_t list_glass(const rp_ruin_pass *pass, size_t index, vec3s eye,
                         rp_depth_entry *entries) {
    const rp_part_mesh *mesh = &pass->ruins->meshes[index];
    const rp_corner_list *list = &mesh->layers[RP_LAYER_CLEAR];
    vec3s local_eye = glms_mat4_mulv3(glms_mat4_inv(mesh->placement), eye, 1);
    size_t count = 0;
    for (uint32_t first = 0; first < list->count; first += 3) {
        vec3s corner = list->corners[first].position;
        vec3s second = glms_vec3_sub(list->corners[first + 1].position, corner);
        vec3s third = glms_vec3_sub(list->corners[first + 2].position, corner);
        vec3s to_eye =
            glms_vec3_sub(local_eye, rp_moved(corner, glms_vec3_add(second, third), 1.0F / 3));
        if (glms_vec3_dot(glms_vec3_cross(second, third), to_eye) > 0) {
            entries[count++] =
                (rp_depth_entry){glms_vec3_norm(to_eye),
                                 (uint32_t)pass->ranges[index].firsts[RP_LAYER_CLEAR] + first};
        }
    }
    return count;
}

void rp_ruin_pass_draw_glass(const rp_ruin_pass *pass, const rp_drawing *drawing, vec3s eye,
                             const rp_daylight_maps *daylight) {
    size_t count = 0;
    for (size_t index = 0; index < mesh_count_of(pass->ruins); index++) {
        if (is_seen(&pass->ruins->meshes[index], RP_LAYER_CLEAR, drawing)) {
            count += list_glass(pass, index, eye, &pass->glass_order[count]);
        }
    }
    if (count == 0) {
        return;
    }
    rp_sort_by_depth(pass->glass_order, count);
    for (GLuint index = 0; index < 3 * count; index++) {
        pass->glass_indices[index / 3][index % 3] = pass->glass_order[index / 3].index + index % 3;
    }
    use(pass, drawing, "glass.frag");
    rp_daylight_set(daylight, drawing->gpu);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *pass->glass_indices),
                 pass->glass_indices, GL_STREAM_DRAW);
    rp_begin_blending();
    rp_draw_triangles(drawing->gpu, GL_UNSIGNED_INT, 0, 3 * count, 1);
    rp_end_blending();
}

void rp_ruin_pass_clear(rp_ruin_pass *pass) {
    free(pass->ranges);
    free(pass->placements);
    free(pass->firsts);
    free(pass->counts);
    free(pass->glass_order);
    free(pass->glass_indices);
    *pass = (rp_ruin_pass){.corners = pass->corners,
                           .placement_table = pass->placement_table,
                           .glass_buffer = pass->glass_buffer};
}
