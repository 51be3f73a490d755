#include "structures/survey.h"

#include "base/memory.h"
#include "destruction/triangles.h"
#include "support/check.h"

#include <stdlib.h>

extent survey_part(const rp_part *part) {
    uint32_t count = rp_part_triangles(part, NULL, 0);
    rp_part_triangle *triangles = rp_allocate(count, sizeof *triangles);
    rp_part_triangles(part, triangles, count);
    extent sum = {0};
    rp_vec3 opening = {0};
    for (const rp_part_triangle *own = triangles; own < triangles + count; own++) {
        rp_vec3 span = rp_vec3_cross(rp_vec3_subtract(own->corners[1], own->corners[0]),
                                     rp_vec3_subtract(own->corners[2], own->corners[0]));
        rp_vec3 offset = rp_vec3_subtract(own->corners[0], triangles->corners[0]);
        sum.volume += (double)rp_vec3_dot(offset, span) / 6;
        *(own->is_inner ? &sum.inner_area : &sum.outer_area) += (double)rp_vec3_length(span) / 2;
        opening = rp_vec3_along(opening, span, 0.5F);
    }
    free(triangles);
    assert_near(rp_vec3_length(opening), 0, 1e-3 * (sum.inner_area + sum.outer_area) + 1e-5);
    assert_true(sum.volume > 0);
    return sum;
}

static void add_extent(extent *sum, extent more) {
    sum->volume += more.volume;
    sum->outer_area += more.outer_area;
    sum->inner_area += more.inner_area;
}

static void assert_filled(const rp_structure *structure, uint32_t part) {
    extent whole = survey_part(&structure->parts[part]);
    extent sum = {0};
    RP_EACH_CHILD (child, structure, part) {
        assert_int_equal(structure->parts[child].parent, part);
        add_extent(&sum, survey_part(&structure->parts[child]));
    }
    assert_near(sum.volume, whole.volume, 1e-3 * whole.volume);
}

static void assert_linked(const rp_structure *structure, uint32_t part) {
    uint32_t expected = 0;
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        const uint32_t *leaves = structure->bonds[bond].leaves;
        if (rp_part_holds(structure, part, leaves[0]) ==
            rp_part_holds(structure, part, leaves[1])) {
            continue;
        }
        uint32_t listings = 0;
        RP_EACH_LINK (link, structure, part) {
            listings += *link == bond;
        }
        assert_int_equal(listings, 1);
        expected++;
    }
    assert_int_equal(structure->parts[part].link_count, expected);
}

static uint32_t depth_of(const rp_structure *structure, uint32_t part) {
    uint32_t depth = 0;
    for (; part != RP_NO_PART; part = structure->parts[part].parent) {
        depth++;
    }
    return depth;
}

static void add_bond(survey *sum, const rp_structure *structure, const rp_bond *bond) {
    assert_true(bond->leaves[0] < bond->leaves[1]);
    assert_true(rp_is_leaf(structure, bond->leaves[0]));
    assert_ptr_equal(survey_bond(structure, bond->leaves[0], bond->leaves[1]), bond);
    if (bond->leaves[1] != RP_NO_PART) {
        assert_true(rp_is_leaf(structure, bond->leaves[1]));
        sum->bond_count++;
        sum->bond_area += (double)bond->area;
    } else if (bond->area > 0) {
        sum->anchor_count++;
        sum->anchor_area += (double)bond->area;
    } else {
        sum->resting_count++;
    }
}

survey survey_of(const rp_structure *structure) {
    survey sum = {0};
    for (uint32_t number = 0; number < structure->part_count; number++) {
        const rp_part *part = &structure->parts[number];
        assert_linked(structure, number);
        if (part->parent == RP_NO_PART) {
            sum.root_count++;
            sum.kilograms += (double)part->mass.kilograms;
        }
        if (rp_is_leaf(structure, number)) {
            sum.leaf_count++;
            sum.depth = rp_max_u32(sum.depth, depth_of(structure, number));
            add_extent(&sum.leaves, survey_part(part));
        } else {
            assert_filled(structure, number);
        }
    }
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        add_bond(&sum, structure, &structure->bonds[bond]);
    }
    return sum;
}

const rp_bond *survey_bond(const rp_structure *structure, uint32_t first, uint32_t second) {
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        const uint32_t *leaves = structure->bonds[bond].leaves;
        if (leaves[0] == first && leaves[1] == second) {
            return &structure->bonds[bond];
        }
    }
    return NULL;
}
