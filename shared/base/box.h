// Boxes whose sides face along the axes.
#ifndef RP_BASE_BOX_H
#define RP_BASE_BOX_H

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    rp_vec3 lowest;
    rp_vec3 highest;
} rp_box;

// Holds nothing, so that joining a box to it gives that box.
#define RP_NO_BOX ((rp_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline rp_box rp_box_join(rp_box a, rp_box b) {
    return (rp_box){{rp_min(a.lowest.x, b.lowest.x), rp_min(a.lowest.y, b.lowest.y),
                     rp_min(a.lowest.z, b.lowest.z)},
                    {rp_max(a.highest.x, b.highest.x), rp_max(a.highest.y, b.highest.y),
                     rp_max(a.highest.z, b.highest.z)}};
}

static inline rp_box rp_box_around(const rp_vec3 corners[3]) {
    rp_box box = rp_box_join((rp_box){corners[0], corners[0]}, (rp_box){corners[1], corners[1]});
    return rp_box_join(box, (rp_box){corners[2], corners[2]});
}

static inline rp_box rp_box_grow(rp_box box, float margin) {
    rp_vec3 corner = {margin, margin, margin};
    return (rp_box){rp_vec3_subtract(box.lowest, corner), rp_vec3_add(box.highest, corner)};
}

static inline rp_vec3 rp_box_middle(rp_box box) {
    return rp_vec3_scale(rp_vec3_add(box.lowest, box.highest), 0.5F);
}

static inline bool rp_boxes_meet(rp_box a, rp_box b) {
    return a.lowest.x <= b.highest.x && b.lowest.x <= a.highest.x && a.lowest.z <= b.highest.z &&
           b.lowest.z <= a.highest.z && a.lowest.y <= b.highest.y && b.lowest.y <= a.highest.y;
}

// Adds a box to a list, or at the limit joins it to the nearest there.
void rp_boxes_add(rp_box *boxes, uint32_t *count, uint32_t limit, rp_box added);

#endif
