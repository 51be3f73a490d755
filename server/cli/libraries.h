// The shared libraries that --module names. Nothing else ever loads one, and none is unloaded.
#ifndef RP_CLI_LIBRARIES_H
#define RP_CLI_LIBRARIES_H

#include "cli/arguments.h"
#include "module/modules.h"

rp_flag rp_module_flag(const char **paths);

// `paths` are parted by commas, or NULL. False after printing why one cannot be used.
bool rp_load_libraries(rp_modules *modules, const char *paths);

#endif
