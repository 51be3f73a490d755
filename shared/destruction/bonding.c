#include "destruction/bonding.h"

#include "destruction/contact.h"

#include <stdlib.h>

// A bond is kept twice while it is installed, and is listed at every depth from both ends.
enum { WORK_OF_BOND = RP_WORK_OF_BYTE * 128, WORK_OF_VISIT = 8, WORK_OF_ANCHORED_CORNER = 8 };

typedef struct {
    rp_assembly *assembly;
    const rp_structure *structure;
    rp_bond_list bonds;
    uint32_t leaf;
    rp_box_tree leaves;
} search;

static void add_bond(search *self, rp_bond bond, uint32_t other_leaf) {
    if (bond.area > 0 && rp_assembly_spend(self->assembly, WORK_OF_BOND)) {
        bond.leaves[0] = self->leaf;
        bond.leaves[1] = other_leaf;
        *RP_LIST_PUSH(self->bonds) = bond;
    }
}

static int compare_leaves(const void *first, const void *second) {
    const uint32_t *a = ((const rp_bond *)first)->leaves;
    const uint32_t *b = ((const rp_bond *)second)->leaves;
    int end = a[0] == b[0];
    return (a[end] > b[end]) - (a[end] < b[end]);
}

static void join_leaf(search *self, uint32_t other) {
    const rp_part *parts = self->structure->parts;
    const uint32_t *families = self->assembly->families.items;
    bool is_family = families[other] != 0 && families[other] == families[self->leaf];
    if (other > self->leaf && !is_family) {
        add_bond(self,
                 rp_contact_between(&parts[self->leaf].convex, &parts[other].convex,
                                    &self->assembly->spent_work),
                 other);
    }
}

// Like rp_box_tree_next, but it pays for every node that it looks at.
static void join_neighbours(search *self) {
    const rp_box_tree *tree = &self->leaves;
    rp_box box = rp_box_grow(self->structure->parts[self->leaf].box, RP_BOND_GAP_METRES);
    uint32_t first = self->bonds.count;
    for (uint32_t cursor = 0;
         cursor < tree->node_count && rp_assembly_spend(self->assembly, WORK_OF_VISIT);) {
        const rp_box_node *node = &tree->nodes[cursor];
        if (!rp_boxes_meet(box, node->box)) {
            cursor = node->end;
        } else if (++cursor == node->end) {
            join_leaf(self, node->number);
        }
    }
    if (self->bonds.count > first) {
        qsort(self->bonds.items + first, self->bonds.count - first, sizeof(rp_bond),
              compare_leaves);
    }
}

static rp_box_tree plant_leaves(rp_arena *arena, const rp_structure *structure) {
    rp_box_node *leaves = RP_ARENA_NEW(arena, rp_box_node, structure->part_count + 1);
    uint32_t count = 0;
    for (uint32_t part = 0; part < structure->part_count; part++) {
        if (rp_is_leaf(structure, part)) {
            leaves[count++] = (rp_box_node){.box = structure->parts[part].box, .number = part};
        }
    }
    return rp_box_tree_build(arena, leaves, count);
}

static void anchor_leaf(search *self) {
    const rp_structure *structure = self->structure;
    const rp_convex *convex = &structure->parts[self->leaf].convex;
    if (rp_assembly_spend(self->assembly, (uint64_t)WORK_OF_ANCHORED_CORNER * convex->corner_count *
                                              structure->anchor_count)) {
        add_bond(self, rp_contact_with_world(convex, structure->anchors, structure->anchor_count),
                 RP_NO_PART);
    }
}

// Of those that join the same leaves, which one is first must not depend on the sort.
static int compare_bonds(const void *first, const void *second) {
    int order = compare_leaves(first, second);
    return order != 0 ? order : memcmp(first, second, sizeof(rp_bond));
}

// Takes the leaf's, from `next` on, and each pair of leaves once. Returns whether one is an anchor.
static bool add_given(search *self, uint32_t *next) {
    const rp_bond_list *given = &self->assembly->given_bonds;
    bool has_anchor = false;
    for (; *next < given->count && given->items[*next].leaves[0] == self->leaf; ++*next) {
        const rp_bond *bond = &given->items[*next];
        if (*next == 0 || compare_leaves(bond - 1, bond) != 0) {
            add_bond(self, *bond, bond->leaves[1]);
        }
        has_anchor |= bond->leaves[1] == RP_NO_PART;
    }
    return has_anchor;
}

rp_bond_list rp_bonds_find(rp_assembly *assembly, const rp_structure *structure) {
    rp_arena scratch = {0};
    search self = {
        .assembly = assembly, .structure = structure, .leaves = plant_leaves(&scratch, structure)};
    if (assembly->given_bonds.count > 1) {
        qsort(assembly->given_bonds.items, assembly->given_bonds.count, sizeof(rp_bond),
              compare_bonds);
    }
    uint32_t next_given = 0;
    for (self.leaf = 0; self.leaf < structure->part_count; self.leaf++) {
        if (!rp_is_leaf(structure, self.leaf)) {
            continue;
        }
        if (!add_given(&self, &next_given)) {
            anchor_leaf(&self);
        }
        join_neighbours(&self);
    }
    rp_arena_release(&scratch);
    return self.bonds;
}
