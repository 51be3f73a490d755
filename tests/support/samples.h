// Files that other people made. They are not part of the project: they are looked for in
// $RIPOSTE_SAMPLES, or else in shared/samples beside it.
#ifndef RP_TESTS_SAMPLES_H
#define RP_TESTS_SAMPLES_H

#include "base/arena.h"
#include "support/check.h"

#include <stdlib.h>
#include <unistd.h>

// The path of a file or folder among them. If it is absent, says so and skips the test.
static inline const char *sample_path(rp_arena *arena, const char *name) {
    const char *given = getenv("RIPOSTE_SAMPLES");
    const char *path = rp_arena_format(
        arena, "%s/%s", given != NULL ? given : SOURCE_FOLDER "/../shared/samples", name);
    if (access(path, R_OK) != 0) {
        print_message("There is no %s, so no outside sample is checked.\n", path);
        skip();
    }
    return path;
}

#endif
