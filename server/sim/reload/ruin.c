// A site keeps its damage if the new level has the same parts and bonds in the same place. Its
// breaks are made again, from which the same pieces follow, and those are put where they were.
#include "sim/breaking/works.h"
#include "sim/reload/move.h"
#include "sim/rubble/chunks.h"

static bool is_same_place(rp_vec3 first, rp_vec3 second) {
    return first.x == second.x && first.y == second.y && first.z == second.z;
}

static bool is_same_part(const rp_part *first, const rp_part *second) {
    return first->parent == second->parent && first->end == second->end &&
           is_same_place(first->box.lowest, second->box.lowest) &&
           is_same_place(first->box.highest, second->box.highest);
}

static bool is_same_structure(const rp_structure *first, const rp_structure *second) {
    bool is_same = first->part_count == second->part_count &&
                   first->bond_count == second->bond_count &&
                   first->shard_count == second->shard_count &&
                   first->shatter_pattern == second->shatter_pattern;
    for (uint32_t part = 0; is_same && part < first->part_count; part++) {
        is_same = is_same_part(&first->parts[part], &second->parts[part]);
    }
    for (uint32_t bond = 0; is_same && bond < first->bond_count; bond++) {
        is_same = first->bonds[bond].leaves[0] == second->bonds[bond].leaves[0] &&
                  first->bonds[bond].leaves[1] == second->bonds[bond].leaves[1];
    }
    return is_same;
}

static bool is_same_site(const rp_site *first, const rp_site *second) {
    rp_quat turn = first->pose.rotation;
    rp_quat other = second->pose.rotation;
    return is_same_place(first->pose.position, second->pose.position) && turn.x == other.x &&
           turn.y == other.y && turn.z == other.z && turn.w == other.w &&
           is_same_structure(first->structure, second->structure);
}

// RP_NO_PART if there is none. The search begins at the same number.
static uint32_t find_site(const rp_move *move, uint32_t old) {
    const rp_ruin *ruin = move->to->ruin;
    for (uint32_t tried = 0; tried < ruin->plan->site_count; tried++) {
        uint32_t site = (old + tried) % ruin->plan->site_count;
        if (ruin->wrecks[site] == NULL &&
            is_same_site(&move->from->ruin->plan->sites[old], &ruin->plan->sites[site])) {
            return site;
        }
    }
    return RP_NO_PART;
}

static void break_again(rp_ruin *ruin, uint32_t site, const rp_wreck *old) {
    rp_ruin_touch(ruin, site);
    if (old->is_shattered) {
        rp_ruin_break(ruin, (rp_break){RP_BREAK_SHATTER, site, old->shatter_seed});
    }
    const rp_structure *structure = rp_ruin_structure(ruin, site);
    if (!is_same_structure(structure, old->structure)) {
        return;
    }
    for (uint32_t part = 0; part < structure->part_count; part++) {
        if (rp_part_is_broken(old, part)) {
            rp_ruin_break(ruin, (rp_break){RP_BREAK_PART, site, part});
        }
    }
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        if (rp_bond_is_marked(old, bond)) {
            rp_ruin_break(ruin, (rp_break){RP_BREAK_BOND, site, bond});
        }
    }
}

static void place_piece(rp_world *world, rp_piece *piece, const rp_piece *old) {
    if (old->is_resting) {
        rp_piece_rest(world->ruin, piece, old->rest);
        rp_chunk_destroy(world, piece->keeper);
    } else {
        rp_piece_move(world->ruin, piece, old->pose);
        piece->velocity = old->velocity;
        piece->spin = old->spin;
    }
}

static void place_pieces(const rp_move *move, uint32_t site, const rp_wreck *old) {
    const rp_pointers *pieces = &move->to->ruin->wrecks[site]->pieces;
    for (uint32_t index = 0; index < rp_min_u32(pieces->count, old->pieces.count); index++) {
        rp_piece *piece = pieces->items[index];
        const rp_piece *former = old->pieces.items[index];
        if (piece->first_leaf == former->first_leaf) {
            place_piece(move->to, piece, former);
            rp_breaking_blame(move->to, piece, rp_breaking_piece_culprit(move->from, former));
        }
    }
}

static void copy_wear(const rp_move *move, uint32_t site, uint32_t old_site) {
    const rp_breaking *before = move->from->breaking;
    const rp_record *old = before->records[old_site];
    if (old != NULL) {
        rp_record *record = rp_record_of(move->to, site);
        record->culprit = old->culprit;
        memcpy(record->wear, old->wear,
               rp_min_u32(old->part_count, record->part_count) * sizeof(float));
    }
    for (rp_backlog fuses = before->fuses; !rp_backlog_is_empty(&fuses);) {
        const rp_fuse *fuse = rp_backlog_take(&fuses, sizeof *fuse);
        if (fuse->site == old_site &&
            rp_material_of(move->to->ruin, site, fuse->part)->explosion.strike != NULL) {
            rp_fuse_light(move->to, site, fuse->part, fuse->culprit);
        }
    }
}

// Rubble may have lain on what has changed, so each resting piece is tried again.
static void stir_rubble(rp_world *world) {
    const rp_pointers *touched = &world->ruin->touched;
    for (uint32_t index = 0; index < touched->count; index++) {
        rp_rubble_note_change(world, ((const rp_wreck *)touched->items[index])->rubble_box);
    }
}

static bool is_same_ground(const rp_level *first, const rp_level *second) {
    return first->triangle_count == second->triangle_count &&
           (first->triangle_count == 0 ||
            memcmp((const void *)first->triangles, (const void *)second->triangles,
                   first->triangle_count * sizeof(rp_level_triangle)) == 0);
}

void rp_move_copy_ruin(const rp_move *move) {
    rp_ruin *before = move->from->ruin;
    rp_ruin *ruin = move->to->ruin;
    if (before == NULL || ruin == NULL) {
        return;
    }
    bool has_changed = !is_same_ground(&before->level, &ruin->level) ||
                       before->plan->part_count != ruin->plan->part_count;
    rp_ruin_sort_out(before);
    ruin->tick = before->tick;
    for (uint32_t index = 0; index < before->touched.count; index++) {
        const rp_wreck *old = before->touched.items[index];
        uint32_t site = find_site(move, old->site);
        has_changed |= site == RP_NO_PART;
        if (site != RP_NO_PART) {
            break_again(ruin, site, old);
            rp_ruin_sort_out(ruin);
            place_pieces(move, site, old);
            copy_wear(move, site, old->site);
        }
    }
    move->to->rubble->changed_count = 0;
    if (has_changed) {
        stir_rubble(move->to);
    }
}
