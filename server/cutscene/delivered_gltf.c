#include "cutscene/delivered_gltf.h"

#include "disk/reader.h"

static const rp_file *fetch(void *context, const char *path) {
    rp_delivered_gltf *opened = context;
    rp_transaction *transaction = opened->transaction;
    const char *on_disk = rp_transaction_on_disk(transaction, path);
    if (rp_transaction_stamp(transaction, path) != NULL) {
        rp_disk_read_file(&opened->files, path, on_disk, transaction->report);
    } else if (rp_transaction_has(transaction, path)) {
        const rp_file *file = rp_transaction_read(transaction, path);
        rp_files_add(&opened->files, path, on_disk, file->bytes, file->size);
    }
    return rp_files_find(&opened->files, path);
}

bool rp_delivered_gltf_open(rp_delivered_gltf *opened, rp_transaction *transaction,
                            const char *path) {
    *opened = (rp_delivered_gltf){.transaction = transaction,
                                  .shelf = {.fetch = fetch, .context = opened},
                                  .content = {.files = &opened->files,
                                              .arena = &opened->files.arena,
                                              .report = transaction->report,
                                              .models = &opened->shelf}};
    const rp_file *file = fetch(opened, path);
    if (file != NULL) {
        rp_gltf_open(&opened->gltf, &opened->content, *file);
    }
    return file != NULL && !opened->gltf.has_failed;
}

void rp_delivered_gltf_close(rp_delivered_gltf *opened) {
    rp_gltf_close(&opened->gltf);
    rp_files_release(&opened->files);
}
