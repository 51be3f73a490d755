// A compiled level with one fighter in it, and slow, plain geometry to check results against.
#ifndef RP_TESTS_SCENE_H
#define RP_TESTS_SCENE_H

#include "character/motion.h"
#include "support/check.h"

// Level text here has ' for ", which would need escapes.
#define FLOOR "{'kind':'floor','size':[100,100],'tiles':[50,50]}"

typedef struct {
    rp_arena arena;
    rp_report report;
    const rp_level *level;
    rp_walker walker;
    rp_motion motion;
} scene;

// Leaves mistakes in the report.
scene scene_from_text(const char *text);

// These two fail the test on a mistake.
scene scene_of_shapes(const char *format, ...) __attribute__((format(printf, 1, 2)));
scene scene_of_arena(void);

void scene_release(scene *world);

// Drops the fighter from there, and waits for it to land.
void scene_stand(scene *world, float x, float y, float z);

// Advances with this velocity as the input, and returns the distance covered sideways.
float scene_step(scene *world, float x, float z, float seconds);

// From a point to the nearest triangle of the level.
double scene_distance(const scene *world, rp_vec3 point);

// From the fighter's surface to the nearest triangle, negative if they overlap.
double scene_clearance(const scene *world);

#endif
