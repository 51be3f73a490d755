// Memory that is handed out piece by piece and released all at once. An arena is ready when zeroed.
#ifndef RP_BASE_ARENA_H
#define RP_BASE_ARENA_H

#include "base/compiler.h"

#include <stdarg.h>
#include <stddef.h>

typedef struct rp_arena_chunk rp_arena_chunk;

typedef struct {
    rp_arena_chunk *chunks;
    char *next;
    size_t room_bytes;
} rp_arena;

// Returns zeroed memory, aligned for any type.
void *rp_arena_take(rp_arena *arena, size_t size) RP_NEVER_NULL;

#define RP_ARENA_NEW(arena, type, count) ((type *)rp_arena_take(arena, sizeof(type) * (count)))

// Makes sure that the next `size` bytes need nothing from the heap.
void rp_arena_reserve(rp_arena *arena, size_t size);

// Asks the system to back the next bytes of what is reserved with pages of 2 MiB, as far as they
// fill such pages. One that is touched is resident as a whole.
void rp_arena_use_large_pages(rp_arena *arena, size_t size);

// The copy is followed by a NUL, so a copy of text is a string.
void *rp_arena_copy(rp_arena *arena, const void *bytes, size_t size);

char *rp_arena_format(rp_arena *arena, const char *format, ...) RP_PRINTF(2, 3);
char *rp_arena_format_list(rp_arena *arena, const char *format, va_list arguments) RP_PRINTF(2, 0);

void rp_arena_release(rp_arena *arena);

#endif
