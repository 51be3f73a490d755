// Marks parts and bonds as broken, and notes where islands may have formed.
#include "destruction/ruin_parts.h"
#include "destruction/shatter.h"

bool rp_break_is_sound(const rp_ruin *ruin, const rp_break *change) {
    if (change->kind >= RP_BREAK_KINDS || change->site >= ruin->plan->site_count) {
        return false;
    }
    const rp_structure *structure = rp_ruin_structure(ruin, change->site);
    if (change->kind == RP_BREAK_SHATTER) {
        return structure->shard_count > 0;
    }
    return change->subject <
           (change->kind == RP_BREAK_BOND ? structure->bond_count : structure->part_count);
}

static bool has_anything_left(const rp_wreck *wreck, uint32_t part) {
    for (uint32_t inner = part; inner < wreck->structure->parts[part].end; inner++) {
        if (!rp_part_is_broken(wreck, inner)) {
            return true;
        }
    }
    return false;
}

static bool is_news(const rp_ruin *ruin, const rp_wreck *wreck, const rp_break *change) {
    if (change->kind == RP_BREAK_SHATTER) {
        return rp_ruin_can_shatter(ruin, change->site);
    }
    if (change->kind == RP_BREAK_BOND) {
        return rp_bond_holds(wreck, change->subject);
    }
    return change->kind == RP_BREAK_PART ? !rp_part_is_broken(wreck, change->subject)
                                         : has_anything_left(wreck, change->subject);
}

// For a leaf that is losing a bond, or the part around it.
static void suspect(rp_ruin *ruin, rp_wreck *wreck, uint32_t leaf) {
    if (leaf == RP_NO_PART) {
        return;
    }
    rp_piece *piece = wreck->parts[rp_solid_around(wreck, leaf)].piece;
    if (piece != NULL) {
        piece->is_cracked = true;
        return;
    }
    wreck->suspects = rp_ruin_grow(ruin, wreck->suspects, sizeof leaf * (wreck->suspect_count + 1));
    wreck->suspects[wreck->suspect_count++] = leaf;
}

static void suspect_children(rp_ruin *ruin, rp_wreck *wreck, uint32_t part) {
    RP_EACH_CHILD (child, wreck->structure, part) {
        suspect(ruin, wreck, rp_first_leaf(wreck->structure, child));
    }
}

static void crumble_leaf(rp_ruin *ruin, rp_wreck *wreck, uint32_t leaf) {
    const rp_structure *structure = wreck->structure;
    const rp_piece *piece = wreck->parts[leaf].piece;
    if (piece == NULL) {
        RP_EACH_LINK (link, structure, leaf) {
            if (rp_bond_holds(wreck, *link)) {
                suspect(ruin, wreck, rp_far_leaf(structure, leaf, *link));
            }
        }
        rp_ruin_tell_of_ground(ruin, rp_box_out_of(structure->parts[leaf].box,
                                                   &ruin->plan->sites[wreck->site].placement));
    }
    if (ruin->listener.crumbled != NULL) {
        ruin->listener.crumbled(ruin->listener.context, wreck->site, leaf, piece);
    }
}

// RP_MAX_PART_DEPTH bounds the recursion.
static void break_part(rp_ruin *ruin, rp_wreck *wreck, uint32_t part) {
    if (part == RP_NO_PART || rp_part_is_broken(wreck, part)) {
        return;
    }
    break_part(ruin, wreck, wreck->structure->parts[part].parent);
    rp_part_state *state = &wreck->parts[part];
    RP_EACH_CHILD (child, wreck->structure, part) {
        wreck->parts[child].piece = state->piece;
        wreck->parts[child].loosed_tick = state->loosed_tick;
    }
    if (rp_is_leaf(wreck->structure, part)) {
        crumble_leaf(ruin, wreck, part);
    }
    state->broken_tick = ruin->tick;
    if (state->piece != NULL) {
        state->piece->is_cracked = true;
    } else if (wreck->structure->parts[part].falls_apart) {
        suspect_children(ruin, wreck, part);
    }
    state->piece = NULL;
}

static void break_bond(rp_ruin *ruin, rp_wreck *wreck, uint32_t bond) {
    const rp_structure *structure = wreck->structure;
    const uint32_t *leaves = structure->bonds[bond].leaves;
    uint32_t holder = leaves[0];
    while (holder != RP_NO_PART && !rp_part_holds(structure, holder, leaves[1])) {
        holder = structure->parts[holder].parent;
    }
    break_part(ruin, wreck, holder);
    wreck->broken_bonds[bond / 64] |= (uint64_t)1 << bond % 64;
    suspect(ruin, wreck, leaves[0]);
    suspect(ruin, wreck, leaves[1]);
}

static void shatter(rp_ruin *ruin, rp_wreck *wreck, uint32_t seed) {
    rp_wreck_begin(ruin, wreck, rp_shards_make(ruin, wreck->structure, seed));
    wreck->is_shattered = true;
    wreck->shatter_seed = seed;
    break_part(ruin, wreck, 0);
}

bool rp_ruin_break(rp_ruin *ruin, rp_break change) {
    rp_wreck *wreck = rp_ruin_touch(ruin, change.site);
    if (!is_news(ruin, wreck, &change)) {
        return false;
    }
    if (ruin->listener.will_break != NULL) {
        ruin->listener.will_break(ruin->listener.context, &change);
    }
    if (!wreck->is_unsorted) {
        wreck->is_unsorted = true;
        rp_pointers_insert(ruin, &ruin->unsorted, ruin->unsorted.count, wreck);
    }
    if (change.kind == RP_BREAK_BOND) {
        break_bond(ruin, wreck, change.subject);
        return true;
    }
    if (change.kind == RP_BREAK_SHATTER) {
        shatter(ruin, wreck, change.subject);
        return true;
    }
    uint32_t end = change.kind == RP_BREAK_CRUMBLE ? wreck->structure->parts[change.subject].end
                                                   : change.subject + 1;
    for (uint32_t part = change.subject; part < end; part++) {
        break_part(ruin, wreck, part);
    }
    return true;
}
