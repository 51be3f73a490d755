// All that a game says of what can be broken.
#ifndef RP_DESTRUCTION_DESTRUCTION_H
#define RP_DESTRUCTION_DESTRUCTION_H

#include "character/game.h"
#include "destruction/ground_map.h"
#include "destruction/material.h"
#include "destruction/structure.h"

enum { RP_MAX_STRUCTURES = 4096, RP_MAX_SITES = 1 << 16, RP_MAX_LEVEL_PARTS = 1 << 20 };

// Turns, and then moves.
typedef struct {
    rp_vec3 position;
    rp_quat rotation;
} rp_rigid_pose;

// One placing of a structure in a level.
typedef struct {
    const rp_structure *structure;
    const char *name; // or NULL
    rp_rigid_pose pose;
    rp_matrix placement; // the same, but exact for quarter turns
    rp_place place;
} rp_site;

typedef struct {
    const rp_site *sites;
    uint32_t site_count;
    uint32_t part_count; // of all its sites
    rp_box_tree tree;    // of the sites
    rp_ground_map map;   // likewise
} rp_site_plan;

typedef struct rp_destruction {
    rp_names material_names;
    rp_names structure_names;
    rp_assets material_assets;
    rp_assets structure_assets;

    // Each is numbered as its names are.
    rp_material *materials;
    rp_structure *structures;
    rp_site_plan *plans; // by level

    uint64_t spent_work; // on building the structures
} rp_destruction;

// NULL if nothing in the level, which may be NULL, can be broken.
static inline const rp_site_plan *rp_site_plan_of(const rp_game *game, const rp_level *level) {
    if (game->destruction == NULL || level == NULL) {
        return NULL;
    }
    const rp_site_plan *plan = &game->destruction->plans[level->number];
    return plan->site_count > 0 ? plan : NULL;
}

// define_structure.c. The macro lists the keys of each kind of object in a structure's file.
#define RP_STRUCTURE_SHAPES \
    &rp_structure_shape, &rp_part_shape, &rp_split_shape, &rp_anchor_shape, &rp_shatter_shape
extern const rp_shape rp_structure_shape;
extern const rp_shape rp_part_shape;
extern const rp_shape rp_split_shape;
extern const rp_shape rp_anchor_shape;
extern const rp_shape rp_shatter_shape;
rp_structure rp_structure_compile(rp_compiler *compiler, const rp_value *value);

// define_sites.c: from a level's "structures".
extern const rp_shape rp_site_shape;
rp_site_plan rp_site_plan_compile(rp_compiler *compiler, const rp_value *value);

#endif
