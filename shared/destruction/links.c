#include "destruction/bonding.h"

#include <stdlib.h>

#define UNREACHED UINT32_MAX

// How many bonds lie between each leaf and the world, found breadth first.
typedef struct {
    uint32_t *steps;
    uint32_t *queue;
    uint32_t queue_count;
    uint32_t visited_count;
} soundings;

// Lists a bond in each part that it leads out of; or without `links`, only counts it there.
static void enter_bond(const rp_structure *structure, rp_part *parts, uint32_t bond,
                       uint32_t *links) {
    const uint32_t *leaves = structure->bonds[bond].leaves;
    for (int end = 0; end < 2; end++) {
        for (uint32_t part = leaves[end];
             part != RP_NO_PART && !rp_part_holds(structure, part, leaves[1 - end]);
             part = parts[part].parent) {
            if (links != NULL) {
                links[parts[part].first_link + parts[part].link_count] = bond;
            }
            parts[part].link_count++;
        }
    }
}

static uint32_t *list_links(rp_arena *arena, rp_structure *structure, rp_part *parts) {
    for (uint32_t part = 0; part < structure->part_count; part++) {
        parts[part].link_count = 0;
    }
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        enter_bond(structure, parts, bond, NULL);
    }
    uint32_t total = 0;
    for (uint32_t part = 0; part < structure->part_count; part++) {
        parts[part].first_link = total;
        total += parts[part].link_count;
        parts[part].link_count = 0;
    }
    uint32_t *links = RP_ARENA_NEW(arena, uint32_t, total);
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        enter_bond(structure, parts, bond, links);
    }
    structure->links = links;
    return links;
}

static void reach(soundings *depths, uint32_t leaf, uint32_t steps) {
    if (leaf != RP_NO_PART && depths->steps[leaf] == UNREACHED) {
        depths->steps[leaf] = steps;
        depths->queue[depths->queue_count++] = leaf;
    }
}

static void spread(const rp_structure *structure, soundings *depths) {
    while (depths->visited_count < depths->queue_count) {
        uint32_t leaf = depths->queue[depths->visited_count++];
        RP_EACH_LINK (link, structure, leaf) {
            reach(depths, rp_far_leaf(structure, leaf, *link), depths->steps[leaf] + 1);
        }
    }
}

static uint32_t lowest_since(const rp_structure *structure, const soundings *depths,
                             uint32_t first) {
    uint32_t lowest = depths->queue[first];
    for (uint32_t index = first; index < depths->queue_count; index++) {
        uint32_t leaf = depths->queue[index];
        if (structure->parts[leaf].box.lowest.y < structure->parts[lowest].box.lowest.y) {
            lowest = leaf;
        }
    }
    return lowest;
}

// Adds the resting anchors to `rests`.
static void sound(const rp_structure *structure, soundings *depths, rp_bond_list *rests) {
    memset(depths->steps, 0xff, sizeof *depths->steps * structure->part_count);
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        if (structure->bonds[bond].leaves[1] == RP_NO_PART) {
            reach(depths, structure->bonds[bond].leaves[0], 1);
        }
    }
    spread(structure, depths);
    for (uint32_t leaf = 0; leaf < structure->part_count; leaf++) {
        if (rp_is_leaf(structure, leaf) && depths->steps[leaf] == UNREACHED) {
            uint32_t first = depths->queue_count;
            reach(depths, leaf, 1);
            spread(structure, depths);
            uint32_t lowest = lowest_since(structure, depths, first);
            *RP_LIST_PUSH(*rests) = (rp_bond){.leaves = {lowest, RP_NO_PART},
                                              .centre = structure->parts[lowest].mass.centre,
                                              .normal = {0, -1, 0}};
        }
    }
}

static int compare_first_leaves(const void *first, const void *second) {
    uint32_t a = ((const rp_bond *)first)->leaves[0];
    uint32_t b = ((const rp_bond *)second)->leaves[0];
    return (a > b) - (a < b);
}

static void merge_bonds(rp_arena *arena, rp_structure *structure, const rp_bond_list *bonds,
                        rp_bond_list *rests) {
    if (rests->count > 1) {
        qsort(rests->items, rests->count, sizeof *rests->items, compare_first_leaves);
    }
    structure->bond_count = bonds->count + rests->count;
    rp_bond *merged = RP_ARENA_NEW(arena, rp_bond, structure->bond_count);
    for (uint32_t index = 0, rest = 0; index < structure->bond_count; index++) {
        uint32_t bond = index - rest;
        bool takes_rest =
            rest < rests->count &&
            (bond == bonds->count || rests->items[rest].leaves[0] <= bonds->items[bond].leaves[0]);
        merged[index] = takes_rest ? rests->items[rest++] : bonds->items[bond];
    }
    structure->bonds = merged;
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a < b) - (a > b);
}

// A search that takes a part's last link first then heads for the ground.
static void sort_links(const rp_structure *structure, uint32_t *links, const uint32_t *steps) {
    uint64_t *keys = rp_allocate(structure->bond_count + 1, sizeof *keys);
    for (uint32_t part = 0; part < structure->part_count; part++) {
        uint32_t *own = links + structure->parts[part].first_link;
        uint32_t count = structure->parts[part].link_count;
        for (uint32_t index = 0; index < count; index++) {
            uint32_t leaf = rp_far_leaf(structure, part, own[index]);
            keys[index] = (uint64_t)(leaf != RP_NO_PART ? steps[leaf] : 0) << 32 | own[index];
        }
        qsort(keys, count, sizeof *keys, compare_keys);
        for (uint32_t index = 0; index < count; index++) {
            own[index] = (uint32_t)keys[index];
        }
    }
    rp_free(keys);
}

static uint32_t child_around(const rp_structure *structure, uint32_t part, uint32_t leaf) {
    while (structure->parts[leaf].parent != part) {
        leaf = structure->parts[leaf].parent;
    }
    return leaf;
}

// Breadth first from its first child. No child may have been reached before.
static bool falls_apart(const rp_structure *structure, soundings *depths, uint32_t part) {
    depths->queue_count = 0;
    reach(depths, part + 1, 0);
    for (uint32_t index = 0; index < depths->queue_count; index++) {
        RP_EACH_LINK (link, structure, depths->queue[index]) {
            uint32_t leaf = rp_far_leaf(structure, depths->queue[index], *link);
            if (rp_part_holds(structure, part, leaf)) {
                reach(depths, child_around(structure, part, leaf), 0);
            }
        }
    }
    RP_EACH_CHILD (child, structure, part) {
        if (depths->steps[child] == UNREACHED) {
            return true;
        }
    }
    return false;
}

static void mark_falling_apart(const rp_structure *structure, rp_part *parts, soundings *depths) {
    memset(depths->steps, 0xff, sizeof *depths->steps * structure->part_count);
    for (uint32_t part = 0; part < structure->part_count; part++) {
        parts[part].falls_apart =
            !rp_is_leaf(structure, part) && falls_apart(structure, depths, part);
    }
}

void rp_bonds_install(rp_arena *arena, rp_structure *structure, rp_part *parts,
                      rp_bond_list *bonds) {
    rp_arena scratch = {0};
    soundings depths = {.steps = RP_ARENA_NEW(&scratch, uint32_t, structure->part_count + 1),
                        .queue = RP_ARENA_NEW(&scratch, uint32_t, structure->part_count + 1)};
    rp_bond_list rests = {0};
    structure->bonds = bonds->items;
    structure->bond_count = bonds->count;
    list_links(&scratch, structure, parts);
    sound(structure, &depths, &rests);
    merge_bonds(arena, structure, bonds, &rests);
    sort_links(structure, list_links(arena, structure, parts), depths.steps);
    mark_falling_apart(structure, parts, &depths);
    rp_free(rests.items);
    rp_arena_release(&scratch);
}
