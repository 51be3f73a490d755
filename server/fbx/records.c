#include "fbx/records.h"

#include "command/arguments.h"
#include "command/output.h"

#include <string.h>
#include <unistd.h>

void rp_fbx_refuse(rp_fbx_source *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_print_line(stderr, "%s: %s", source->path,
                  rp_arena_format_list(&source->arena, format, arguments));
    va_end(arguments);
    _exit(RP_EXIT_FAILURE);
}

void rp_fbx_refuse_damage(rp_fbx_source *source, const char *damage) {
    rp_fbx_refuse(source, "it is damaged, or no FBX file: %s; export it again", damage);
}

void rp_fbx_warn(rp_fbx_source *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_print_line(stderr, "%s: warning: %s", source->path,
                  rp_arena_format_list(&source->arena, format, arguments));
    va_end(arguments);
}

const rp_fbx_record *rp_fbx_child(const rp_fbx_record *record, const char *name) {
    RP_EACH_RECORD (child, record) {
        if (strcmp(child->name, name) == 0) {
            return child;
        }
    }
    return NULL;
}

rp_fbx_field rp_fbx_field_at(const rp_fbx_record *record, uint32_t index) {
    bool is_there = record != NULL && index < record->fields.count;
    return is_there ? record->fields.items[index] : (rp_fbx_field){.text = ""};
}

rp_fbx_array rp_fbx_child_array(rp_fbx_source *source, const rp_fbx_record *record,
                                const char *name) {
    const rp_fbx_record *array = rp_fbx_child(record, name);
    if (array != NULL && array->packed != NULL) {
        return rp_fbx_unpack(source, array->packed);
    }
    const rp_fbx_record *list = rp_fbx_child(array, "a");
    uint32_t count = list != NULL ? list->fields.count : 0;
    double *numbers = RP_ARENA_NEW(&source->arena, double, count);
    for (uint32_t index = 0; index < count; index++) {
        numbers[index] = list->fields.items[index].number;
    }
    return (rp_fbx_array){numbers, count};
}
