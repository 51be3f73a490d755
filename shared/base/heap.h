// Memory that comes from a frontend's allocator, and whose lack is an error rather than the end.
//
// While a guard stands on a thread, base/memory.h takes from its heap, which notes every block. If
// the allocator fails, the heap has failed for good, and the thread jumps back to the guard. What
// was under way is never looked at again: destroying the heap releases all the blocks.
#ifndef RP_BASE_HEAP_H
#define RP_BASE_HEAP_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

// When zeroed, it is the C library's.
typedef struct {
    void *context;
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    size_t limit_bytes; // for the blocks of one heap together; 0 is none
} rp_allocator;

typedef struct rp_heap rp_heap;

// NULL without memory.
rp_heap *rp_heap_create(const rp_allocator *allocator);

// Unless it has failed, its blocks must have been freed.
void rp_heap_destroy(rp_heap *heap);

const rp_allocator *rp_heap_allocator(const rp_heap *heap);
bool rp_heap_has_failed(const rp_heap *heap);
bool rp_heap_is_guarded(const rp_heap *heap);

// A block that would take the heap past its limit fails it, as if the allocator had none.
void rp_heap_set_limit(rp_heap *heap, size_t limit_bytes);
bool rp_heap_has_met_limit(const rp_heap *heap);

// What to put right if the thread jumps past it, such as a socket that only a local knows of.
typedef struct rp_undo {
    struct rp_undo *earlier;
    void (*run)(void *subject);
    void *subject;
} rp_undo;

// They nest, and do nothing without a guard. `run` must not allocate.
void rp_undo_begin(rp_undo *undo, void (*run)(void *subject), void *subject);
void rp_undo_end(const rp_undo *undo);

typedef struct rp_guard {
    struct rp_guard *outer;
    rp_heap *heap;
    bool is_first; // of its heap
    rp_undo *undo;
    jmp_buf landing;
} rp_guard;

// Apple's setjmp asks the kernel for the signal mask.
#ifdef __APPLE__
#define RP_SET_LANDING(guard) _setjmp((guard).landing)
#define RP_JUMP_TO(guard) _longjmp((guard).landing, 1)
#else
#define RP_SET_LANDING(guard) setjmp((guard).landing)
#define RP_JUMP_TO(guard) longjmp((guard).landing, 1)
#endif

// Follow it with `if (RP_SET_LANDING(guard) == 0)`, and end it either way. While the first guard of
// a heap stands, other threads may raise theirs.
void rp_guard_begin(rp_guard *guard, rp_heap *heap);
void rp_guard_end(const rp_guard *guard);

// Does the work under a guard. False if the heap has failed, in the work or before.
bool rp_heap_run(rp_heap *heap, void (*work)(void *subject), void *subject);

// Around a call of code that is not to be jumped through, and whose memory is its own. Without a
// guard the first gives NULL.
rp_guard *rp_guard_suspend(void);
void rp_guard_resume(rp_guard *guard);

// Fails the guard's heap and jumps. Without a guard, it ends the process.
_Noreturn void rp_out_of_memory(void);

// For base/memory.c: like the C library's, but from the guard's heap if there is one. No size is 0,
// and none of them gives NULL.
void *rp_heap_take(size_t size, bool is_zeroed);
void *rp_heap_resize(void *memory, size_t size);

#endif
