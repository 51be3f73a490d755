// Finds which of some numbered boxes a probe meets, always in the same order.
#ifndef RP_DESTRUCTION_BOX_TREE_H
#define RP_DESTRUCTION_BOX_TREE_H

#include "base/arena.h"
#include "destruction/probe.h"

// Depth first: a node's descendants follow it up to `end`.
typedef struct {
    rp_box box;
    uint32_t end;
    uint32_t number; // of a box, in a node without descendants
} rp_box_node;

typedef struct {
    const rp_box_node *nodes;
    uint32_t node_count;
} rp_box_tree;

// Takes the `box` and the `number` of each leaf, and reorders the leaves.
rp_box_tree rp_box_tree_build(rp_arena *arena, rp_box_node *leaves, uint32_t count);

// Gives the next, from a cursor that begins at 0. False if there are no more.
static inline bool rp_box_tree_next(const rp_box_tree *tree, const rp_probe *probe,
                                    uint32_t *cursor, uint32_t *number) {
    while (*cursor < tree->node_count) {
        const rp_box_node *node = &tree->nodes[*cursor];
        if (!rp_probe_meets(probe, &node->box)) {
            *cursor = node->end;
        } else if (++*cursor == node->end) {
            *number = node->number;
            return true;
        }
    }
    return false;
}

#endif
