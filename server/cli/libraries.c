#include "cli/libraries.h"

#include "cli/output.h"

#include <dlfcn.h>
#include <string.h>

rp_flag rp_module_flag(const char **paths) {
    return (rp_flag){"--module", "FILE,...", "Load these shared libraries as modules",
                     .text = paths};
}

static bool load_library(rp_modules *modules, const char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        rp_complain("cannot load a module: %s", dlerror());
        return false;
    }
    void *symbol = dlsym(library, "riposte_module");
    if (symbol == NULL) {
        rp_complain("%s is not a module: it exports no function riposte_module", path);
        return false;
    }
    rp_module_entry *entry;
    memcpy((void *)&entry, (const void *)&symbol, sizeof symbol);
    char error[RP_MODULE_ERROR_BYTES];
    if (!rp_modules_add(modules, entry, error)) {
        rp_complain("%s: %s", path, error);
        return false;
    }
    return true;
}

// Given a name without a slash, the system would search its own folders.
bool rp_load_libraries(rp_modules *modules, const char *paths) {
    rp_arena arena = {0};
    bool is_loaded = true;
    for (const char *next = paths; is_loaded && next != NULL && *next != '\0';) {
        size_t length = strcspn(next, ",");
        const char *folder = memchr(next, '/', length) == NULL ? "./" : "";
        is_loaded =
            load_library(modules, rp_arena_format(&arena, "%s%.*s", folder, (int)length, next));
        next += length + (next[length] == ',');
    }
    rp_arena_release(&arena);
    return is_loaded;
}

bool rp_arguments_parse_with_modules(rp_arguments *arguments, const rp_usage *usage,
                                     const char *const *paths, rp_modules *modules) {
    if (!rp_arguments_parse(arguments, usage)) {
        return false;
    }
    if (!rp_load_libraries(modules, *paths)) {
        arguments->status = RP_EXIT_FAILURE;
        return false;
    }
    return true;
}
