#include "destruction/mass.h"

// Adds the inertia of a point of that weight, which may be negative, at that offset.
static void add_point(rp_inertia_tensor *inertia, rp_vec3 offset, float kilograms) {
    inertia->xx += kilograms * (offset.y * offset.y + offset.z * offset.z);
    inertia->yy += kilograms * (offset.x * offset.x + offset.z * offset.z);
    inertia->zz += kilograms * (offset.x * offset.x + offset.y * offset.y);
    inertia->xy -= kilograms * offset.x * offset.y;
    inertia->xz -= kilograms * offset.x * offset.z;
    inertia->yz -= kilograms * offset.y * offset.z;
}

// A tetrahedron's second moments are those of its corners and of their sum, each with a twentieth
// of its weight. The fourth corner is the origin. Until the end, `centre` sums volume times place.
static void add_tetrahedron(rp_mass *sum, const rp_vec3 corners[3], float density) {
    float volume = rp_vec3_dot(corners[0], rp_vec3_cross(corners[1], corners[2])) / 6;
    rp_vec3 total = rp_vec3_add(rp_vec3_add(corners[0], corners[1]), corners[2]);
    sum->volume += volume;
    sum->centre = rp_vec3_along(sum->centre, total, volume / 4);
    for (int corner = 0; corner < 3; corner++) {
        add_point(&sum->inertia, corners[corner], volume * density / 20);
    }
    add_point(&sum->inertia, total, volume * density / 20);
}

// Measured from the middle of its box, so that a small part far from the origin loses no digits.
rp_mass rp_convex_mass(const rp_convex *convex, float density) {
    rp_vec3 origin = rp_box_middle(rp_convex_box(convex));
    rp_mass sum = {0};
    for (uint32_t face = 0; face < convex->face_count; face++) {
        const rp_vec3 *corners = convex->corners + convex->faces[face].first_corner;
        for (uint32_t index = 2; index < convex->faces[face].corner_count; index++) {
            rp_vec3 fan[3] = {rp_vec3_subtract(corners[0], origin),
                              rp_vec3_subtract(corners[index - 1], origin),
                              rp_vec3_subtract(corners[index], origin)};
            add_tetrahedron(&sum, fan, density);
        }
    }
    if (sum.volume <= 0) {
        return (rp_mass){.centre = origin};
    }
    rp_vec3 offset = rp_vec3_scale(sum.centre, 1 / sum.volume);
    sum.kilograms = sum.volume * density;
    sum.centre = rp_vec3_add(origin, offset);
    add_point(&sum.inertia, offset, -sum.kilograms);
    return sum;
}

rp_mass rp_mass_join(const rp_mass *first, const rp_mass *second) {
    if (first->kilograms <= 0) {
        return *second;
    }
    const rp_inertia_tensor *a = &first->inertia;
    const rp_inertia_tensor *b = &second->inertia;
    rp_mass sum = {.kilograms = first->kilograms + second->kilograms,
                   .volume = first->volume + second->volume,
                   .inertia = {a->xx + b->xx, a->yy + b->yy, a->zz + b->zz, a->xy + b->xy,
                               a->xz + b->xz, a->yz + b->yz}};
    sum.centre = rp_vec3_blend(first->centre, second->centre, second->kilograms / sum.kilograms);
    add_point(&sum.inertia, rp_vec3_subtract(first->centre, sum.centre), first->kilograms);
    add_point(&sum.inertia, rp_vec3_subtract(second->centre, sum.centre), second->kilograms);
    return sum;
}
