#include "render/depth_order.h"

#include <stdlib.h>

static int compare(const void *first, const void *second) {
    const rp_depth_entry *left = first;
    const rp_depth_entry *right = second;
    int order = (left->distance < right->distance) - (left->distance > right->distance);
    return order != 0 ? order : (left->index > right->index) - (left->index < right->index);
}

void rp_sort_by_depth(rp_depth_entry *entries, size_t count) {
    qsort(entries, count, sizeof *entries, compare);
}
