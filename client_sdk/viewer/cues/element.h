// One element of a cue's style: an emitter, a trail, a sound and so on. docs/cues.md has the keys.
#ifndef RP_VIEWER_CUES_ELEMENT_H
#define RP_VIEWER_CUES_ELEMENT_H

#include "cues/media.h"

enum { RP_RAMP_POINTS = 8, RP_CUE_NAME_BYTES = 64, RP_ELEMENT_WAVES = 4 };

typedef enum {
    RP_ELEMENT_PARTICLES,
    RP_ELEMENT_SPRITE,
    RP_ELEMENT_TRAIL,
    RP_ELEMENT_LINE,
    RP_ELEMENT_DECAL,
    RP_ELEMENT_LIGHT,
    RP_ELEMENT_SHAKE,
    RP_ELEMENT_SOUND,
    RP_ELEMENT_KINDS
} rp_element_kind;

typedef enum { RP_WHEN_EXECUTED, RP_WHEN_ADDED, RP_WHEN_LASTING, RP_WHEN_REMOVED } rp_cue_moment;
typedef enum { RP_ON_ANY, RP_ON_LEVEL, RP_ON_BODY } rp_impact_kind;
typedef enum { RP_SHOWN_TO_ALL, RP_SHOWN_TO_TARGET, RP_SHOWN_TO_SOURCE } rp_shown_to;
typedef enum {
    RP_AT_PLACE,
    RP_AT_START,
    RP_AT_GROUND,
    RP_AT_FEET,
    RP_AT_MIDDLE,
    RP_AT_TOP
} rp_cue_site;
typedef enum { RP_FROM_BALL, RP_FROM_DISC, RP_FROM_RING, RP_FROM_LINE } rp_source_shape;
typedef enum { RP_HEAD_ALONG, RP_HEAD_BACK, RP_HEAD_UP, RP_HEAD_OUT } rp_bearing_kind;
typedef enum { RP_FACE_CAMERA, RP_FACE_UPRIGHT, RP_FACE_LEVEL, RP_FACE_MOTION } rp_facing;

// Its points are evenly spaced over a life.
typedef struct {
    uint32_t count;
    float points[RP_RAMP_POINTS];
} rp_ramp;

// A colour with no alpha stands for the style's own.
typedef struct {
    uint32_t count;
    rp_colour points[RP_RAMP_POINTS];
} rp_gradient;

typedef struct {
    float least, most;
} rp_range;

typedef struct {
    char bone[RP_CUE_NAME_BYTES]; // or ""
    vec3s offset;
} rp_attachment;

typedef struct {
    char name[RP_CUE_NAME_BYTES];
    rp_element_kind kind;
    rp_cue_moment when;
    rp_impact_kind on;
    rp_shown_to shown_to;
    float delay_seconds;
    float seconds;
    rp_cue_site at;
    rp_attachment mounts[2]; // the second is the far edge of a trail
    bool has_edge;
    bool fits; // lengths are in radii of what it shows

    uint32_t stamp;
    rp_gradient colour;
    rp_ramp size, opacity, glow;
    float cover;
    bool is_lit;
    rp_facing facing;
    float stretch_seconds;
    float spin;
    float nearer_metres;

    uint32_t count;
    float rate;
    rp_range life_seconds;
    rp_source_shape from;
    float radius;
    rp_bearing_kind course;
    float spread;
    rp_range speed;
    float gravity, drag, orbit;
    float variety;
    bool is_carried;

    float reach_metres; // of a light, a shake or a sound
    rp_ramp strength;
    float frequency;
    size_t wave_count;
    const rp_wave *waves[RP_ELEMENT_WAVES];
    rp_range pitch;
    float crowd;
} rp_element;

// The key of each kind in a style.
extern const char *const rp_element_sections[RP_ELEMENT_KINDS];

rp_element rp_element_default(rp_element_kind kind);

// Changes only what the object mentions.
void rp_element_read(rp_element *element, rp_art *art, const rp_datum *object, rp_cue_media *media);

// `progress` runs from 0 to 1.
float rp_ramp_at(const rp_ramp *ramp, float progress);
rp_colour rp_gradient_at(const rp_gradient *gradient, float progress, rp_colour own);

#endif
