#include "base/box.h"

void rp_boxes_add(rp_box *boxes, uint32_t *count, uint32_t limit, rp_box added) {
    if (*count < limit) {
        boxes[(*count)++] = added;
        return;
    }
    rp_box *nearest = boxes;
    float least = FLT_MAX;
    for (rp_box *next = boxes; next < boxes + limit; next++) {
        rp_vec3 offset = rp_vec3_subtract(rp_box_middle(*next), rp_box_middle(added));
        if (rp_vec3_dot(offset, offset) < least) {
            least = rp_vec3_dot(offset, offset);
            nearest = next;
        }
    }
    *nearest = rp_box_join(*nearest, added);
}
