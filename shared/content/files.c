#include "content/files.h"

#include "base/effort.h"

#include <string.h>

void rp_files_add(rp_files *files, const char *path, const char *shown_path, const void *bytes,
                  size_t size) {
    rp_file file = {.size = size};
    file.path = rp_arena_copy(&files->arena, path, strlen(path));
    file.shown_path = shown_path != NULL
                          ? rp_arena_copy(&files->arena, shown_path, strlen(shown_path))
                          : file.path;
    file.bytes = rp_arena_copy(&files->arena, bytes, size);
    *RP_LIST_PUSH(files->list) = file;
}

const rp_file *rp_files_find(const rp_files *files, const char *path) {
    rp_effort_spend((uint64_t)files->list.count * (RP_EFFORT_OF_COMPARISON + strlen(path) / 8));
    for (uint32_t index = 0; index < files->list.count; index++) {
        if (strcmp(files->list.items[index].path, path) == 0) {
            return &files->list.items[index];
        }
    }
    return NULL;
}

void rp_files_release(rp_files *files) {
    rp_arena_release(&files->arena);
    rp_free(files->list.items);
    *files = (rp_files){0};
}
