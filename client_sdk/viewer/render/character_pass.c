#include "render/character_pass.h"

static void lay_out_vertices(void) {
    static const struct {
        GLint width;
        GLenum type;
        size_t offset;
    } attributes[] = {{3, GL_FLOAT, offsetof(rp_vertex, position)},
                      {3, GL_FLOAT, offsetof(rp_vertex, normal)},
                      {4, GL_UNSIGNED_BYTE, offsetof(rp_vertex, colour)},
                      {4, GL_UNSIGNED_SHORT, offsetof(rp_vertex, joints)},
                      {4, GL_FLOAT, offsetof(rp_vertex, weights)}};
    for (GLuint index = 0; index < sizeof attributes / sizeof attributes[0]; index++) {
        GLenum type = attributes[index].type;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const void *offset = (const void *)attributes[index].offset;
        glEnableVertexAttribArray(index);
        glVertexAttribPointer(index, attributes[index].width, type, type == GL_UNSIGNED_BYTE,
                              sizeof(rp_vertex), offset);
    }
}

void rp_character_pass_dress(rp_character_pass *pass, const rp_wardrobe *wardrobe) {
    for (size_t index = 0; index < wardrobe->count; index++) {
        const rp_costume *costume = &wardrobe->costumes[index];
        rp_character_mesh *mesh = &pass->meshes[index];
        glDeleteVertexArrays(1, &mesh->array);
        glDeleteBuffers(2, mesh->buffers);
        glGenVertexArrays(1, &mesh->array);
        glBindVertexArray(mesh->array);
        mesh->buffers[0] = rp_buffer_create(GL_ARRAY_BUFFER, costume->vertices,
                                            costume->vertex_count * sizeof(rp_vertex));
        mesh->buffers[1] = rp_buffer_create(GL_ELEMENT_ARRAY_BUFFER, costume->indices,
                                            costume->index_count * sizeof(uint32_t));
        lay_out_vertices();
        mesh->index_count = costume->index_count;
    }
}

void rp_character_pass_load(rp_character_pass *pass, const rp_picture *picture) {
    rp_table_fill(&pass->joints, picture->joints, picture->joint_count * sizeof(rp_drawn_joint));
}

// Back faces are drawn too, since a model may be open, or mirrored.
void rp_character_pass_draw(const rp_character_pass *pass, const rp_drawing *drawing) {
    rp_gpu *gpu = drawing->gpu;
    const rp_picture *picture = drawing->frame->picture;
    rp_drawing_use(drawing, "character.vert", "figure.frag");
    rp_set_texture(gpu, "joint_rows", GL_TEXTURE_BUFFER, pass->joints.texture);
    for (size_t index = 0; index < picture->character_count; index++) {
        const rp_drawn_character *character = &picture->characters[index];
        if (rp_is_within(drawing->planes, character->centre, character->reach)) {
            const rp_character_mesh *mesh = &pass->meshes[character->costume];
            rp_colour side = character->colour;
            rp_set_int(gpu, "first_joint", (int)character->first_joint);
            rp_set_vec4(gpu, "side_and_glow",
                        (vec4s){{side.red, side.green, side.blue, character->glow}});
            glBindVertexArray(mesh->array);
            rp_draw_triangles(gpu, GL_UNSIGNED_INT, 0, mesh->index_count, 1);
        }
    }
}
