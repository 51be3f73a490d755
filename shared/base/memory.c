#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_abort(void *memory) {
    if (memory == NULL) {
        fputs("riposte: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *rp_allocate(size_t count, size_t size) {
    return or_abort(calloc(count > 0 ? count : 1, size > 0 ? size : 1));
}

void *rp_allocate_untouched(size_t count, size_t size) {
    return or_abort(count > 0 && size > 0 && count <= SIZE_MAX / size ? malloc(count * size)
                                                                      : NULL);
}

void *rp_grow(void *items, uint32_t *capacity, size_t wanted, size_t size) {
    if (items != NULL && wanted <= *capacity) {
        return items;
    }
    size_t grown = *capacity > 0 ? *capacity : 4;
    while (grown < wanted) {
        grown *= 2;
    }
    if (items == NULL && grown <= UINT32_MAX) {
        // Unlike clearing it by hand, this leaves room that is never used out of memory.
        *capacity = (uint32_t)grown;
        return rp_allocate(grown, size);
    }
    char *moved = or_abort(grown <= UINT32_MAX ? realloc(items, grown * size) : NULL);
    memset(moved + *capacity * size, 0, (grown - *capacity) * size);
    *capacity = (uint32_t)grown;
    return moved;
}
