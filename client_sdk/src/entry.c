#include "src/entry.h"

#include "src/client.h"

rp_result rp_object_status(const void *object) {
    if (object == NULL) {
        return RP_ERROR_HANDLE;
    }
    const rp_heap *heap = ((const rp_object *)object)->heap;
    if (rp_heap_is_guarded(heap)) {
        return RP_ERROR_IN_CALLBACK;
    }
    return rp_heap_has_failed(heap) ? RP_ERROR_MEMORY : RP_OK;
}

static void refuse(rp_entry *entry) {
    if (entry->kind == RP_HANDLE_CLIENT && entry->refusal == RP_ERROR_MEMORY) {
        rp_client_abandon(entry->object);
    }
    entry->object = NULL;
}

bool rp_entry_begin(rp_entry *entry, rp_handle_kind kind, const void *handle,
                    const char *function) {
    entry->kind = kind;
    entry->object = rp_handle_find(kind, handle);
    entry->refusal = rp_object_status(entry->object);
    bool may_begin = entry->refusal == RP_OK;
    if (kind == RP_HANDLE_CLIENT && (may_begin || entry->refusal == RP_ERROR_MEMORY)) {
        ((rp_inner_client *)entry->object)->error->function = function;
    }
    if (may_begin) {
        rp_guard_begin(&entry->guard, ((rp_object *)entry->object)->heap);
    } else {
        refuse(entry);
    }
    return may_begin;
}

void rp_entry_end(const rp_entry *entry) {
    if (entry->refusal == RP_OK) {
        rp_guard_end(&entry->guard);
    }
}

rp_result rp_entry_conclude(const rp_entry *entry, rp_result answer) {
    rp_entry_end(entry);
    return entry->refusal == RP_OK ? answer : entry->refusal;
}

void rp_entry_land(rp_entry *entry) {
    rp_entry_end(entry);
    entry->refusal = RP_ERROR_MEMORY;
    refuse(entry);
}

rp_result rp_entry_lack(rp_handle_kind kind, const void *handle, const char *function) {
    static const char cause[] = "this build of the SDK has no display extras (RIPOSTE_DISPLAY=OFF)";
    return kind == RP_HANDLE_CLIENT
               ? rp_client_refuse(handle, function, RP_ERROR_UNSUPPORTED, cause)
               : RP_ERROR_UNSUPPORTED;
}

typedef struct {
    size_t size;
    rp_object *object;
} creation;

static void allocate_object(void *subject) {
    creation *wanted = subject;
    wanted->object = rp_allocate(1, wanted->size);
}

void *rp_object_create(rp_handle_kind kind, const rp_allocator *allocator, size_t size) {
    rp_heap *heap = rp_heap_create(allocator);
    if (heap == NULL) {
        return NULL;
    }
    creation wanted = {.size = size};
    if (!rp_heap_run(heap, allocate_object, &wanted)) {
        rp_heap_destroy(heap);
        return NULL;
    }
    wanted.object->heap = heap;
    void *handle = rp_handle_open(kind, wanted.object);
    if (handle == NULL) {
        rp_object_destroy(wanted.object, NULL);
    }
    return handle;
}

void *rp_object_close(rp_handle_kind kind, const void *handle) {
    void *object = rp_handle_find(kind, handle);
    if (object == NULL || rp_object_status(object) == RP_ERROR_IN_CALLBACK) {
        return NULL;
    }
    rp_handle_close(handle);
    return object;
}

void rp_object_destroy(void *object, void (*release)(void *object)) {
    rp_heap *heap = ((rp_object *)object)->heap;
    if (release != NULL) {
        rp_heap_run(heap, release, object);
    }
    rp_heap_run(heap, rp_free, object);
    rp_heap_destroy(heap);
}
