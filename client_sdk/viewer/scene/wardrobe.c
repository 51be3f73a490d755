#include "scene/wardrobe.h"

#include <stdlib.h>

static bool load_costume(rp_costume *costume, const rp_client *client, rp_id rig) {
    *costume = (rp_costume){.rig = rig,
                            .bone_count = rp_client_bones(client, rig, NULL, 0),
                            .vertex_count = rp_client_vertices(client, rig, NULL, 0),
                            .index_count = rp_client_indices(client, rig, NULL, 0)};
    costume->bones = calloc(costume->bone_count + 1, sizeof *costume->bones);
    costume->vertices = calloc(costume->vertex_count + 1, sizeof *costume->vertices);
    costume->indices = calloc(costume->index_count + 1, sizeof *costume->indices);
    if (costume->bones == NULL || costume->vertices == NULL || costume->indices == NULL) {
        return false;
    }
    rp_client_bones(client, rig, costume->bones, costume->bone_count);
    rp_client_vertices(client, rig, costume->vertices, costume->vertex_count);
    rp_client_indices(client, rig, costume->indices, costume->index_count);
    return true;
}

bool rp_wardrobe_load(rp_wardrobe *wardrobe, const rp_client *client) {
    rp_id rigs[RP_COSTUMES];
    size_t count = rp_at_most(rp_client_ids(client, RP_KIND_RIG, rigs, RP_COSTUMES), RP_COSTUMES);
    for (size_t index = 0; index < count; index++) {
        if (!load_costume(&wardrobe->costumes[wardrobe->count++], client, rigs[index])) {
            return false;
        }
    }
    return true;
}

void rp_wardrobe_release(rp_wardrobe *wardrobe) {
    for (size_t index = 0; index < wardrobe->count; index++) {
        free(wardrobe->costumes[index].bones);
        free(wardrobe->costumes[index].vertices);
        free(wardrobe->costumes[index].indices);
    }
    wardrobe->count = 0;
}

const rp_costume *rp_wardrobe_find(const rp_wardrobe *wardrobe, rp_id rig) {
    for (size_t index = 0; index < wardrobe->count; index++) {
        if (wardrobe->costumes[index].rig == rig) {
            return &wardrobe->costumes[index];
        }
    }
    return NULL;
}
