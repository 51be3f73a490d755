// The triangles that characters walk on and projectiles hit. A game's level never changes, so any
// number of threads may ask it questions. A ruin has a copy, with its own obstacles.
#ifndef RP_CHARACTER_LEVEL_H
#define RP_CHARACTER_LEVEL_H

#include "base/box.h"
#include "character/facet.h"
#include "content/content.h"
#include "content/read.h"

// Counter-clockwise seen from outside.
typedef struct {
    rp_vec3 corners[3];
    uint32_t colour; // 0xRRGGBB
} rp_level_triangle;

typedef struct {
    rp_vec3 position; // of the feet
    float yaw;
} rp_spawn_point;

typedef struct rp_bvh rp_bvh;
typedef struct rp_obstacles rp_obstacles;

// How much of a line lies within obstacles.
typedef struct {
    float metres;
    float thickness; // of the unbreakable level that is as hard to shoot through
    float spared;    // by how much those that are softer than that fall short of their length
} rp_obstacle_depth;

typedef struct {
    const rp_facet *(*gather)(const rp_obstacles *view, rp_box box, uint32_t *count);
    // As rp_level_trace, but no further than the fraction `limit`, which it gives for a miss.
    float (*trace)(const rp_obstacles *view, rp_vec3 from, rp_vec3 move, float radius, float limit);
    rp_obstacle_depth (*depth)(const rp_obstacles *view, rp_vec3 from, rp_vec3 move);
} rp_obstacle_queries;

// A tick later than any, and earlier than never.
#define RP_PRESENT (UINT32_MAX - 1)

// What can be broken, as it is seen from one moment. See destruction/solids.h.
struct rp_obstacles {
    const rp_obstacle_queries *queries; // NULL if there are none
    struct rp_ruin *ruin;
    uint32_t tick;
    bool has_moving_pieces;
};

typedef struct {
    const rp_level_triangle *triangles;
    uint32_t triangle_count;
    const rp_spawn_point *spawns; // at least one
    uint32_t spawn_count;
    rp_vec3 lowest; // the bounds of the triangles
    rp_vec3 highest;
    float kill_height; // whoever falls below it dies
    const rp_bvh *bvh;
    rp_obstacles obstacles;
    uint16_t number; // in its game

    // Unchecked, for the systems that compile them; or NULL.
    const rp_value *population;
    const rp_value *places;
    const rp_value *structures;
    const rp_value *triggers;
} rp_level;

// The keys of each kind of object in a level file. Ends with NULL.
extern const rp_shape *const rp_level_shapes[];

// Compiles the value of an asset in levels/. Everything lives in the content's arena. There is a
// level even after errors, so check the report.
rp_level *rp_level_compile(const rp_content *content, const rp_value *asset);

// How far along the line from `from` to `to` a sphere first touches the level, from 0 up to 1;
// exactly 1 if it does not. A radius of 0 makes it a ray. Triangles are solid from both sides,
// and a sphere that starts in touch with one gives 0.
float rp_level_trace(const rp_level *level, rp_vec3 from, rp_vec3 to, float radius);

// A quick test: true only if no triangle is within `margin` of the box between the two points.
bool rp_level_is_far_from(const rp_level *level, rp_vec3 first, rp_vec3 second, float margin);

#endif
