// For the C that cmake/embed.cmake writes, which compiles a folder's files into a program.
#ifndef RP_DISK_EMBEDDING_H
#define RP_DISK_EMBEDDING_H

#include "content/files.h"

// `name` becomes the bytes of a file, and a NUL.
#define EMBED(name, path)                                                                   \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection"); \
    extern const uint8_t name[] __attribute__((visibility("hidden")))

#endif
