// A face, as a file of art/faces/ describes it. See docs/faces.md.
#ifndef RP_FACE_DESCRIPTION_H
#define RP_FACE_DESCRIPTION_H

#include "face/expression.h"

#define RP_FACES_FOLDER "art/faces/"

enum { RP_FACE_VERSION = 1, RP_MOST_MORPHS = 128 };

typedef struct {
    uint32_t channel;
    float factor;
} rp_morph_term;

typedef struct {
    const char *name;
    const rp_morph_term *terms;
    uint32_t term_count;
} rp_morph;

// Metres and radians. The names of bones are left in the file, for whoever has the rig.
typedef struct {
    rp_face_poses poses;
    const rp_morph *morphs;
    uint32_t morph_count;
    float eyes_apart;
    float furthest_aside;
    float furthest_up;
    float furthest_down;
    float jaw_drop;
} rp_face_description;

extern const rp_shape rp_face_shape;
extern const rp_shape rp_face_eyes_shape;
extern const rp_shape rp_face_jaw_shape;

// NULL gives the built-in face. What is wrong is reported, and gives its default. Nothing of the
// file is kept.
rp_face_description rp_face_description_read(rp_arena *arena, rp_report *report,
                                             const rp_value *root);

// From 0 to 1.
float rp_morph_weight_of(const rp_morph *morph, const float *channels);

#endif
