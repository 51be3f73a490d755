#include "trace/facets.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 4096 };

static bool make_room(rp_facets *facets) {
    if (facets->count < facets->capacity) {
        return true;
    }
    size_t capacity = facets->capacity > 0 ? 2 * facets->capacity : FIRST_CAPACITY;
    rp_traced_facet *items =
        capacity <= RP_MOST_FACETS ? realloc(facets->items, capacity * sizeof *items) : NULL;
    if (items != NULL) {
        facets->items = items;
        facets->capacity = capacity;
    }
    return items != NULL;
}

void rp_facets_add(rp_facets *facets, const vec3s corners[3], const vec3s *normals,
                   const rp_facet_finish *finish) {
    vec3s across = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                   glms_vec3_sub(corners[2], corners[0]));
    if (!isnormal(glms_vec3_norm2(across))) {
        return;
    }
    if (!make_room(facets)) {
        facets->lost_count++;
        return;
    }
    rp_traced_facet *facet = &facets->items[facets->count++];
    facet->finish = *finish;
    for (size_t index = 0; index < 3; index++) {
        facet->corners[index] = glms_vec4(corners[index], 0);
        facet->normals[index] = glms_vec4(normals != NULL ? normals[index] : across, 0);
    }
}
