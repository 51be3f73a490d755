// Counts what is taken from the heap, in a program that is linked by riposte_watch_heap.
#ifndef RP_TESTS_LINK_HEAP_WATCH_H
#define RP_TESTS_LINK_HEAP_WATCH_H

#include <stdint.h>

extern _Atomic uint32_t allocations_in_ticks;
extern _Atomic uint32_t allocations_elsewhere;

#endif
