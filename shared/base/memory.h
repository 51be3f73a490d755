// The heap, and lists that grow on it. Every size that comes from outside is bounded before it gets
// here. Running out of memory ends the process, except under a guard: see base/heap.h. The SDK has
// guards, so what it runs must free with rp_free; for anything else, that is free.
#ifndef RP_BASE_MEMORY_H
#define RP_BASE_MEMORY_H

#include "base/compiler.h"

#include <stddef.h>
#include <stdint.h>

#define RP_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Returns zeroed memory for rp_free(), never NULL.
void *rp_allocate(size_t count, size_t size) RP_NEVER_NULL;

// The same but not zeroed, so that what is never written takes no resident memory.
void *rp_allocate_untouched(size_t count, size_t size) RP_NEVER_NULL;

void rp_free(void *memory);

// Returns `items`, moved if need be, with room for `wanted` of them. New room is zeroed.
void *rp_grow(void *items, uint32_t *capacity, size_t wanted, size_t size) RP_NEVER_NULL;

// A list is empty when zeroed, and is released with rp_free(list.items).
#define RP_LIST(type)      \
    struct {               \
        type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

// NOLINTBEGIN(bugprone-sizeof-expression): an item may well be a pointer.
#define RP_LIST_RESERVE(list, wanted) \
    ((list).items = rp_grow((list).items, &(list).capacity, (wanted), sizeof *(list).items))
// NOLINTEND(bugprone-sizeof-expression)

// Gives a pointer to a new last item, for the caller to fill in.
#define RP_LIST_PUSH(list) \
    (RP_LIST_RESERVE(list, (size_t)(list).count + 1), &(list).items[(list).count++])

// Starts to load memory that will soon be needed, since a server's tick begins with cold caches.
// The range need not be valid.
static inline void rp_prefetch(const void *start, size_t size) {
    const size_t line_bytes = 64;
    for (size_t offset = 0; offset < size; offset += line_bytes) {
        RP_PREFETCH((const void *)((uintptr_t)start + offset)); // NOLINT(performance-no-int-to-ptr)
    }
}

#endif
