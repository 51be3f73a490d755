#include "cutscene/cache.h"

#include "base/hash.h"
#include "content/text.h"
#include "cutscene/journal.h"
#include "disk/reader.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define FILE_PREFIX "cutscene-"

enum { LIFETIME_SECONDS = 30 * 24 * 3600 };

// It is part of the file's name, so that notes of another form are never read.
enum { NOTES_VERSION = 2 };

// A folder with less is read about as fast as its cache.
enum { LEAST_BYTES_WORTH_CACHING = 2 << 20 };

static const char *cache_folder(rp_arena *arena) {
    const char *caches = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (caches != NULL && caches[0] == '/') {
        return rp_path_join(arena, caches, "riposte");
    }
    return home != NULL && home[0] == '/' ? rp_path_join(arena, home, ".cache/riposte") : NULL;
}

rp_build_cache rp_build_cache_empty(rp_transaction *transaction) {
    return (rp_build_cache){.transaction = transaction,
                            .entries =
                                rp_add_value(&transaction->arena, NULL, NULL, RP_VALUE_OBJECT)};
}

void rp_build_cache_load(rp_build_cache *cache, const char *folder) {
    rp_transaction *transaction = cache->transaction;
    rp_arena *arena = &transaction->arena;
    folder = folder != NULL ? folder : cache_folder(arena);
    char real[PATH_MAX];
    if (folder == NULL || realpath(transaction->folder, real) == NULL) {
        return;
    }
    cache->on_disk = rp_arena_format(arena, "%s/" FILE_PREFIX "%d-%016" PRIx64 ".json", folder,
                                     NOTES_VERSION, rp_hash_bytes(0, real, strlen(real)));
    rp_files files = {0};
    rp_report ignored = {0};
    if (rp_disk_read_file(&files, "", cache->on_disk, &ignored)) {
        rp_content content = {.arena = arena, .report = &ignored};
        RP_EACH_VALUE (entry,
                       rp_expect_object(&ignored, rp_content_json(&content, files.list.items))) {
            if (rp_names_add(&cache->paths, entry->key) == cache->earlier.count) {
                *RP_LIST_PUSH(cache->earlier) = entry;
            }
        }
    }
    rp_report_release(&ignored);
    rp_files_release(&files);
}

const rp_value *rp_build_cache_find(rp_build_cache *cache, const char *path) {
    uint32_t number = rp_names_find(&cache->paths, path);
    const rp_value *entry = number != RP_NO_NAME ? cache->earlier.items[number] : NULL;
    const rp_value *stamps = rp_value_member(entry, "stamps");
    if (entry == NULL || rp_value_member(stamps, path) == NULL) {
        return NULL;
    }
    RP_EACH_VALUE (noted, stamps) {
        const char *stamp = rp_transaction_stamp(cache->transaction, noted->key);
        if (stamp == NULL || !rp_value_says(noted, stamp)) {
            return NULL;
        }
    }
    rp_add_copy(&cache->transaction->arena, cache->entries, entry->key, entry);
    return rp_value_member(entry, "note");
}

void rp_build_cache_note(rp_build_cache *cache, const rp_file *files, uint32_t file_count,
                         const rp_value *note) {
    rp_arena *arena = &cache->transaction->arena;
    rp_value *stamps = rp_add_value(arena, NULL, NULL, RP_VALUE_OBJECT);
    for (const rp_file *file = files; file < files + file_count; file++) {
        const char *stamp = rp_transaction_stamp(cache->transaction, file->path);
        if (stamp == NULL) {
            return;
        }
        rp_add_text(arena, stamps, rp_text_mend(arena, file->path), stamp);
        cache->new_bytes += file->size;
    }
    rp_value *entry = rp_add_value(arena, cache->entries, stamps->first->key, RP_VALUE_OBJECT);
    rp_add_copy(arena, entry, "stamps", stamps);
    rp_add_copy(arena, entry, "note", note);
}

// Folders come and go, and each leaves a file here.
static void prune(rp_arena *arena, const char *folder) {
    rp_paths names = {0};
    rp_report ignored = {0};
    rp_disk_list(arena, folder, &names, &ignored);
    for (uint32_t index = 0; index < names.count; index++) {
        const char *path = rp_path_join(arena, folder, names.items[index]);
        struct stat status;
        if (rp_name_begins_with(names.items[index], FILE_PREFIX) && stat(path, &status) == 0 &&
            time(NULL) - status.st_mtime > LIFETIME_SECONDS) {
            unlink(path);
        }
    }
    rp_free((void *)names.items);
    rp_report_release(&ignored);
}

static void save(rp_build_cache *cache) {
    rp_arena *arena = &cache->transaction->arena;
    const char *folder = rp_folder_of(arena, cache->on_disk);
    mkdir(rp_folder_of(arena, folder), 0700);
    mkdir(folder, 0700);
    prune(arena, folder);
    const char *text = rp_value_print(arena, cache->entries);
    const char *draft = rp_arena_format(arena, "%s.new", cache->on_disk);
    if (!rp_disk_write(draft, text, strlen(text), false) || rename(draft, cache->on_disk) != 0) {
        unlink(draft);
    }
}

void rp_build_cache_close(rp_build_cache *cache, bool saves) {
    size_t least_bytes = cache->earlier.count > 0 ? 1 : LEAST_BYTES_WORTH_CACHING;
    if (saves && cache->on_disk != NULL && cache->new_bytes >= least_bytes) {
        save(cache);
    }
    rp_names_release(&cache->paths);
    rp_free((void *)cache->earlier.items);
}
