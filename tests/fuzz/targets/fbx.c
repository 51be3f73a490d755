// FBX records, objects and curves. Their reader ends its process at a fault, so the program is
// linked to have that come back here.
#include "fbx/curves.h"
#include "fuzz/fuzz.h"

#include <setjmp.h>
#include <stdlib.h>

_Noreturn void __real__exit(int status);
_Noreturn void __wrap__exit(int status);

static jmp_buf refusal;
static bool is_reading;

_Noreturn void __wrap__exit(int status) {
    if (is_reading) {
        longjmp(refusal, 1);
    }
    __real__exit(status);
}

static rp_fbx fbx;
static rp_fbx_times times;

static void sample_curves(const rp_fbx_object *take) {
    for (uint32_t index = 0; index < fbx.objects.count; index++) {
        const rp_fbx_object *object = &fbx.objects.items[index];
        rp_fbx_curve curve = rp_fbx_curve_of(&fbx, take, object, "Lcl Translation", 0, 0);
        rp_fbx_curve_at(&curve, 0.5);
        rp_fbx_add_times(&times, &curve);
    }
    rp_fbx_fill_times(&fbx, &times);
}

static void read_objects(void) {
    rp_fbx_open(&fbx);
    for (uint32_t index = 0; index < fbx.objects.count; index++) {
        const rp_fbx_object *object = &fbx.objects.items[index];
        RP_EACH_RECORD (child, object->record) {
            rp_fbx_array array = rp_fbx_child_array(&fbx.source, object->record, child->name);
            read_all(array.items, array.count * sizeof *array.items);
        }
        if (rp_fbx_is(object, "AnimationStack", NULL)) {
            sample_curves(object);
        }
    }
}

static void release_fields(const rp_fbx_record *record) {
    free(record->fields.items);
    RP_EACH_RECORD (child, record) {
        release_fields(child);
    }
}

static void release(void) {
    for (uint32_t index = 0; index < fbx.objects.count; index++) {
        free(fbx.objects.items[index].inputs.items);
        free(fbx.objects.items[index].outputs.items);
    }
    free(fbx.objects.items);
    free(times.items);
    release_fields(&fbx.source.root);
    rp_arena_release(&fbx.source.arena);
}

bool fuzz(const rp_file *input) {
    fbx = (rp_fbx){.source = {.path = input->path, .file = *input}};
    times = (rp_fbx_times){0};
    is_reading = true;
    volatile bool is_read = false;
    if (setjmp(refusal) == 0) {
        read_objects();
        is_read = true;
    }
    is_reading = false;
    release();
    return is_read;
}
