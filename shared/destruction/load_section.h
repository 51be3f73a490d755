// Shares a force and a moment out among bonds, as if they were springs as stiff as they are large
// between two rigid bodies. For bonds in one plane, that is beam theory.
#ifndef RP_DESTRUCTION_LOAD_SECTION_H
#define RP_DESTRUCTION_LOAD_SECTION_H

#include "destruction/structure.h"

// A bond as a rectangle.
typedef struct {
    float area;
    rp_vec3 centre;
    rp_vec3 normal; // towards what is carried
    rp_vec3 half_sides[2];
} rp_patch;

rp_patch rp_patch_of(const rp_structure *structure, uint32_t bond, uint32_t carried_leaf);

// No bonds, when zeroed.
typedef struct {
    double area;
    rp_vec3 origin; // the first bond's centre, about which the rest is taken
    double first_moment[3];
    double second_moment[3][3];
} rp_section_sums;

void rp_section_add(rp_section_sums *sums, const rp_patch *patch);

// The pull at a place, in pascals, is `even` plus the cross product of `turn` with its offset.
typedef struct {
    rp_vec3 centre;
    rp_vec3 even;
    rp_vec3 turn;
} rp_section_strain;

// Under a force that acts at `place`. The section must have an area.
rp_section_strain rp_section_load(const rp_section_sums *sums, rp_vec3 force, rp_vec3 place);

// The most of each anywhere in a patch, in pascals, and never under 0.
typedef struct {
    float compression;
    float tension; // or shear beyond what friction holds, if that is more
} rp_stress;

rp_stress rp_section_stress(const rp_section_strain *strain, const rp_patch *patch);

#endif
