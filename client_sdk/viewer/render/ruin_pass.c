#include "render/ruin_pass.h"

#include "app/say.h"

#include <stdlib.h>

static void upload(rp_ruin_buffers *buffers, const rp_part_mesh *mesh) {
    for (size_t layer = 0; layer < RP_LAYERS; layer++) {
        const rp_corner_list *list = &mesh->layers[layer];
        rp_stream *stream = &buffers->layers[layer];
        if (stream->array == 0 && list->count > 0) {
            *stream = rp_stream_create(0, (const GLint[]){3, 3, 3, 3, 0}, 0);
        }
        if (stream->array != 0) {
            rp_stream_fill(*stream, list->corners, list->count * sizeof *list->corners);
        }
    }
    buffers->revision = mesh->revision;
}

bool rp_ruin_pass_load(rp_ruin_pass *pass, const rp_ruins *ruins) {
    pass->ruins = ruins;
    if (ruins->site_count == 0) {
        return true;
    }
    if (pass->buffers == NULL) {
        pass->buffers = calloc(ruins->site_count + RP_RUIN_PIECES, sizeof *pass->buffers);
    }
    if (pass->buffers == NULL) {
        return rp_say_failure("no memory for %zu structures", ruins->site_count);
    }
    for (size_t index = 0; index < ruins->site_count + ruins->slot_count; index++) {
        if (pass->buffers[index].revision != ruins->meshes[index].revision) {
            upload(&pass->buffers[index], &ruins->meshes[index]);
        }
    }
    return true;
}

static void draw(const rp_ruin_pass *pass, const rp_drawing *drawing, rp_part_layer layer) {
    const rp_ruins *ruins = pass->ruins;
    size_t first = drawing->share & RP_DRAW_STILL ? 0 : ruins->site_count;
    size_t end = ruins->site_count + (drawing->share & RP_DRAW_MOVING ? ruins->slot_count : 0);
    glEnable(GL_CULL_FACE);
    for (size_t index = first; index < end; index++) {
        const rp_part_mesh *mesh = &ruins->meshes[index];
        vec3s middle = glms_mat4_mulv3(mesh->placement, mesh->middle, 1);
        if (mesh->layers[layer].count > 0 && rp_is_within(drawing->planes, middle, mesh->radius)) {
            rp_set_matrix(drawing->gpu, "placement", &mesh->placement);
            glBindVertexArray(pass->buffers[index].layers[layer].array);
            rp_draw_arrays(drawing->gpu, GL_TRIANGLES, mesh->layers[layer].count, 1);
        }
    }
    glDisable(GL_CULL_FACE);
}

void rp_ruin_pass_draw(const rp_ruin_pass *pass, const rp_drawing *drawing) {
    rp_drawing_use(drawing, "ruin.vert", "ruin.frag");
    draw(pass, drawing, RP_LAYER_OPAQUE);
}

// It is faint enough to need no sorting.
void rp_ruin_pass_draw_glass(const rp_ruin_pass *pass, const rp_drawing *drawing,
                             const rp_daylight_maps *daylight) {
    rp_drawing_use(drawing, "ruin.vert", "glass.frag");
    rp_daylight_set(daylight, drawing->gpu);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw(pass, drawing, RP_LAYER_CLEAR);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void rp_ruin_pass_clear(rp_ruin_pass *pass) {
    size_t count = pass->buffers != NULL ? pass->ruins->site_count + pass->ruins->slot_count : 0;
    for (size_t index = 0; index < count; index++) {
        for (size_t layer = 0; layer < RP_LAYERS; layer++) {
            glDeleteVertexArrays(1, &pass->buffers[index].layers[layer].array);
            glDeleteBuffers(1, &pass->buffers[index].layers[layer].buffer);
        }
    }
    free(pass->buffers);
    pass->buffers = NULL;
}

void rp_ruin_pass_release(rp_ruin_pass *pass) {
    free(pass->buffers);
}
