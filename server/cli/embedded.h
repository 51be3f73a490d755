// Folders that the build compiles into the program, so that it needs no files beside it. Each list
// ends with an entry that has no path.
#ifndef RP_CLI_EMBEDDED_H
#define RP_CLI_EMBEDDED_H

#include "content/files.h"

extern const rp_file rp_sample_files[];  // server/games/arena
extern const rp_file rp_starter_files[]; // server/games/starter
extern const rp_file rp_schema_files[];  // schemas

// For the C that the build writes: `name` becomes the bytes of a file, and a NUL.
#define EMBED(name, path)                                                                   \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection"); \
    extern const uint8_t name[] __attribute__((visibility("hidden")))

#endif
