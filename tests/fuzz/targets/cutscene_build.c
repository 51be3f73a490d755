// A cutscene's spreadsheet lists, deliveries and earlier files, built in memory and never
// committed.
#include "cutscene/build.h"
#include "fuzz/playing.h"

#include <string.h>

// An FBX file would start the converter.
static bool is_staged(const char *path) {
    return path[0] != '\0' && path[0] != '/' && strstr(path, "..") == NULL &&
           strcasestr(path, ".fbx") == NULL;
}

bool fuzz(const rp_file *input) {
    fuzz_parts parts = parts_of(input);
    rp_files files = files_over_backdrop(&parts);
    rp_transaction transaction;
    FUZZ_REQUIRE(
        rp_transaction_open(&transaction, PROGRAM_FOLDER "/absent", scratch_content(NULL)->report));
    for (uint32_t index = 0; index < files.list.count; index++) {
        const rp_file *file = &files.list.items[index];
        if (is_staged(file->path)) {
            rp_transaction_write(&transaction, file->path, file->bytes, file->size);
        }
    }
    bool is_built = rp_cutscene_build(&transaction, &(rp_build_options){.leaves_no_trace = true});
    rp_transaction_close(&transaction);
    rp_files_release(&files);
    parts_release(&parts);
    return is_built;
}
