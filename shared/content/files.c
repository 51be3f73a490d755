#include "content/files.h"

#include "base/effort.h"
#include "base/hash.h"

#include <string.h>

enum { FIRST_HINT_CAPACITY = 8 };

// The hint that leads to the path, or an empty one. Those that a removal made wrong are passed
// over.
static uint32_t *hint_for(const rp_files *files, const char *path) {
    size_t length = strlen(path);
    for (uint32_t position = (uint32_t)rp_hash_bytes(0, path, length);; position++) {
        rp_effort_spend(RP_EFFORT_OF_COMPARISON + length / 8);
        uint32_t *hint = &files->hints[position % files->hint_capacity];
        if (*hint == 0 ||
            (*hint <= files->list.count && strcmp(files->list.items[*hint - 1].path, path) == 0)) {
            return hint;
        }
    }
}

// For a range of the list; or for all of it, in a new table, once the old one is half full.
static void add_hints(rp_files *files, uint32_t first, uint32_t end) {
    if (files->hint_count >= files->hint_capacity / 2) {
        uint32_t capacity = FIRST_HINT_CAPACITY + 4 * files->list.count;
        uint32_t *hints = rp_allocate(capacity, sizeof *hints);
        rp_free(files->hints);
        files->hints = hints;
        files->hint_capacity = capacity;
        files->hint_count = 0;
        first = 0;
        end = UINT32_MAX;
    }
    for (uint32_t index = first; index < end && index < files->list.count; index++) {
        uint32_t *hint = hint_for(files, files->list.items[index].path);
        if (*hint == 0) {
            *hint = index + 1;
            files->hint_count++;
        }
    }
}

void rp_files_add(rp_files *files, const char *path, const char *shown_path, const void *bytes,
                  size_t size) {
    rp_file file = {.size = size};
    file.path = rp_arena_copy(&files->arena, path, strlen(path));
    file.shown_path = shown_path != NULL
                          ? rp_arena_copy(&files->arena, shown_path, strlen(shown_path))
                          : file.path;
    file.bytes = rp_arena_copy(&files->arena, bytes, size);
    *RP_LIST_PUSH(files->list) = file;
    add_hints(files, files->list.count - 1, files->list.count);
}

const rp_file *rp_files_find(const rp_files *files, const char *path) {
    uint32_t hint = files->hints != NULL ? *hint_for(files, path) : 0;
    return hint != 0 ? &files->list.items[hint - 1] : NULL;
}

void rp_files_remove(rp_files *files, const char *path) {
    const rp_file *file = rp_files_find(files, path);
    if (file != NULL) {
        uint32_t index = (uint32_t)(file - files->list.items);
        files->list.items[index] = files->list.items[--files->list.count];
        add_hints(files, index, index + 1);
    }
}

void rp_files_release(rp_files *files) {
    rp_arena_release(&files->arena);
    rp_free(files->list.items);
    rp_free(files->hints);
    *files = (rp_files){0};
}
