// Keeps a mesh for what stands at each site and for each loose piece, and lists the debris.
#ifndef RP_VIEWER_SCENE_RUINS_H
#define RP_VIEWER_SCENE_RUINS_H

#include "scene/part_mesh.h"

enum { RP_RUIN_PIECES = 4096, RP_RUIN_DEBRIS = 2048, RP_RUIN_HINTS = 16384 };

// A piece, or a part that is crumbling.
typedef struct {
    uint64_t key; // 0 if the slot is free
    bool is_listed;
} rp_loose_slot;

// It is empty when zeroed.
typedef struct {
    uint32_t revision; // the SDK's, as of which the sites are built
    size_t site_count;
    size_t slot_count;    // those after it are free
    rp_part_mesh *meshes; // one for each site, and then one for each slot
    rp_loose_slot slots[RP_RUIN_PIECES];
    uint16_t hints[RP_RUIN_HINTS]; // the slot in which a key was last found, by its hash
    size_t debris_count;
    rp_debris_info debris[RP_RUIN_DEBRIS];
    rp_piece_info pieces[RP_RUIN_PIECES];
} rp_ruins;

// Once a frame. It builds only what has changed, and gives false if there is no memory.
bool rp_ruins_read(rp_ruins *ruins, rp_client *client);

// For whoever builds the sites without a client. It must be empty. False if there is no memory.
bool rp_ruins_make_room(rp_ruins *ruins, uint32_t site_count);

// Leaves it empty.
void rp_ruins_release(rp_ruins *ruins);

#endif
