// The modules that a program has been given, and the record of them that goes with a game's files.
#ifndef RP_MODULE_MODULES_H
#define RP_MODULE_MODULES_H

#include "content/files.h"
#include "content/value.h"
#include "riposte/module.h"

enum {
    RP_MAX_MODULES = 16,
    RP_MAX_MODULE_NAME_BYTES = 32,
    RP_MAX_MODULE_KEYS = 64,
    RP_MAX_MODULE_STATE_BYTES = 1 << 20,
    RP_MAX_MODULE_BODIES = 256,
    RP_MODULE_ERROR_BYTES = 512,
};

// Among the files that a server sends and records: the name and version of each of its modules.
#define RP_MODULE_RECORD_FILE "modules.lock"

// Ready when zeroed.
typedef struct rp_modules {
    const rp_module *items[RP_MAX_MODULES];
    uint32_t count;
} rp_modules;

// Checks all that the entry point gives. False after writing what is wrong.
bool rp_modules_add(rp_modules *modules, rp_module_entry *entry, char error[RP_MODULE_ERROR_BYTES]);

// `modules` may be NULL.
const rp_module *rp_modules_find(const rp_modules *modules, const char *name);

// On a server: lets the files use these modules, which may be NULL, and adds the record of them.
void rp_modules_attach(const rp_modules *modules, rp_files *files);

// An object of name: version; or NULL.
const rp_value *rp_modules_recorded(const rp_files *files, rp_arena *arena);

bool rp_is_module_name(const char *name);

#endif
