// Folders that the build compiles into the program, so that it needs no files beside it. Each list
// ends with an entry that has no path.
#ifndef RP_CLI_EMBEDDED_H
#define RP_CLI_EMBEDDED_H

#include "content/files.h"

extern const rp_file rp_sample_files[];  // server/games/arena
extern const rp_file rp_starter_files[]; // server/games/starter
extern const rp_file rp_schema_files[];  // schemas

#endif
