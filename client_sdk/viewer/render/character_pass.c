#include "render/passes.h"

bool rp_character_pass_create(rp_character_pass *pass, bool is_fine) {
    pass->programs[RP_DRAW_DEPTH] = rp_program_create("character.vert", "shadow.frag", false);
    pass->programs[RP_DRAW_LIT] = rp_program_create("character.vert", "figure.frag", is_fine);
    glGenBuffers(1, &pass->joint_buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, pass->joint_buffer);
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + RP_UNIT_JOINTS);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, pass->joint_buffer);
    return pass->programs[RP_DRAW_DEPTH] != 0 && pass->programs[RP_DRAW_LIT] != 0;
}

static GLuint upload(GLenum target, const void *bytes, size_t size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}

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
        mesh->buffers[0] =
            upload(GL_ARRAY_BUFFER, costume->vertices, costume->vertex_count * sizeof(rp_vertex));
        mesh->buffers[1] = upload(GL_ELEMENT_ARRAY_BUFFER, costume->indices,
                                  costume->index_count * sizeof(uint32_t));
        lay_out_vertices();
        mesh->index_count = (GLsizei)costume->index_count;
    }
}

void rp_character_pass_load(rp_character_pass *pass, const rp_picture *picture) {
    pass->picture = picture;
    glBindBuffer(GL_TEXTURE_BUFFER, pass->joint_buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(picture->joint_count * sizeof(rp_drawn_joint)),
                 picture->joints, GL_STREAM_DRAW);
}

// Back faces are drawn too, since a model may be open, or mirrored.
void rp_character_pass_draw(const rp_character_pass *pass, rp_draw_mode mode,
                            const mat4s *projection) {
    GLuint program = pass->programs[mode];
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                       projection->raw[0]);
    GLint first_joint = glGetUniformLocation(program, "first_joint");
    GLint side_and_glow = glGetUniformLocation(program, "side_and_glow");
    vec4s planes[6];
    glms_frustum_planes(*projection, planes);
    for (size_t index = 0; index < pass->picture->character_count; index++) {
        const rp_drawn_character *character = &pass->picture->characters[index];
        if (rp_is_within(planes, character->centre, character->reach)) {
            const rp_character_mesh *mesh = &pass->meshes[character->costume];
            rp_colour side = character->colour;
            glUniform1i(first_joint, (GLint)character->first_joint);
            glUniform4f(side_and_glow, side.red, side.green, side.blue, character->glow);
            glBindVertexArray(mesh->array);
            glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL);
        }
    }
}
