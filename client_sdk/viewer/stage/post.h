// What is done to a frame after it has been lit: the stage's `post`.
#ifndef RP_VIEWER_STAGE_POST_H
#define RP_VIEWER_STAGE_POST_H

#include "scene/grade.h"
#include "scene/lens.h"
#include "stage/reading.h"

#define RP_LEAST_EXPOSURE 0.01F
#define RP_MOST_EXPOSURE 100.0F
#define RP_MOST_BLOOM 4.0F
#define RP_MOST_BLUR_PERCENT 3.0F

typedef enum { RP_TONE_PLAIN, RP_TONE_ACES } rp_tone;

typedef enum {
    RP_SMOOTHING_AUTO, // as suits the preset
    RP_SMOOTHING_OFF,
    RP_SMOOTHING_FAST,
    RP_SMOOTHING_FINE
} rp_smoothing;

// Each ends with NULL.
extern const char *const rp_tone_names[];
extern const char *const rp_smoothing_names[];

typedef struct {
    float from, to; // both 0 if everything is sharp
    bool follows;   // they count from the frame's focus, and not from the eye
} rp_sharp_range;

typedef struct {
    float exposure;
    rp_tone tone;
    float bloom_strength;
    float bloom_threshold;
    float bloom_spread;
    bool is_bloom_essential; // the low preset has it too
    rp_sharp_range sharp;
    float blur_percent;
    float falloff;
    rp_smoothing smoothing;
    rp_grade grade;
} rp_post;

// What the player asks for in the place of the stage's. Zeroed, it is nothing.
typedef struct {
    bool has_exposure, has_tone, has_bloom, has_sharp, has_blur, has_smoothing;
    rp_post values;
    int supersampling; // pixels drawn along each side of one that is shown; 0 is 1
} rp_post_wishes;

void rp_post_read(rp_post *post, rp_view_form stage);
rp_post rp_post_wished(rp_post post, const rp_post_wishes *wishes);

// `focus_metres` is 0 if there is nothing to follow.
rp_focus rp_post_focus(const rp_post *post, float focus_metres);

#endif
