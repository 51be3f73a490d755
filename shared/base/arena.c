#include "base/arena.h"

#include "base/memory.h"
#include "base/poison.h"
#include "base/system.h"

#include <stdio.h>
#include <string.h>

// A build for fuzzing leaves a gap after each piece, so that the sanitizer sees an overrun.
#ifndef RP_ARENA_GAP_BYTES
#define RP_ARENA_GAP_BYTES 0
#endif

enum { CHUNK_BYTES = 32 << 10, ALIGNMENT = RP_MOST_ALIGNMENT };

struct rp_arena_chunk {
    rp_arena_chunk *older;
    _Alignas(ALIGNMENT) char bytes[];
};

void rp_arena_reserve(rp_arena *arena, size_t size) {
    if (arena->chunks != NULL && size <= arena->room_bytes) {
        return;
    }
    size_t room = size > CHUNK_BYTES ? size : CHUNK_BYTES;
    rp_arena_chunk *chunk = rp_allocate(1, sizeof *chunk + room);
    chunk->older = arena->chunks;
    *arena = (rp_arena){.chunks = chunk, .next = chunk->bytes, .room_bytes = room};
}

void rp_arena_use_large_pages(rp_arena *arena, size_t size) {
    const size_t page_bytes = 2 << 20;
    size_t skipped = -(uintptr_t)arena->next % page_bytes;
    if (arena->room_bytes >= skipped + page_bytes) {
        arena->next += skipped;
        arena->room_bytes -= skipped;
        size = size < arena->room_bytes ? size : arena->room_bytes;
        rp_system_use_large_pages(arena->next, size / page_bytes * page_bytes);
    }
}

void *rp_arena_take(rp_arena *arena, size_t size) {
    size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + RP_ARENA_GAP_BYTES;
    rp_arena_reserve(arena, padded);
    void *taken = arena->next;
    if (RP_ARENA_GAP_BYTES > 0) {
        ASAN_POISON_MEMORY_REGION(arena->next + size, padded - size);
    }
    arena->next += padded;
    arena->room_bytes -= padded;
    return taken;
}

void *rp_arena_copy(rp_arena *arena, const void *bytes, size_t size) {
    void *copy = rp_arena_take(arena, size + 1);
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

char *rp_arena_format_list(rp_arena *arena, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = rp_arena_take(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *rp_arena_format(rp_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = rp_arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

void rp_arena_release(rp_arena *arena) {
    while (arena->chunks != NULL) {
        rp_arena_chunk *older = arena->chunks->older;
        rp_free(arena->chunks);
        arena->chunks = older;
    }
    *arena = (rp_arena){0};
}
