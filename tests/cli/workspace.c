#include "cli/workspace.h"

#include "content/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

int workspace_set_up(void **state) {
    workspace *space = rp_allocate(1, sizeof *space);
    *state = space;
    space->root = mkdtemp(rp_arena_format(&space->arena, "%s/riposte-cli-XXXXXX", P_tmpdir));
    return space->root != NULL ? chdir(space->root) : -1;
}

int workspace_tear_down(void **state) {
    workspace *space = *state;
    int status = chdir(P_tmpdir);
    workspace_run(space, 0, rp_arena_format(&space->arena, "rm -r '%s'", space->root));
    rp_arena_release(&space->arena);
    free(space);
    return status;
}

void workspace_write_bytes(workspace *space, const char *path, const char *bytes, size_t size) {
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        mkdir(rp_arena_copy(&space->arena, path, (size_t)(slash - path)), 0777);
    }
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

const char *workspace_quoted(workspace *space, const char *text) {
    char *copy = rp_arena_copy(&space->arena, text, strlen(text));
    for (char *at = strchr(copy, '`'); at != NULL; at = strchr(at, '`')) {
        *at = '"';
    }
    return copy;
}

void workspace_write(workspace *space, const char *path, const char *text) {
    workspace_write_bytes(space, path, workspace_quoted(space, text), strlen(text));
}

static char *read_all(workspace *space, FILE *stream) {
    assert_non_null(stream);
    rp_text text = {0};
    char bytes[4096];
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, stream)) > 0;) {
        rp_text_add_bytes(&text, bytes, size);
    }
    return (char *)rp_text_finish(&text, &space->arena);
}

char *workspace_read(workspace *space, const char *path) {
    FILE *stream = fopen(path, "r");
    char *text = read_all(space, stream);
    fclose(stream);
    return text;
}

const char *workspace_run(workspace *space, int status, const char *command) {
    const char *script =
        rp_arena_format(&space->arena, "exec 2>&1; PATH='%s':$PATH; %s", PROGRAM_FOLDER, command);
    FILE *stream = popen(script, "r");
    const char *output = read_all(space, stream);
    int outcome = pclose(stream);
    if (!WIFEXITED(outcome) || WEXITSTATUS(outcome) != status) {
        fail_msg("%s\nexited with %d, not %d:\n%s", command, WEXITSTATUS(outcome), status, output);
    }
    return output;
}
