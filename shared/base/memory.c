#include "base/memory.h"

#include "base/heap.h"

#include <string.h>

static size_t bytes_of(size_t count, size_t size) {
    if (count == 0 || size == 0) {
        return 1;
    }
    if (count > SIZE_MAX / size) {
        rp_out_of_memory();
    }
    return count * size;
}

void *rp_allocate(size_t count, size_t size) {
    return rp_heap_take(bytes_of(count, size), true);
}

void *rp_allocate_untouched(size_t count, size_t size) {
    return rp_heap_take(bytes_of(count, size), false);
}

void *rp_grow(void *items, uint32_t *capacity, size_t wanted, size_t size) {
    if (items != NULL && wanted <= *capacity) {
        return items;
    }
    size_t grown = *capacity > 0 ? *capacity : 4;
    while (grown < wanted) {
        if (grown > UINT32_MAX / 2) {
            rp_out_of_memory();
        }
        grown *= 2;
    }
    // Unlike clearing it by hand, rp_allocate leaves room that is never used out of memory.
    char *moved =
        items == NULL ? rp_allocate(grown, size) : rp_heap_resize(items, bytes_of(grown, size));
    if (items != NULL) {
        memset(moved + *capacity * size, 0, (grown - *capacity) * size);
    }
    *capacity = (uint32_t)grown;
    return moved;
}
