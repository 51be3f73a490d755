#include "host/heap.h"

#include <malloc.h>

enum { LARGE_BLOCK_BYTES = 48 << 10 };

void rp_heap_stay_lazy(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
#endif
    rp_heap_give_back();
}

void rp_heap_give_back(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
