#include "scene/ruins.h"

#include <stdlib.h>
#include <string.h>

static bool build_site(rp_part_mesh *mesh, rp_client *client, uint32_t site) {
    rp_site_info info;
    if (rp_client_site(client, site, &info) != RP_OK) {
        return true;
    }
    uint32_t *parts = calloc(info.part_count + 1, sizeof *parts);
    bool is_built =
        parts != NULL &&
        rp_part_mesh_build(mesh, client, site, parts,
                           rp_client_standing_parts(client, site, parts, info.part_count));
    rp_part_mesh_place(mesh, &info.pose);
    free(parts);
    return is_built;
}

static bool build_changed_sites(rp_ruins *ruins, rp_client *client) {
    size_t count = rp_client_changed_sites(client, ruins->revision, NULL, 0);
    uint32_t *sites = calloc(count + 1, sizeof *sites);
    if (sites == NULL) {
        return false;
    }
    rp_client_changed_sites(client, ruins->revision, sites, count);
    bool is_built = true;
    for (size_t index = 0; is_built && index < count; index++) {
        is_built = build_site(&ruins->meshes[sites[index]], client, sites[index]);
    }
    free(sites);
    return is_built;
}

// The slot that has the key, or else a free one, or else RP_RUIN_PIECES.
static size_t slot_for(rp_ruins *ruins, uint64_t key) {
    uint16_t *hint = &ruins->hints[(key ^ key >> 24) % RP_RUIN_HINTS];
    if (ruins->slots[*hint].key == key) {
        return *hint;
    }
    size_t found = ruins->slot_count;
    for (size_t slot = ruins->slot_count; slot-- > 0;) {
        if (ruins->slots[slot].key == key) {
            found = slot;
            break;
        }
        found = ruins->slots[slot].key == 0 ? slot : found;
    }
    *hint = (uint16_t)(found % RP_RUIN_PIECES);
    return found;
}

static bool list_loose(rp_ruins *ruins, rp_client *client, uint64_t key,
                       const rp_piece_info *piece) {
    size_t slot = slot_for(ruins, key);
    if (slot == RP_RUIN_PIECES) {
        return true;
    }
    rp_part_mesh *mesh = &ruins->meshes[ruins->site_count + slot];
    bool is_built = ruins->slots[slot].key == key ||
                    rp_part_mesh_build(mesh, client, piece->site, piece->parts, piece->part_count);
    ruins->slots[slot] = (rp_loose_slot){key, true};
    ruins->slot_count += slot == ruins->slot_count ? 1 : 0;
    rp_part_mesh_place(mesh, &piece->pose);
    return is_built;
}

// Its key is above every piece's id.
static bool list_crumbling(rp_ruins *ruins, rp_client *client, const rp_debris_info *debris) {
    rp_piece_info piece = {
        .site = debris->site, .parts = &debris->part, .part_count = 1, .pose = debris->pose};
    return list_loose(ruins, client, ((uint64_t)debris->site + 1) << 32 | debris->part, &piece);
}

static void free_unlisted(rp_ruins *ruins) {
    for (size_t index = 0; index < ruins->slot_count; index++) {
        rp_loose_slot *slot = &ruins->slots[index];
        if (slot->key != 0 && !slot->is_listed) {
            rp_part_mesh_release(&ruins->meshes[ruins->site_count + index]);
            slot->key = 0;
        }
        slot->is_listed = false;
    }
}

static bool read_loose(rp_ruins *ruins, rp_client *client) {
    size_t piece_count =
        rp_at_most(rp_client_pieces(client, ruins->pieces, RP_RUIN_PIECES), RP_RUIN_PIECES);
    ruins->debris_count =
        rp_at_most(rp_client_debris(client, ruins->debris, RP_RUIN_DEBRIS), RP_RUIN_DEBRIS);
    bool is_built = true;
    for (size_t index = 0; is_built && index < piece_count; index++) {
        is_built = list_loose(ruins, client, ruins->pieces[index].id, &ruins->pieces[index]);
    }
    for (size_t index = 0; is_built && index < ruins->debris_count; index++) {
        if (ruins->debris[index].kind == RP_DEBRIS_PART) {
            is_built = list_crumbling(ruins, client, &ruins->debris[index]);
        }
    }
    free_unlisted(ruins);
    return is_built;
}

bool rp_ruins_make_room(rp_ruins *ruins, uint32_t site_count) {
    ruins->meshes = calloc(site_count + RP_RUIN_PIECES, sizeof *ruins->meshes);
    if (ruins->meshes == NULL) {
        return false;
    }
    ruins->site_count = site_count;
    for (uint32_t index = 0; index < site_count + RP_RUIN_PIECES; index++) {
        ruins->meshes[index].number = index;
    }
    return true;
}

bool rp_ruins_read(rp_ruins *ruins, rp_client *client) {
    rp_ruin_info info;
    if (rp_client_connection(client) != RP_PLAYING || rp_client_ruin(client, &info) != RP_OK ||
        info.site_count == 0) {
        return true;
    }
    if (ruins->meshes == NULL && !rp_ruins_make_room(ruins, info.site_count)) {
        return false;
    }
    bool is_built = info.revision == ruins->revision || build_changed_sites(ruins, client);
    ruins->revision = info.revision;
    return is_built && read_loose(ruins, client);
}

void rp_ruins_release(rp_ruins *ruins) {
    for (size_t index = 0; index < ruins->site_count + ruins->slot_count; index++) {
        rp_part_mesh_release(&ruins->meshes[index]);
    }
    free(ruins->meshes);
    memset(ruins, 0, sizeof *ruins);
}
