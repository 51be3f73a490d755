// A humanoid with a tail, whose bones have random axes under a scaled root, and one actor of it.
#ifndef RP_TESTS_CONTROL_DUMMY_H
#define RP_TESTS_CONTROL_DUMMY_H

#include "anim/control.h"
#include "anim/solver_math.h"
#include "character/level.h"
#include "support/check.h"

enum { DUMMY_BONES = 29 };

#define DEGREES RP_RADIANS_PER_DEGREE
#define LEEWAY 0.049F
#define ANKLE_HEIGHT 0.08F

#define assert_at(actual, expected, tolerance) \
    assert_near(rp_vec3_distance(actual, expected), 0, tolerance)

typedef struct {
    uint32_t seed; // of the bones' axes
    bool is_mirrored;
    bool has_straight_legs;
    bool is_never_hit;
} dummy_build;

typedef struct {
    rp_files files;
    rp_arena arena;
    rp_report report;
    rp_rules rules; // with the tags T0 to T9
    rp_rig rig;
    rp_control_compiler compiler;
    const rp_control *control;
    rp_control_memory *memory;

    rp_stance stance;
    rp_show show;
    rp_pose *clip; // what each frame starts from
    rp_pose *pose;
    rp_matrix rest[DUMMY_BONES];
    rp_matrix shaped[DUMMY_BONES];
    rp_matrix shown[DUMMY_BONES];
} dummy;

// JSON here has ' for ". `nodes` is what goes between the brackets. Mistakes stay in the report.
dummy *dummy_try(dummy_build build, const char *nodes);

// These two fail the test on a mistake.
dummy *dummy_create(dummy_build build, const char *nodes);
void dummy_set_level(dummy *actor, const char *shapes);

void dummy_destroy(dummy *actor);

// Changes `clip` by shaping nodes, from rest.
void dummy_set_clip(dummy *actor, const char *nodes);

// Shapes and shows. It checks that the matrices are true to the pose, that every bone but the hips
// keeps its distance from its parent, and the leeway.
void dummy_frame(dummy *actor, float elapsed_seconds);
void dummy_wait(dummy *actor, float seconds, int frame_rate);

uint16_t dummy_bone(const dummy *actor, const char *name);

// As shown.
rp_vec3 dummy_place(const dummy *actor, const char *name);
rp_vec3 dummy_world_place(const dummy *actor, const char *name);

// Where a bone now has what was this direction at rest.
rp_vec3 dummy_direction(const dummy *actor, const char *name, rp_vec3 at_rest);

rp_vec3 dummy_rest_place(const dummy *actor, const char *name);

// The furthest that any bone is between two poses.
float dummy_difference(const rp_matrix *first, const rp_matrix *second);

rp_vec3 random_vector(uint32_t *generator, float reach);

#endif
