// Finds the sites whose pieces are near a place. It is a copy of the tree of the sites, whose boxes
// are around the rubble instead. So its order is the same on both sides, whatever their histories.
#include "destruction/ruin_parts.h"

static void plant(rp_ruin *ruin) {
    const rp_box_tree *sites = &ruin->plan->tree;
    ruin->rubble_nodes = rp_pool_take(&ruin->pool, sizeof(rp_box_node) * sites->node_count);
    for (uint32_t index = 0; index < sites->node_count; index++) {
        const rp_box_node *node = &sites->nodes[index];
        ruin->rubble_nodes[index] = (rp_box_node){RP_NO_BOX, node->end, node->number};
    }
}

static uint32_t leaf_of(const rp_site_plan *plan, uint32_t site) {
    rp_probe probe = rp_probe_of_box(
        rp_box_out_of(plan->sites[site].structure->box, &plan->sites[site].placement));
    uint32_t cursor = 0;
    uint32_t found = RP_NO_PART;
    while (found != site && rp_box_tree_next(&plan->tree, &probe, &cursor, &found)) {
    }
    return cursor - 1;
}

void rp_rubble_tree_widen(rp_ruin *ruin, rp_wreck *wreck, rp_box box) {
    if (ruin->rubble_nodes == NULL) {
        plant(ruin);
    }
    if (rp_box_is_empty(wreck->rubble_box)) {
        wreck->tree_node = leaf_of(ruin->plan, wreck->site);
    }
    wreck->rubble_box = rp_box_join(wreck->rubble_box, box);
    for (uint32_t index = 0; index <= wreck->tree_node;) {
        rp_box_node *node = &ruin->rubble_nodes[index];
        if (wreck->tree_node < node->end) {
            node->box = rp_box_join(node->box, box);
            index++;
        } else {
            index = node->end;
        }
    }
}

void rp_rubble_tree_clear(rp_ruin *ruin) {
    rp_pool_give_back(&ruin->pool, ruin->rubble_nodes);
    ruin->rubble_nodes = NULL;
}

bool rp_rubble_tree_next(const rp_ruin *ruin, const rp_probe *probe, uint32_t *cursor,
                         const rp_wreck **wreck) {
    uint32_t node_count = ruin->piece_count > 0 ? ruin->plan->tree.node_count : 0;
    while (*cursor < node_count) {
        const rp_box_node *node = &ruin->rubble_nodes[*cursor];
        if (rp_box_is_empty(node->box) || !rp_probe_meets(probe, &node->box)) {
            *cursor = node->end;
        } else if (++*cursor == node->end) {
            *wreck = ruin->wrecks[node->number];
            return true;
        }
    }
    return false;
}
