#include "destruction/load_section.h"

static const float square_cosine = 0.9999F;

// The rectangle's sides, in proportion. Only a bond that is square to an axis shows them, in the
// overlap of its leaves' boxes.
static void find_sides(const rp_structure *structure, const rp_bond *bond, rp_vec3 *sides) {
    rp_box first = structure->parts[bond->leaves[0]].box;
    rp_box second = bond->leaves[1] != RP_NO_PART ? structure->parts[bond->leaves[1]].box : first;
    rp_vec3 spans[3] = {
        {rp_min(first.highest.x, second.highest.x) - rp_max(first.lowest.x, second.lowest.x), 0, 0},
        {0, rp_min(first.highest.y, second.highest.y) - rp_max(first.lowest.y, second.lowest.y), 0},
        {0, 0,
         rp_min(first.highest.z, second.highest.z) - rp_max(first.lowest.z, second.lowest.z)}};
    const float normal[3] = {bond->normal.x, bond->normal.y, bond->normal.z};
    for (uint32_t axis = 0; axis < 3; axis++) {
        sides[0] = spans[(axis + 1) % 3];
        sides[1] = spans[(axis + 2) % 3];
        if (fabsf(normal[axis]) > square_cosine &&
            rp_vec3_length(sides[0]) * rp_vec3_length(sides[1]) > bond->area / 2) {
            return;
        }
    }
    rp_vec3 other = fabsf(bond->normal.y) < 0.9F ? (rp_vec3){0, 1, 0} : (rp_vec3){1, 0, 0};
    sides[0] = rp_vec3_normalize(rp_vec3_cross(bond->normal, other));
    sides[1] = rp_vec3_cross(bond->normal, sides[0]);
}

rp_patch rp_patch_of(const rp_structure *structure, uint32_t bond, uint32_t carried_leaf) {
    const rp_bond *given = &structure->bonds[bond];
    rp_vec3 sides[2];
    find_sides(structure, given, sides);
    float scale = sqrtf(given->area / (rp_vec3_length(sides[0]) * rp_vec3_length(sides[1]))) / 2;
    return (rp_patch){given->area,
                      given->centre,
                      rp_vec3_scale(given->normal, given->leaves[0] == carried_leaf ? -1 : 1),
                      {rp_vec3_scale(sides[0], scale), rp_vec3_scale(sides[1], scale)}};
}

static void add_square(rp_section_sums *sums, rp_vec3 vector, double weight) {
    const double terms[3] = {vector.x, vector.y, vector.z};
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column < 3; column++) {
            sums->second_moment[row][column] += weight * terms[row] * terms[column];
        }
    }
}

void rp_section_add(rp_section_sums *sums, const rp_patch *patch) {
    if (sums->area == 0) {
        sums->origin = patch->centre;
    }
    double area = patch->area;
    rp_vec3 offset = rp_vec3_subtract(patch->centre, sums->origin);
    sums->area += area;
    sums->first_moment[0] += area * offset.x;
    sums->first_moment[1] += area * offset.y;
    sums->first_moment[2] += area * offset.z;
    add_square(sums, offset, area);
    add_square(sums, patch->half_sides[0], area / 3);
    add_square(sums, patch->half_sides[1], area / 3);
}

typedef struct {
    double rows[3][3];
} matrix;

// Against turning about the section's centre.
static matrix stiffness_of(const rp_section_sums *sums) {
    matrix stiffness;
    double trace = 0;
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column < 3; column++) {
            stiffness.rows[row][column] =
                sums->first_moment[row] * sums->first_moment[column] / sums->area -
                sums->second_moment[row][column];
        }
        trace -= stiffness.rows[row][row];
    }
    for (uint32_t row = 0; row < 3; row++) {
        stiffness.rows[row][row] += trace;
    }
    return stiffness;
}

static double cofactor(const matrix *self, uint32_t row, uint32_t column) {
    const double *next = self->rows[(row + 1) % 3];
    const double *last = self->rows[(row + 2) % 3];
    return next[(column + 1) % 3] * last[(column + 2) % 3] -
           next[(column + 2) % 3] * last[(column + 1) % 3];
}

// By Cramer's rule, for a symmetric matrix.
static rp_vec3 solve(const matrix *self, rp_vec3 result) {
    double determinant = 0;
    double sums[3];
    for (uint32_t row = 0; row < 3; row++) {
        determinant += self->rows[row][0] * cofactor(self, row, 0);
        sums[row] = cofactor(self, row, 0) * result.x + cofactor(self, row, 1) * result.y +
                    cofactor(self, row, 2) * result.z;
    }
    if (determinant <= 0) {
        return (rp_vec3){0};
    }
    return (rp_vec3){(float)(sums[0] / determinant), (float)(sums[1] / determinant),
                     (float)(sums[2] / determinant)};
}

rp_section_strain rp_section_load(const rp_section_sums *sums, rp_vec3 force, rp_vec3 place) {
    rp_vec3 centre =
        rp_vec3_add(sums->origin, (rp_vec3){(float)(sums->first_moment[0] / sums->area),
                                            (float)(sums->first_moment[1] / sums->area),
                                            (float)(sums->first_moment[2] / sums->area)});
    matrix stiffness = stiffness_of(sums);
    return (rp_section_strain){
        centre, rp_vec3_scale(force, (float)(1 / sums->area)),
        solve(&stiffness, rp_vec3_cross(rp_vec3_subtract(place, centre), force))};
}

rp_stress rp_section_stress(const rp_section_strain *strain, const rp_patch *patch) {
    rp_vec3 pull = rp_vec3_add(
        strain->even, rp_vec3_cross(strain->turn, rp_vec3_subtract(patch->centre, strain->centre)));
    float opening = rp_vec3_dot(pull, patch->normal);
    float bending = 0;
    for (uint32_t side = 0; side < 2; side++) {
        bending +=
            fabsf(rp_vec3_dot(rp_vec3_cross(strain->turn, patch->half_sides[side]), patch->normal));
    }
    float shear = rp_vec3_length(rp_vec3_along(pull, patch->normal, -opening));
    return (rp_stress){.compression = rp_max(bending - opening, 0),
                       .tension = rp_max(rp_max(opening + bending, shear + opening), 0)};
}
