// A glTF file of a transaction's folder, held only while it is read: together they may be large.
#ifndef RP_CUTSCENE_DELIVERED_GLTF_H
#define RP_CUTSCENE_DELIVERED_GLTF_H

#include "anim/gltf.h"
#include "cutscene/transaction.h"

typedef struct {
    rp_gltf gltf;
    rp_transaction *transaction;
    rp_files files; // the file, and then its buffers
    rp_model_shelf shelf;
    rp_content content;
} rp_delivered_gltf;

// False after reporting why it cannot be read. It must be closed either way.
bool rp_delivered_gltf_open(rp_delivered_gltf *opened, rp_transaction *transaction,
                            const char *path);
void rp_delivered_gltf_close(rp_delivered_gltf *opened);

#endif
