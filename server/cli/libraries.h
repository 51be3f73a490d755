// The shared libraries that --module names. Nothing else ever loads one, and none is unloaded.
#ifndef RP_CLI_LIBRARIES_H
#define RP_CLI_LIBRARIES_H

#include "command/arguments.h"
#include "module/modules.h"

rp_flag rp_module_flag(const char **paths);

// `paths` are parted by commas, or NULL. False after printing why one cannot be used.
bool rp_load_libraries(rp_modules *modules, const char *paths);

// As rp_arguments_parse, and then loads the libraries that its flags have put in `*paths`.
bool rp_arguments_parse_with_modules(rp_arguments *arguments, const rp_usage *usage,
                                     const char *const *paths, rp_modules *modules);

#endif
