#include "cli/sibling.h"

#include "cli/output.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

const char *rp_program_folder(rp_arena *arena) {
    char program[PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) <= 0) {
        return NULL;
    }
    return rp_arena_copy(arena, program, (size_t)(strrchr(program, '/') - program));
}

static void become(rp_arena *arena, const char *folder, const char *command,
                   rp_arguments arguments) {
    char **words = RP_ARENA_NEW(arena, char *, arguments.count + 2);
    words[0] = rp_arena_format(arena, "%s/riposte-%s", folder, command);
    for (uint32_t index = 0; index < arguments.count; index++) {
        words[index + 1] = arguments.words[index];
    }
    execv(words[0], words);
    if (errno == ENOENT) {
        rp_complain("\"%s\" needs %s: install the package riposte-tools, or build with "
                    "RIPOSTE_TOOLS",
                    command, words[0]);
    } else {
        rp_complain("cannot run %s: %s", words[0], strerror(errno));
    }
}

int rp_run_sibling(const char *command, rp_arguments arguments) {
    rp_arena arena = {0};
    const char *folder = rp_program_folder(&arena);
    if (folder != NULL) {
        become(&arena, folder, command, arguments);
    } else {
        rp_complain("cannot tell where riposte is installed; run riposte-%s itself", command);
    }
    rp_arena_release(&arena);
    return RP_EXIT_FAILURE;
}
