// Bounds work whose size a stranger chooses, such as compiling a server's game. It is counted, not
// timed: a byte that is allocated costs 1, even if it is freed again, and a search pays for its
// steps. Work that costs too much fails the guard's heap, which is the only way out of it: see
// base/heap.h.
#ifndef RP_BASE_EFFORT_H
#define RP_BASE_EFFORT_H

#include <stdbool.h>
#include <stdint.h>

struct rp_heap;

enum {
    RP_EFFORT_OF_COMPARISON = 4, // of two short texts
    RP_EFFORT_FOR_BYTE_OF_LIMIT = 4,
};

// The allowance follows from the heap's limit. These do nothing without a guard or a limit.
void rp_effort_begin(void);
void rp_effort_spend(uint64_t effort);
void rp_effort_end(void);

bool rp_heap_is_overworked(const struct rp_heap *heap);

#endif
