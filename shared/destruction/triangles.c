#include "destruction/triangles.h"

static uint32_t fan_out(const rp_part *part, rp_part_triangle *triangles, uint32_t capacity) {
    const rp_convex *convex = &part->convex;
    uint32_t count = 0;
    for (const rp_face *face = convex->faces; face < convex->faces + convex->face_count; face++) {
        const rp_vec3 *corners = convex->corners + face->first_corner;
        rp_vec3 normal = face->plane.normal;
        uint32_t colour = face->is_inner ? part->look->inner_colour : part->look->colour;
        for (uint32_t index = 2; index < face->corner_count; index++, count++) {
            if (count < capacity) {
                triangles[count] =
                    (rp_part_triangle){{corners[0], corners[index - 1], corners[index]},
                                       {normal, normal, normal},
                                       {colour, colour, colour},
                                       face->is_inner};
            }
        }
    }
    return count;
}

uint32_t rp_part_triangles(const rp_part *part, rp_part_triangle *triangles, uint32_t capacity) {
    const rp_part_look *look = part->look;
    if (look->triangle_count == 0) {
        return fan_out(part, triangles, capacity);
    }
    for (uint32_t index = 0; index < rp_min_u32(look->triangle_count, capacity); index++) {
        triangles[index] = look->triangles[index];
    }
    return look->triangle_count;
}
