#include "render/passes.h"

#include "app/say.h"

#include <stdlib.h>

bool rp_ruin_pass_create(rp_ruin_pass *pass, bool is_fine) {
    pass->programs[RP_DRAW_DEPTH] = rp_program_create("ruin.vert", "shadow.frag", false);
    pass->programs[RP_DRAW_LIT] = rp_program_create("ruin.vert", "ruin.frag", is_fine);
    pass->clear_program = rp_program_create("ruin.vert", "glass.frag", false);
    return pass->programs[RP_DRAW_DEPTH] != 0 && pass->programs[RP_DRAW_LIT] != 0 &&
           pass->clear_program != 0;
}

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

static void draw(const rp_ruin_pass *pass, GLuint program, rp_part_layer layer, rp_ruin_share share,
                 const mat4s *projection) {
    const rp_ruins *ruins = pass->ruins;
    size_t first = share == RP_RUIN_LOOSE ? ruins->site_count : 0;
    size_t end = ruins->site_count + (share == RP_RUIN_STANDING ? 0 : ruins->slot_count);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                       projection->raw[0]);
    GLint placement = glGetUniformLocation(program, "placement");
    vec4s planes[6];
    glms_frustum_planes(*projection, planes);
    glEnable(GL_CULL_FACE);
    for (size_t index = first; index < end; index++) {
        const rp_part_mesh *mesh = &ruins->meshes[index];
        if (mesh->layers[layer].count > 0 &&
            rp_is_within(planes, glms_mat4_mulv3(mesh->placement, mesh->middle, 1), mesh->radius)) {
            glUniformMatrix4fv(placement, 1, GL_FALSE, mesh->placement.raw[0]);
            glBindVertexArray(pass->buffers[index].layers[layer].array);
            glDrawArrays(GL_TRIANGLES, 0, (GLsizei)mesh->layers[layer].count);
        }
    }
    glDisable(GL_CULL_FACE);
}

void rp_ruin_pass_draw(const rp_ruin_pass *pass, rp_ruin_share share, rp_draw_mode mode,
                       const mat4s *projection) {
    draw(pass, pass->programs[mode], RP_LAYER_OPAQUE, share, projection);
}

// It is faint enough to need no sorting.
void rp_ruin_pass_draw_glass(const rp_ruin_pass *pass, const mat4s *projection) {
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw(pass, pass->clear_program, RP_LAYER_CLEAR, RP_RUIN_ALL, projection);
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
