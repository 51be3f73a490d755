// What earlier builds learnt of a folder's files, kept outside it among the user's caches. Losing
// it costs only time.
#ifndef RP_CUTSCENE_CACHE_H
#define RP_CUTSCENE_CACHE_H

#include "cutscene/document.h"

typedef struct {
    rp_transaction *transaction;
    const char *on_disk;               // NULL if there is nowhere to keep it
    rp_names paths;                    // of the entries that were read
    RP_LIST(const rp_value *) earlier; // by the number of the path
    rp_value *entries;                 // that this build has used or made
    size_t new_bytes;                  // of the files that it had to read
} rp_build_cache;

rp_build_cache rp_build_cache_empty(rp_transaction *transaction);

// `folder` may be NULL, for the user's.
void rp_build_cache_load(rp_build_cache *cache, const char *folder);

// What was noted of the file, unless it or one of its buffers has changed since; or NULL.
const rp_value *rp_build_cache_find(rp_build_cache *cache, const char *path);

// `files` are the file itself and its buffers.
void rp_build_cache_note(rp_build_cache *cache, const rp_file *files, uint32_t file_count,
                         const rp_value *note);

void rp_build_cache_close(rp_build_cache *cache, bool saves);

#endif
