// A temporary working directory, in which a test writes files and runs the real program.
#ifndef RP_TESTS_CLI_WORKSPACE_H
#define RP_TESTS_CLI_WORKSPACE_H

#include "base/arena.h"
#include "support/check.h"

typedef struct {
    rp_arena arena;
    const char *root;
} workspace;

#define WORKSPACE_TEST(name) \
    cmocka_unit_test_setup_teardown(name, workspace_set_up, workspace_tear_down)

int workspace_set_up(void **state);
int workspace_tear_down(void **state);

// Makes the folders too.
void workspace_write_bytes(workspace *space, const char *path, const char *bytes, size_t size);

// So that samples are legible in C, a backtick in these two stands for a double quote.
void workspace_write(workspace *space, const char *path, const char *text);
const char *workspace_quoted(workspace *space, const char *text);

char *workspace_read(workspace *space, const char *path);

// Runs a shell command with `riposte` on the path, and asserts its exit status. Returns its
// standard output and error together.
const char *workspace_run(workspace *space, int status, const char *command);

#endif
