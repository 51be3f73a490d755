#include "render/program.h"

#include "scene/say.h"

#include <stdio.h>
#include <string.h>

enum { LOG_BYTES = 1024, MOST_PIECES = 256, MOST_FILES = 64, LINE_MARK_BYTES = 32 };

const char *const rp_quality_names[] = {"low", "medium", "high", NULL};

// A shader's text, as pieces of the embedded files.
typedef struct {
    GLsizei count;
    const char *pieces[MOST_PIECES];
    GLint lengths[MOST_PIECES];
    char marks[MOST_PIECES][LINE_MARK_BYTES];
    size_t file_count;
    const rp_shader_file *files[MOST_FILES]; // as the driver numbers them, from 1
} source;

static void add_piece(source *text, const char *piece, size_t length) {
    if (text->count < MOST_PIECES) {
        text->pieces[text->count] = piece;
        text->lengths[text->count++] = (GLint)length;
    }
}

static void add_text(source *text, const char *piece) {
    add_piece(text, piece, strlen(piece));
}

static void mark_line(source *text, int line, size_t file_number) {
    char *mark = text->marks[text->count % MOST_PIECES];
    snprintf(mark, LINE_MARK_BYTES, "\n#line %d %zu\n", line, file_number);
    add_text(text, mark);
}

static const rp_shader_file *find_file(const char *name, size_t length) {
    for (const rp_shader_file *file = rp_shader_files; file->name != NULL; file++) {
        if (strlen(file->name) == length && memcmp(file->name, name, length) == 0) {
            return file;
        }
    }
    return NULL;
}

static bool is_included(const source *text, const rp_shader_file *file) {
    for (size_t index = 0; index < text->file_count; index++) {
        if (text->files[index] == file) {
            return true;
        }
    }
    return false;
}

static int line_of(const rp_shader_file *file, const char *place) {
    int line = 1;
    for (const char *at = file->text; at < place; at++) {
        line += *at == '\n';
    }
    return line;
}

static void include(source *text, const char *name, size_t length) {
    static const char directive[] = "#include \"";
    const rp_shader_file *file = find_file(name, length);
    if (file == NULL || text->file_count == MOST_FILES) {
        add_text(text, "\n#error cannot include ");
        add_piece(text, name, length);
        add_text(text, "\n");
        return;
    }
    if (is_included(text, file)) {
        return;
    }
    text->files[text->file_count++] = file;
    size_t number = text->file_count;
    const char *rest = file->text;
    mark_line(text, 1, number);
    for (const char *found; (found = strstr(rest, directive)) != NULL;) {
        const char *inner = found + strlen(directive);
        add_piece(text, rest, (size_t)(found - rest));
        include(text, inner, strcspn(inner, "\"\n"));
        rest = inner + strcspn(inner, "\n");
        mark_line(text, line_of(file, rest), number);
    }
    add_text(text, rest);
}

static bool report_mistake(GLuint shader, const char *name, const source *text) {
    char log[LOG_BYTES] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    rp_say_failure("the shader %s does not compile: %s", name, log);
    for (size_t index = 0; index < text->file_count; index++) {
        rp_say_failure("  its file %zu is %s", index + 1, text->files[index]->name);
    }
    return false;
}

static bool attach(GLuint program, GLenum stage, const char *name, const rp_recipe *recipe) {
    static const char *const qualities[RP_QUALITIES] = {
        "#define QUALITY LOW\n", "#define QUALITY MEDIUM\n", "#define QUALITY HIGH\n"};
    source text = {0};
    add_text(&text, "#version 330 core\n");
    add_text(&text, qualities[recipe->quality]);
    add_text(&text, recipe->defines);
    include(&text, "common.glsl", strlen("common.glsl"));
    include(&text, name, strlen(name));
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, text.count, text.pieces, text.lengths);
    glCompileShader(shader);
    GLint is_compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return is_compiled || report_mistake(shader, name, &text);
}

static bool link_stages(GLuint program, const char *name) {
    glLinkProgram(program);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    char log[LOG_BYTES] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return is_linked || rp_say_failure("the shader %s does not link: %s", name, log);
}

GLuint rp_program_create(const rp_recipe *recipe) {
    GLuint program = glCreateProgram();
    if (!attach(program, GL_VERTEX_SHADER, recipe->vertex_file, recipe) ||
        !attach(program, GL_FRAGMENT_SHADER, recipe->fragment_file, recipe) ||
        !link_stages(program, recipe->fragment_file)) {
        glDeleteProgram(program);
        return 0;
    }
    return program;
}
