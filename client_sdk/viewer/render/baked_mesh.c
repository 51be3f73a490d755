#include "render/baked_mesh.h"

#include "render/stream.h"
#include "scene/say.h"

static void upload(rp_baked_mesh *mesh, const rp_baked *baked) {
    const rp_baked_shape *shape = &baked->shape;
    mesh->shape = *shape;
    glGenVertexArrays(1, &mesh->array);
    glBindVertexArray(mesh->array);
    mesh->buffers[0] =
        rp_buffer_create(GL_ARRAY_BUFFER, baked->paints, shape->vertex_count * sizeof(vec4s));
    mesh->buffers[1] = rp_buffer_create(GL_ELEMENT_ARRAY_BUFFER, baked->indices,
                                        shape->index_count * sizeof(uint16_t));
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);

    // Filtering between rows blends two frames in one fetch.
    glGenTextures(1, &mesh->frames);
    glBindTexture(GL_TEXTURE_2D, mesh->frames);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, (GLsizei)shape->vertex_count,
                 (GLsizei)(shape->clip_count * RP_BAKED_CLIP_ROWS), 0, GL_RGB, GL_FLOAT,
                 baked->texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

bool rp_baked_mesh_load(rp_baked_mesh *mesh, rp_art *art, const rp_troupe *troupe) {
    rp_baked baked;
    bool is_baked = rp_bake(&baked, art, troupe);
    rp_baked_mesh_clear(mesh);
    if (is_baked) {
        upload(mesh, &baked);
    }
    rp_baked_release(&baked);
    return is_baked || rp_say_failure("no memory to bake a model's clips");
}

void rp_baked_mesh_clear(rp_baked_mesh *mesh) {
    glDeleteVertexArrays(1, &mesh->array);
    glDeleteBuffers(2, mesh->buffers);
    glDeleteTextures(1, &mesh->frames);
    *mesh = (rp_baked_mesh){0};
}

void rp_baked_mesh_draw(const rp_baked_mesh *mesh, rp_gpu *gpu, size_t instances) {
    rp_set_texture(gpu, "baked_frames", GL_TEXTURE_2D, mesh->frames);
    glBindVertexArray(mesh->array);
    rp_draw_triangles(gpu, GL_UNSIGNED_SHORT, 0, mesh->shape.index_count, instances);
}
