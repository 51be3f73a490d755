#include "base/handles.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

// A handle is its serial number above its kind. The serial number also names its slot.
enum { KIND_BITS = 3, KIND_MASK = (1 << KIND_BITS) - 1 };

typedef struct {
    atomic_uintptr_t handle; // 0 while it is free
    void *object;
} slot;

static slot slots[RP_MAX_HANDLES];
static atomic_uintptr_t next_serial;

static slot *slot_of(uintptr_t handle) {
    return &slots[(handle >> KIND_BITS) % RP_MAX_HANDLES];
}

void *rp_handle_open(rp_handle_kind kind, void *object) {
    for (uint32_t tries = 0; tries < RP_MAX_HANDLES; tries++) {
        uintptr_t handle = atomic_fetch_add(&next_serial, 1) << KIND_BITS | (uintptr_t)kind;
        uintptr_t vacant = 0;
        if (atomic_compare_exchange_strong(&slot_of(handle)->handle, &vacant, handle)) {
            slot_of(handle)->object = object;
            return (void *)handle; // NOLINT(performance-no-int-to-ptr)
        }
    }
    return NULL;
}

void *rp_handle_find(rp_handle_kind kind, const void *handle) {
    uintptr_t number = (uintptr_t)handle;
    slot *place = slot_of(number);
    return (number & KIND_MASK) == (uintptr_t)kind && atomic_load(&place->handle) == number
               ? place->object
               : NULL;
}

void rp_handle_close(const void *handle) {
    atomic_store(&slot_of((uintptr_t)handle)->handle, 0);
}
