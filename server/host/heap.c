#include "host/heap.h"

#include <malloc.h>

enum { LARGE_BLOCK_BYTES = 48 << 10 };

void rp_heap_stay_lazy(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
    malloc_trim(0);
#endif
}
