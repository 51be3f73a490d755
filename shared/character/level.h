// The static triangles that characters walk on and projectiles hit. A level never changes once
// compiled, so any number of threads may ask it questions.
#ifndef RP_CHARACTER_LEVEL_H
#define RP_CHARACTER_LEVEL_H

#include "base/vector.h"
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

typedef struct {
    const rp_level_triangle *triangles;
    uint32_t triangle_count;
    const rp_spawn_point *spawns; // at least one
    uint32_t spawn_count;
    rp_vec3 lowest; // the bounds of the triangles
    rp_vec3 highest;
    float kill_height; // whoever falls below it dies
    const rp_bvh *bvh;
    const rp_value *population; // unchecked, for the system that compiles it; or NULL
} rp_level;

// The keys of each kind of object in a level file. Ends with NULL.
extern const rp_shape *const rp_level_shapes[];

// Compiles the value of an asset in levels/. Everything lives in the content's arena. There is a
// level even after errors, so check the report.
const rp_level *rp_level_compile(const rp_content *content, const rp_value *asset);

// How far along the line from `from` to `to` a sphere first touches the level, from 0 up to 1;
// exactly 1 if it does not. A radius of 0 makes it a ray. Triangles are solid from both sides,
// and a sphere that starts in touch with one gives 0.
float rp_level_trace(const rp_level *level, rp_vec3 from, rp_vec3 to, float radius);

// A quick test: true only if no triangle is within `margin` of the box between the two points.
bool rp_level_is_far_from(const rp_level *level, rp_vec3 first, rp_vec3 second, float margin);

#endif
