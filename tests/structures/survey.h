// Measures a structure from its triangles and bonds, without the product's own sums.
#ifndef RP_TESTS_STRUCTURES_SURVEY_H
#define RP_TESTS_STRUCTURES_SURVEY_H

#include "destruction/structure.h"

typedef struct {
    double volume;
    double outer_area;
    double inner_area;
} extent;

// Of what is drawn for a part. Asserts that it is closed.
extent survey_part(const rp_part *part);

typedef struct {
    extent leaves; // all together
    double kilograms;
    uint32_t leaf_count;
    uint32_t root_count;
    uint32_t depth;
    uint32_t bond_count; // between leaves
    double bond_area;
    uint32_t anchor_count;
    double anchor_area;
    uint32_t resting_count; // anchors without area
} survey;

// Asserts that children fill their parent, and that each part's links are the bonds out of it.
survey survey_of(const rp_structure *structure);

// NULL if there is none. An anchor's second leaf is RP_NO_PART.
const rp_bond *survey_bond(const rp_structure *structure, uint32_t first, uint32_t second);

#endif
