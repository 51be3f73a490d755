// A level's triangles as the SDK gives them.
#ifndef RP_SDK_PUBLIC_GEOMETRY_H
#define RP_SDK_PUBLIC_GEOMETRY_H

#include "destruction/structure.h"
#include "src/play.h"

static inline rp_triangle rp_triangle_of(const rp_level_triangle *triangle) {
    const rp_vec3 *corners = triangle->corners;
    return (rp_triangle){
        .corners = {rp_vector_of(corners[0]), rp_vector_of(corners[1]), rp_vector_of(corners[2])},
        .colour = triangle->colour};
}

// Gives how many it has.
size_t rp_ruin_triangles_of(const rp_part *part, rp_ruin_triangle *triangles, size_t capacity);

#endif
