#include "cli/libraries.h"

#include "command/output.h"
#include "command/sibling.h"

#include <dlfcn.h>
#include <string.h>

rp_flag rp_module_flag(const char **paths) {
    return (rp_flag){"--module", "FILE,...",
                     "Load these modules: files, or names of installed ones", .text = paths};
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

static const char *installed_module(rp_arena *arena, const char *name) {
    const char *folder = rp_program_folder(arena);
    if (folder == NULL) {
        rp_complain("cannot tell where \"%s\" is installed; give the module's file", name);
        return NULL;
    }
    return rp_arena_format(arena, "%s/" RP_INSTALLED_MODULES "/%s.so", folder, name);
}

// Given a file's name without a slash, the system would search its own folders.
static const char *module_path(rp_arena *arena, const char *given) {
    if (strchr(given, '/') != NULL) {
        return given;
    }
    if (strchr(given, '.') != NULL) {
        return rp_arena_format(arena, "./%s", given);
    }
    return installed_module(arena, given);
}

bool rp_load_libraries(rp_modules *modules, const char *paths) {
    rp_arena arena = {0};
    bool is_loaded = true;
    for (const char *next = paths; is_loaded && next != NULL && *next != '\0';) {
        size_t length = strcspn(next, ",");
        const char *path = module_path(&arena, rp_arena_format(&arena, "%.*s", (int)length, next));
        is_loaded = path != NULL && load_library(modules, path);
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
