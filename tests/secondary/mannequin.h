// A wearer with no client and no files: a rig of a few bones, and a model that adds others.
#ifndef RP_TESTS_SECONDARY_MANNEQUIN_H
#define RP_TESTS_SECONDARY_MANNEQUIN_H

#include "secondary/wearer.h"
#include "support/check.h"

// The rig at rest:
//   "hips" at (0, 1, 0), with "thigh" at (0.1, 0.9, 0) and "shin" 0.4 below that
//   "arm" at (0.2, 1.5, 0), with "forearm" and "hand" each 0.3 further along x
//   "pouch" at (-0.2, 1, 0), with "pouch_end" 0.2 below. They alone are no hit bones
// The model adds:
//   "hook" at (0, 3, 0), on the hips
//   "wrist" halfway along the forearm, "deltoid" 0.1 along the arm, and "tasset" at (0.1, 1, 0.15)
//   "coat0_0" to "coat7_3": chains in a ring of radius 0.2 about the hips, from +z towards +x, with
//   bones of 0.2 that hang straight down
//   "rope0" and its descendants, from the hook
typedef struct {
    rp_arena arena;
    rp_report report;
    rp_skeleton rig;
    rp_model model;
    const rp_outfit *outfit;
    rp_wearer *wearer;
    rp_pose *pose;
    rp_swing_frame frame; // for the next; the ground starts far below
} mannequin;

typedef struct {
    const char *file; // with ' for "
    uint32_t rope_bones;
    rp_vec3 rope_step; // from each to the next
    const char *const *nodes;
    bool has_mistakes;
} mannequin_options;

mannequin *mannequin_open(const mannequin_options *options);
void mannequin_close(mannequin *self);

void mannequin_frame(mannequin *self, float seconds);
void mannequin_wait(mannequin *self, float seconds);

// From its rest.
void mannequin_turn(mannequin *self, const char *bone, rp_quat turn);
void mannequin_shift(mannequin *self, const char *bone, rp_vec3 shift);

// In actor space.
rp_matrix matrix_of(const mannequin *self, const char *bone);
rp_vec3 place_of(const mannequin *self, const char *bone);
rp_vec3 rope_place(const mannequin *self, uint32_t joint);
rp_vec3 coat_place(const mannequin *self, uint32_t chain, uint32_t joint);

rp_quat degrees_about(rp_vec3 axis, float degrees);
float degrees_between(rp_vec3 first, rp_vec3 second);

#endif
