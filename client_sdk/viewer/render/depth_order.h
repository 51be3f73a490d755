// Puts translucent things in the order in which they must be drawn.
#ifndef RP_VIEWER_RENDER_DEPTH_ORDER_H
#define RP_VIEWER_RENDER_DEPTH_ORDER_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    float distance;
    uint32_t index;
} rp_depth_entry;

// The furthest first, and equals by their index.
void rp_sort_by_depth(rp_depth_entry *entries, size_t count);

#endif
