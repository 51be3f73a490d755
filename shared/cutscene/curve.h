// A value of a cutscene that may change from frame to frame.
#ifndef RP_CUTSCENE_CURVE_H
#define RP_CUTSCENE_CURVE_H

#include "anim/transform.h"
#include "content/read.h"

enum { RP_MAX_CUTSCENE_FRAMES = 1000000 };

// The first four have one, two, three and four numbers.
typedef enum {
    RP_CURVE_OF_NUMBERS,
    RP_CURVE_OF_PAIRS,
    RP_CURVE_OF_VECTORS,
    RP_CURVE_OF_ROTATIONS,
    RP_CURVE_OF_COLOURS, // red, green and blue, each up to 255
    RP_CURVE_OF_FLAGS,
} rp_curve_form;

typedef struct {
    float parts[4];
} rp_curve_value;

typedef struct {
    float frame;
    rp_curve_value value;
    uint32_t interpolation; // to the next
} rp_cutscene_key;

typedef struct {
    const rp_cutscene_key *keys;
    uint32_t key_count; // at least 1
    rp_curve_form form;
} rp_cutscene_curve;

typedef struct {
    rp_curve_form form;
    float minimum;
    float maximum;
} rp_curve_range;

extern const rp_shape rp_cutscene_curve_shape;

// From one value, or an object with keys.
rp_cutscene_curve rp_cutscene_curve_read(rp_arena *arena, rp_report *report, const rp_value *value,
                                         rp_curve_range range);

// Whether that value, or its first key's, is written as a colour is.
bool rp_cutscene_curve_has_colours(const rp_value *value);

rp_curve_value rp_cutscene_curve_at(const rp_cutscene_curve *curve, double frame);

static inline rp_quat rp_quat_of_curve(rp_curve_value value) {
    return (rp_quat){value.parts[0], value.parts[1], value.parts[2], value.parts[3]};
}

#endif
