#include "render/mesh_buffers.h"

// As in shaders/material.glsl.
typedef struct {
    vec4s rows[7];
} material_rows;

static const float dithered_cutoff = -1;

static void lay_out_vertices(void) {
    static const struct {
        GLint width;
        GLenum type;
        bool is_normalised;
        size_t offset;
    } attributes[] = {{3, GL_FLOAT, false, offsetof(rp_mesh_vertex, position)},
                      {3, GL_FLOAT, false, offsetof(rp_mesh_vertex, normal)},
                      {4, GL_FLOAT, false, offsetof(rp_mesh_vertex, uvs)},
                      {4, GL_UNSIGNED_BYTE, true, offsetof(rp_mesh_vertex, colour)},
                      {4, GL_UNSIGNED_BYTE, true, offsetof(rp_mesh_vertex, far_colour)},
                      {4, GL_UNSIGNED_SHORT, false, offsetof(rp_mesh_vertex, joints)},
                      {4, GL_FLOAT, false, offsetof(rp_mesh_vertex, weights)},
                      {2, GL_UNSIGNED_BYTE, false, offsetof(rp_mesh_vertex, material)},
                      {3, GL_FLOAT, false, offsetof(rp_mesh_vertex, depth_offset)}};
    for (GLuint index = 0; index < sizeof attributes / sizeof attributes[0]; index++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const void *offset = (const void *)attributes[index].offset;
        glEnableVertexAttribArray(index);
        glVertexAttribPointer(index, attributes[index].width, attributes[index].type,
                              attributes[index].is_normalised, sizeof(rp_mesh_vertex), offset);
    }
}

static float cutoff_of(const rp_mesh_material *material) {
    if (material->blend == RP_BLEND_DITHER) {
        return dithered_cutoff;
    }
    return material->blend == RP_BLEND_MASK ? material->cutoff : 0;
}

static material_rows rows_of(const rp_mesh_material *material) {
    bool is_pbr = material->shading == RP_SHADING_PBR;
    return (material_rows){{
        glms_vec4(material->colour, material->opacity),
        glms_vec4(is_pbr ? material->glow_colour : material->shadow_colour, material->glow),
        {{material->metal, material->roughness, material->fixed_shadow, material->shadow_mask}},
        {{material->highlight, material->lighting, material->subsurface, material->outline}},
        {{(float)material->shading + 1, cutoff_of(material), material->is_double_sided,
          material->has_vertex_shadow}},
        {{material->depth_offset, is_pbr && material->has_glow_colour ? 1 : 0, material->blood}},
        {{material->normal_strength, material->fixed_shadow_strength, material->flow_strength,
          material->flow_speed}},
    }};
}

void rp_material_table_fill(rp_table *table, const rp_mesh_material *materials, size_t count) {
    material_rows rows[RP_MESH_MATERIALS];
    for (size_t index = 0; index < count; index++) {
        rows[index] = rows_of(&materials[index]);
    }
    rp_table_fill(table, rows, count * sizeof rows[0]);
}

void rp_mesh_buffer_copy_offsets(rp_mesh_buffer *buffer, const rp_mesh *mesh) {
    rp_table_fill(&buffer->offsets, mesh->offsets,
                  (mesh->offset_count + 1) * sizeof *mesh->offsets);
}

static void copy_mesh(rp_mesh_buffer *buffer, const rp_mesh *mesh) {
    glGenVertexArrays(1, &buffer->array);
    glBindVertexArray(buffer->array);
    buffer->buffers[0] = rp_buffer_create(GL_ARRAY_BUFFER, mesh->vertices,
                                          mesh->vertex_count * sizeof *mesh->vertices);
    buffer->buffers[1] = rp_buffer_create(GL_ELEMENT_ARRAY_BUFFER, mesh->indices,
                                          mesh->index_count * sizeof *mesh->indices);
    lay_out_vertices();
    rp_material_table_fill(&buffer->materials, mesh->materials, mesh->material_count);
    rp_mesh_buffer_copy_offsets(buffer, mesh);
}

static GLuint create_texture(rp_bitmap bitmap) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bitmap.width, bitmap.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, bitmap.pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

static void copy_bitmaps(rp_mesh_buffers *buffers, const rp_mesh *mesh) {
    for (size_t index = 0; index < mesh->material_count * RP_MAPS; index++) {
        uint8_t number = mesh->materials[index / RP_MAPS].maps[index % RP_MAPS].bitmap;
        if (buffers->textures[number] == 0) {
            buffers->textures[number] =
                create_texture(rp_bitmaps_get(&buffers->meshes->library.bitmaps, number));
        }
    }
}

static void delete_table(const rp_table *table) {
    glDeleteTextures(1, &table->texture);
    glDeleteBuffers(1, &table->buffer);
}

static void delete_all(rp_mesh_buffers *buffers) {
    for (size_t index = 0; index < buffers->count; index++) {
        const rp_mesh_buffer *buffer = &buffers->items[index];
        glDeleteVertexArrays(1, &buffer->array);
        glDeleteBuffers(2, buffer->buffers);
        delete_table(&buffer->materials);
        delete_table(&buffer->offsets);
    }
    glDeleteTextures(RP_BITMAPS, buffers->textures);
    *buffers = (rp_mesh_buffers){0};
}

void rp_mesh_buffers_update(rp_mesh_buffers *buffers, const rp_meshes *meshes) {
    if (buffers->meshes != meshes || buffers->revision != meshes->revision) {
        delete_all(buffers);
        buffers->meshes = meshes;
        buffers->revision = meshes->revision;
    }
    for (; buffers->count < meshes->count; buffers->count++) {
        copy_mesh(&buffers->items[buffers->count], meshes->items[buffers->count]);
        copy_bitmaps(buffers, meshes->items[buffers->count]);
    }
}

void rp_mesh_buffers_set_map(rp_mesh_buffers *buffers, rp_gpu *gpu, const char *name, rp_map map) {
    static const GLint wraps[] = {[RP_WRAP_REPEAT] = GL_REPEAT,
                                  [RP_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [RP_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint texture = buffers->textures[map.bitmap];
    rp_map *state = &buffers->states[map.bitmap];
    if (memcmp(state, &map, sizeof map) != 0) {
        *state = map;
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[map.wraps[0]]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[map.wraps[1]]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                        map.is_nearest ? GL_NEAREST : GL_LINEAR);
    }
    rp_set_texture(gpu, name, GL_TEXTURE_2D, texture);
}
