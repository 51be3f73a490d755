#include "destruction/box_tree.h"

static rp_vec3 longest_axis(const rp_box_node *leaves, uint32_t count) {
    rp_box spread = RP_NO_BOX;
    for (uint32_t index = 0; index < count; index++) {
        rp_vec3 middle = rp_box_middle(leaves[index].box);
        spread = rp_box_join(spread, (rp_box){middle, middle});
    }
    rp_vec3 size = rp_vec3_subtract(spread.highest, spread.lowest);
    if (size.x >= size.y && size.x >= size.z) {
        return (rp_vec3){1, 0, 0};
    }
    return size.z >= size.y ? (rp_vec3){0, 0, 1} : (rp_vec3){0, 1, 0};
}

static bool is_before(const rp_box_node *first, const rp_box_node *second, rp_vec3 axis) {
    float first_place = rp_vec3_dot(rp_box_middle(first->box), axis);
    float second_place = rp_vec3_dot(rp_box_middle(second->box), axis);
    return first_place != second_place ? first_place < second_place
                                       : first->number < second->number;
}

static void swap(rp_box_node *first, rp_box_node *second) {
    rp_box_node kept = *first;
    *first = *second;
    *second = kept;
}

// Quickselect: puts the half that is lower along the axis first.
static void halve(rp_box_node *leaves, uint32_t count, rp_vec3 axis) {
    uint32_t first = 0;
    for (uint32_t end = count; end - first > 1;) {
        swap(&leaves[first + (end - first) / 2], &leaves[end - 1]);
        uint32_t place = first;
        for (uint32_t index = first; index < end - 1; index++) {
            if (is_before(&leaves[index], &leaves[end - 1], axis)) {
                swap(&leaves[index], &leaves[place++]);
            }
        }
        swap(&leaves[place], &leaves[end - 1]);
        if (place < count / 2) {
            first = place + 1;
        } else {
            end = place;
        }
    }
}

// Returns the end of the subtree that it writes at `place`.
static uint32_t add_subtree(rp_box_node *nodes, uint32_t place, rp_box_node *leaves,
                            uint32_t count) {
    if (count == 1) {
        nodes[place] = (rp_box_node){leaves->box, place + 1, leaves->number};
        return place + 1;
    }
    halve(leaves, count, longest_axis(leaves, count));
    uint32_t second = add_subtree(nodes, place + 1, leaves, count / 2);
    nodes[place].end = add_subtree(nodes, second, leaves + count / 2, count - count / 2);
    nodes[place].box = rp_box_join(nodes[place + 1].box, nodes[second].box);
    return nodes[place].end;
}

rp_box_tree rp_box_tree_build(rp_arena *arena, rp_box_node *leaves, uint32_t count) {
    if (count == 0) {
        return (rp_box_tree){0};
    }
    rp_box_node *nodes = RP_ARENA_NEW(arena, rp_box_node, 2 * (size_t)count - 1);
    return (rp_box_tree){nodes, add_subtree(nodes, 0, leaves, count)};
}
