#include "base/heap.h"

#include "base/effort.h"
#include "base/memory.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

typedef struct {
    void *memory; // NULL in a place that is free
    size_t size;
} block;

struct rp_heap {
    rp_allocator allocator;
    bool is_guarded;
    atomic_bool has_failed;
    uint64_t effort_left; // 0 while none is counted
    bool is_overworked;

    atomic_bool is_locked; // guards the allocator and the rest
    block *blocks;         // a hash table with linear probing, at most half full
    size_t capacity;       // a power of two
    size_t count;
    size_t held_bytes; // in the blocks
    bool has_met_limit;
};

static _Thread_local rp_guard *present;

rp_guard *rp_guard_suspend(void) {
    rp_guard *guard = present;
    present = NULL;
    return guard;
}

void rp_guard_resume(rp_guard *guard) {
    present = guard;
}

static void *obtain(const rp_allocator *allocator, size_t size, bool is_zeroed) {
    if (allocator->allocate == NULL) {
        return is_zeroed ? calloc(1, size) : malloc(size);
    }
    rp_guard *guard = rp_guard_suspend();
    void *memory = allocator->allocate(allocator->context, size);
    rp_guard_resume(guard);
    return memory != NULL && is_zeroed ? memset(memory, 0, size) : memory;
}

static void release(rp_allocator allocator, block given) {
    if (allocator.release == NULL) {
        free(given.memory);
    } else if (given.memory != NULL) {
        rp_guard *guard = rp_guard_suspend();
        allocator.release(allocator.context, given.memory, given.size);
        rp_guard_resume(guard);
    }
}

// Only the tasks of one rp_client_pose ever contend, and seldom.
static void lock(rp_heap *heap) {
    while (atomic_exchange_explicit(&heap->is_locked, true, memory_order_acquire)) {
    }
}

static void unlock(rp_heap *heap) {
    atomic_store_explicit(&heap->is_locked, false, memory_order_release);
}

static size_t home_of(const rp_heap *heap, const void *memory) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return (size_t)((uintptr_t)memory * golden_ratio >> 32) & (heap->capacity - 1);
}

// Its place, or else the free one that it would get.
static block *find(const rp_heap *heap, const void *memory) {
    size_t place = home_of(heap, memory);
    while (heap->blocks[place].memory != NULL && heap->blocks[place].memory != memory) {
        place = (place + 1) & (heap->capacity - 1);
    }
    return &heap->blocks[place];
}

static void note(rp_heap *heap, block added) {
    block *place = find(heap, added.memory);
    heap->count += place->memory == NULL;
    heap->held_bytes += added.size - place->size;
    *place = added;
}

// Moves up the blocks that a search would no longer reach.
static void forget(rp_heap *heap, const block *gone) {
    heap->held_bytes -= gone->size;
    size_t mask = heap->capacity - 1;
    size_t gap = (size_t)(gone - heap->blocks);
    for (size_t next = (gap + 1) & mask; heap->blocks[next].memory != NULL;
         next = (next + 1) & mask) {
        size_t strayed = (next - home_of(heap, heap->blocks[next].memory)) & mask;
        if (strayed >= ((next - gap) & mask)) {
            heap->blocks[gap] = heap->blocks[next];
            gap = next;
        }
    }
    heap->blocks[gap] = (block){0};
    heap->count--;
}

// The table counts too, since for small blocks it is most of the cost.
static bool can_afford(rp_heap *heap, size_t size) {
    size_t limit = heap->allocator.limit_bytes;
    size_t held = heap->held_bytes + heap->capacity * sizeof(block);
    heap->has_met_limit |= limit != 0 && (held > limit || size > limit - held);
    return !heap->has_met_limit;
}

static bool make_room(rp_heap *heap) {
    if (heap->count < heap->capacity / 2) {
        return true;
    }
    block *old = heap->blocks;
    size_t old_capacity = heap->capacity;
    size_t capacity = old != NULL ? 2 * old_capacity : FIRST_CAPACITY;
    size_t size = capacity * sizeof(block);
    block *blocks = can_afford(heap, size) ? obtain(&heap->allocator, size, true) : NULL;
    if (blocks == NULL) {
        return false;
    }
    heap->blocks = blocks;
    heap->capacity = capacity;
    for (size_t place = 0; old != NULL && place < old_capacity; place++) {
        if (old[place].memory != NULL) {
            *find(heap, old[place].memory) = old[place];
        }
    }
    release(heap->allocator, (block){old, old_capacity * sizeof(block)});
    return true;
}

rp_heap *rp_heap_create(const rp_allocator *allocator) {
    rp_heap *heap = obtain(allocator, sizeof *heap, true);
    if (heap == NULL) {
        return NULL;
    }
    heap->allocator = *allocator;
    if (!make_room(heap)) {
        release(*allocator, (block){heap, sizeof *heap});
        return NULL;
    }
    return heap;
}

void rp_heap_destroy(rp_heap *heap) {
    for (size_t place = 0; heap->has_failed && place < heap->capacity; place++) {
        release(heap->allocator, heap->blocks[place]);
    }
    release(heap->allocator, (block){heap->blocks, heap->capacity * sizeof(block)});
    release(heap->allocator, (block){heap, sizeof *heap});
}

const rp_allocator *rp_heap_allocator(const rp_heap *heap) {
    return &heap->allocator;
}

bool rp_heap_has_failed(const rp_heap *heap) {
    return heap->has_failed;
}

bool rp_heap_is_guarded(const rp_heap *heap) {
    return heap->is_guarded;
}

void rp_heap_set_limit(rp_heap *heap, size_t limit_bytes) {
    heap->allocator.limit_bytes = limit_bytes;
}

bool rp_heap_has_met_limit(const rp_heap *heap) {
    return heap->has_met_limit;
}

void rp_undo_begin(rp_undo *undo, void (*run)(void *subject), void *subject) {
    if (present != NULL) {
        *undo = (rp_undo){present->undo, run, subject};
        present->undo = undo;
    }
}

void rp_undo_end(const rp_undo *undo) {
    if (present != NULL) {
        present->undo = undo->earlier;
    }
}

void rp_guard_begin(rp_guard *guard, rp_heap *heap) {
    guard->outer = present;
    guard->heap = heap;
    guard->is_first = !heap->is_guarded;
    guard->undo = NULL;
    if (guard->is_first) {
        heap->is_guarded = true;
    }
    present = guard;
}

void rp_guard_end(const rp_guard *guard) {
    if (guard->is_first) {
        guard->heap->is_guarded = false;
    }
    present = guard->outer;
}

bool rp_heap_run(rp_heap *heap, void (*work)(void *subject), void *subject) {
    if (heap->has_failed) {
        return false;
    }
    rp_guard guard;
    rp_guard_begin(&guard, heap);
    if (RP_SET_LANDING(guard) == 0) {
        work(subject);
    }
    rp_guard_end(&guard);
    return !heap->has_failed;
}

_Noreturn void rp_out_of_memory(void) {
    rp_guard *guard = present;
    if (guard == NULL) {
        fputs("riposte: out of memory\n", stderr);
        abort();
    }
    guard->heap->has_failed = true;
    while (guard->undo != NULL) {
        const rp_undo *undo = guard->undo;
        guard->undo = undo->earlier;
        undo->run(undo->subject);
    }
    RP_JUMP_TO(*guard);
}

void rp_effort_begin(void) {
    if (present != NULL) {
        uint64_t limit = present->heap->allocator.limit_bytes;
        bool is_countable = limit <= UINT64_MAX / RP_EFFORT_FOR_BYTE_OF_LIMIT;
        present->heap->effort_left = is_countable ? limit * RP_EFFORT_FOR_BYTE_OF_LIMIT : 0;
    }
}

void rp_effort_spend(uint64_t effort) {
    if (present == NULL || present->heap->effort_left == 0) {
        return;
    }
    if (effort >= present->heap->effort_left) {
        present->heap->is_overworked = true;
        rp_effort_end();
        rp_out_of_memory();
    }
    present->heap->effort_left -= effort;
}

void rp_effort_end(void) {
    if (present != NULL) {
        present->heap->effort_left = 0;
    }
}

bool rp_heap_is_overworked(const rp_heap *heap) {
    return heap->is_overworked;
}

static void *or_fail(void *memory) {
    if (memory == NULL) {
        rp_out_of_memory();
    }
    return memory;
}

void *rp_heap_take(size_t size, bool is_zeroed) {
    if (present == NULL) {
        return or_fail(obtain(&(rp_allocator){0}, size, is_zeroed));
    }
    rp_heap *heap = present->heap;
    rp_effort_spend(size);
    lock(heap);
    bool may_take = make_room(heap) && can_afford(heap, size);
    void *memory = may_take ? obtain(&heap->allocator, size, is_zeroed) : NULL;
    if (memory != NULL) {
        note(heap, (block){memory, size});
    }
    unlock(heap);
    return or_fail(memory);
}

// NULL, with nothing changed, without memory.
static void *move(rp_heap *heap, const block *place, size_t size) {
    if (!can_afford(heap, size)) {
        return NULL;
    }
    block old = *place;
    bool is_hooked = heap->allocator.allocate != NULL;
    void *moved = is_hooked ? obtain(&heap->allocator, size, false) : realloc(old.memory, size);
    if (moved == NULL) {
        return NULL;
    }
    if (is_hooked) {
        memcpy(moved, old.memory, old.size < size ? old.size : size);
        release(heap->allocator, old);
    }
    forget(heap, place);
    note(heap, (block){moved, size});
    return moved;
}

// Here and in rp_free, a block that the heap does not know was made without a guard.
void *rp_heap_resize(void *memory, size_t size) {
    if (present == NULL) {
        return or_fail(realloc(memory, size));
    }
    rp_heap *heap = present->heap;
    rp_effort_spend(size);
    lock(heap);
    const block *place = find(heap, memory);
    void *moved = place->memory != NULL ? move(heap, place, size) : realloc(memory, size);
    unlock(heap);
    return or_fail(moved);
}

void rp_free(void *memory) {
    if (present == NULL || memory == NULL) {
        free(memory);
        return;
    }
    rp_heap *heap = present->heap;
    lock(heap);
    const block *place = find(heap, memory);
    if (place->memory == NULL) {
        free(memory);
    } else if (!heap->has_failed) {
        release(heap->allocator, *place);
        forget(heap, place);
    }
    unlock(heap);
}
