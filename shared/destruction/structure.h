// Convex parts, nested and joined by bonds. A structure never changes, and a level may place it
// any number of times: what has become of each is in a ruin.
#ifndef RP_DESTRUCTION_STRUCTURE_H
#define RP_DESTRUCTION_STRUCTURE_H

#include "content/report.h"
#include "destruction/box_tree.h"
#include "destruction/mass.h"

enum { RP_MAX_STRUCTURE_PARTS = 1 << 17, RP_MAX_PART_DEPTH = 6 };

// As a parent, and as the far end of an anchor.
#define RP_NO_PART UINT32_MAX

// Counter-clockwise seen from outside.
typedef struct {
    rp_vec3 corners[3];
    rp_vec3 normals[3];
    uint32_t colours[3]; // 0xRRGGBB
    bool is_inner;       // a break laid it open
} rp_part_triangle;

// What a part looks like, and where it was written. Many parts may share one.
typedef struct {
    rp_place place;
    const char *node; // its name in a model, or NULL
    uint32_t colour;  // 0xRRGGBB
    uint32_t inner_colour;
    const rp_part_triangle *triangles; // without any, its faces are drawn
    uint32_t triangle_count;
} rp_part_look;

// Parts are numbered depth first, so a part's descendants follow it up to `end`. Those without
// any are leaves.
typedef struct {
    rp_box box; // around it and its descendants
    uint32_t parent;
    uint32_t end;
    rp_convex convex;
    rp_mass mass;        // the sum of its leaves'
    uint32_t first_link; // in the structure's links
    uint32_t link_count;
    uint32_t colour; // 0xRRGGBB
    uint16_t material;
    bool falls_apart; // bonds alone do not hold its children together
    const rp_part_look *look;
} rp_part;

// Joins two leaves, or anchors one to the world. An anchor without area only stands for resting
// there: it is given to whatever has no other, such as a barrel.
typedef struct {
    uint32_t leaves[2];
    float area;
    rp_vec3 centre;
    rp_vec3 normal; // from the first leaf to the second
} rp_bond;

// Where the world holds a structure: on and beyond a plane, or within a box.
typedef struct {
    bool is_box;
    rp_plane plane; // its normal points into the world
    rp_box box;
} rp_anchor;

typedef enum { RP_SHATTER_RADIAL, RP_SHATTER_CELLS } rp_shatter_pattern;

typedef struct rp_structure {
    const rp_part *parts;
    const rp_bond *bonds; // in the order of their first leaf, which is the lower number
    // For each part, the bonds that lead out of it, those furthest from an anchor first.
    const uint32_t *links;
    uint32_t part_count;
    uint32_t bond_count;
    rp_box_tree roots; // the parts without a parent
    rp_box box;
    const rp_anchor *anchors;
    uint32_t anchor_count;
    bool is_prop; // it is meant to have no anchors
    rp_shatter_pattern shatter_pattern;
    uint32_t shard_count; // the most that it shatters into; 0 if it does not
} rp_structure;

static inline bool rp_is_leaf(const rp_structure *structure, uint32_t part) {
    return structure->parts[part].end == part + 1;
}

// Whether `inner`, which may be RP_NO_PART, is that part or a descendant of it.
static inline bool rp_part_holds(const rp_structure *structure, uint32_t part, uint32_t inner) {
    return inner >= part && inner < structure->parts[part].end;
}

static inline uint32_t rp_first_leaf(const rp_structure *structure, uint32_t part) {
    while (!rp_is_leaf(structure, part)) {
        part++;
    }
    return part;
}

// The leaf, or RP_NO_PART, that one of a part's links leads to.
static inline uint32_t rp_far_leaf(const rp_structure *structure, uint32_t part, uint32_t bond) {
    const uint32_t *leaves = structure->bonds[bond].leaves;
    return rp_part_holds(structure, part, leaves[0]) ? leaves[1] : leaves[0];
}

#define RP_EACH_CHILD(child, structure, part)                                 \
    for (uint32_t child = (part) + 1; (child) < (structure)->parts[part].end; \
         (child) = (structure)->parts[child].end)

// `link` points to the number of a bond.
#define RP_EACH_LINK(link, structure, part)                                                 \
    for (const uint32_t *(link) = (structure)->links + (structure)->parts[part].first_link, \
                        *link##_end = (link) + (structure)->parts[part].link_count;         \
         (link) != link##_end; (link)++)

#endif
