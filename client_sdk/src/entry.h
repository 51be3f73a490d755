// The way into the SDK. A public function turns its handle into an object, raises a guard on that
// object's heap, and calls the rp_inner_ function of the same name. If it cannot, or the allocator
// fails, the inner function is given NULL for the object, and says what the answer is then.
#ifndef RP_SDK_ENTRY_H
#define RP_SDK_ENTRY_H

#include "base/handles.h"
#include "base/heap.h"
#include "src/entry_list.h"

typedef struct {
    rp_handle_kind kind;
    void *object;      // NULL after a refusal
    rp_result refusal; // or RP_OK
    rp_guard guard;
} rp_entry;

// False after a refusal. Otherwise set the guard's landing before anything is allocated.
bool rp_entry_begin(rp_entry *entry, rp_handle_kind kind, const void *handle, const char *function);

// Turns the call into a refusal, after a jump to the landing.
void rp_entry_land(rp_entry *entry);

// Both do nothing after a refusal, which the second then gives in place of the answer.
void rp_entry_end(const rp_entry *entry);
rp_result rp_entry_conclude(const rp_entry *entry, rp_result answer);

// Refuses a function that this build lacks, and says so in the error of a client.
rp_result rp_entry_lack(rp_handle_kind kind, const void *handle, const char *function);

#define RP_ENTER(kind, after_landing)               \
    rp_entry entry;                                 \
    rp_entry_begin(&entry, kind, handle, __func__); \
    if (RP_SET_LANDING(entry.guard) != 0) {         \
        rp_entry_land(&entry);                      \
        after_landing;                              \
    }

// Each defines a public function from its line in a list.
#define RP_DEFINE_VALUE_ENTRY(kind, is_built, type, name, parameters, arguments) \
    type rp_##name parameters {                                                  \
        if (!(is_built)) {                                                       \
            rp_entry_lack(kind, handle, __func__);                               \
            return (type){0};                                                    \
        }                                                                        \
        RP_ENTER(kind, (void)0)                                                  \
        type answer = rp_inner_##name arguments;                                 \
        rp_entry_end(&entry);                                                    \
        return answer;                                                           \
    }

// It is not called again after a landing, since it may have taken over a link.
#define RP_DEFINE_RESULT_ENTRY(kind, is_built, name, parameters, arguments) \
    rp_result rp_##name parameters {                                        \
        if (!(is_built)) {                                                  \
            return rp_entry_lack(kind, handle, __func__);                   \
        }                                                                   \
        RP_ENTER(kind, return entry.refusal)                                \
        return rp_entry_conclude(&entry, rp_inner_##name arguments);        \
    }

#define RP_DEFINE_VOID_ENTRY(kind, is_built, name, parameters, arguments) \
    void rp_##name parameters {                                           \
        if (!(is_built)) {                                                \
            rp_entry_lack(kind, handle, __func__);                        \
            return;                                                       \
        }                                                                 \
        RP_ENTER(kind, return )                                           \
        if (entry.object != NULL) {                                       \
            rp_inner_##name arguments;                                    \
            rp_entry_end(&entry);                                         \
        }                                                                 \
    }

// Every object behind a handle begins with this.
typedef struct {
    rp_heap *heap;
} rp_object;

// Makes an object that has a heap of its own, and a handle for it. NULL without memory.
void *rp_object_create(rp_handle_kind kind, const rp_allocator *allocator, size_t size);

// Closes the handle and gives its object, unless it is stale or this is a call from a hook.
void *rp_object_close(rp_handle_kind kind, const void *handle);

// Destroys an object that has a heap of its own. `release` frees all of it but itself. It is not
// called if the heap has failed, and may be NULL.
void rp_object_destroy(void *object, void (*release)(void *object));

// Why a call on this object, which may be NULL, would be refused.
rp_result rp_object_status(const void *object);

#endif
