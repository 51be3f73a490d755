#include "command/sibling.h"

#include "command/output.h"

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

// The manual page is made from every command's help, so that must not fail.
static int explain_absence(const char *command, rp_arguments arguments) {
    if (arguments.count == 1 && strcmp(arguments.words[0], "--help") == 0) {
        printf("Usage: riposte %s ARGUMENTS\n\nIt needs the program riposte-%s: " RP_SIBLING_REMEDY
               ".\n",
               command, command);
        return RP_EXIT_SUCCESS;
    }
    rp_complain("\"%s\" needs the program riposte-%s beside riposte: " RP_SIBLING_REMEDY, command,
                command);
    return RP_EXIT_FAILURE;
}

static int become(rp_arena *arena, const char *folder, const char *command,
                  rp_arguments arguments) {
    char **words = RP_ARENA_NEW(arena, char *, arguments.count + 2);
    words[0] = rp_arena_format(arena, "%s/riposte-%s", folder, command);
    for (uint32_t index = 0; index < arguments.count; index++) {
        words[index + 1] = arguments.words[index];
    }
    execv(words[0], words);
    if (errno == ENOENT) {
        return explain_absence(command, arguments);
    }
    rp_complain("cannot run %s: %s", words[0], strerror(errno));
    return RP_EXIT_FAILURE;
}

int rp_run_sibling(const char *command, rp_arguments arguments) {
    rp_arena arena = {0};
    const char *folder = rp_program_folder(&arena);
    int status = RP_EXIT_FAILURE;
    if (folder != NULL) {
        status = become(&arena, folder, command, arguments);
    } else {
        rp_complain("cannot tell where riposte is installed; run riposte-%s itself", command);
    }
    rp_arena_release(&arena);
    return status;
}
