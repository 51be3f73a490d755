// A game's files in memory, and the compressed form in which a server sends them.
#ifndef RP_CONTENT_FILES_H
#define RP_CONTENT_FILES_H

#include "base/arena.h"
#include "base/memory.h"

#include <stdbool.h>

// A file of this name is a scenario, whose "define" adds to the game.
#define RP_SCENARIO_FILE "scenario.json"

// What only frontends read. It is packed and sent apart from the rules.
#define RP_ART_FOLDER "art"

typedef struct {
    const char *path;       // within the game folder, with forward slashes
    const char *shown_path; // what errors call it
    const uint8_t *bytes;   // followed by a NUL that is not counted
    size_t size;
} rp_file;

// Ready when zeroed.
typedef struct {
    rp_arena arena;
    RP_LIST(rp_file) list;
    uint32_t *hints; // a hash table of where in the list a path may be, counting from 1
    uint32_t hint_count;
    uint32_t hint_capacity;
    const struct rp_modules *modules; // that they may use, or NULL: see module/modules.h
    bool were_sent;                   // they come from a bundle
} rp_files;

// Copies everything. `shown_path` may be NULL, for the path itself.
void rp_files_add(rp_files *files, const char *path, const char *shown_path, const void *bytes,
                  size_t size);
const rp_file *rp_files_find(const rp_files *files, const char *path);

// Does nothing if there is no such file. The last of the list takes its place.
void rp_files_remove(rp_files *files, const char *path);

void rp_files_release(rp_files *files);

typedef struct {
    uint8_t *bytes; // for rp_free()
    uint32_t size;
    uint64_t hash; // rp_hash_bytes(0, bytes, size)
} rp_bundle;

// The order in which the files were added makes no difference, and shown paths are left out.
rp_bundle rp_files_pack(const rp_files *files);

// Trusts nothing. Returns false if the bytes are damaged or exceed the limits on a game's files.
bool rp_files_unpack(rp_files *files, const uint8_t *bytes, size_t size);

#endif
