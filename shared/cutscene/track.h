// One track of a cutscene: its kind, and the settings that its files give it.
#ifndef RP_CUTSCENE_TRACK_H
#define RP_CUTSCENE_TRACK_H

#include "cutscene/curve.h"

enum { RP_MAX_TRACK_NAMES = 256 }; // of its weights, parameters or languages

typedef enum {
    // These have a role as their target.
    RP_TRACK_TRANSFORM,
    RP_TRACK_ANIMATION,
    RP_TRACK_VISIBILITY,
    RP_TRACK_MORPH,
    RP_TRACK_CLOTH,
    RP_TRACK_FACE,
    RP_TRACK_VERTICES,
    RP_TRACK_MATERIAL,

    RP_TRACK_CAMERA,
    RP_TRACK_POST,
    RP_TRACK_LIGHT,

    // These begin at a frame.
    RP_TRACK_EFFECT,
    RP_TRACK_SOUND,
    RP_TRACK_LINE,
    RP_TRACK_SUBTITLE,
    RP_TRACK_EVENT,
    RP_TRACK_KINDS
} rp_track_kind;

// One for each key that a track may have.
typedef enum {
    RP_SET_POSITION,
    RP_SET_ROTATION,
    RP_SET_ANGLES,
    RP_SET_TOWARDS,
    RP_SET_ROLE,
    RP_SET_BONE,
    RP_SET_MUTED,
    RP_SET_FILM_BACK,
    RP_SET_FOCAL_LENGTH,
    RP_SET_FOCUS_DISTANCE,
    RP_SET_APERTURE,
    RP_SET_FADE,
    RP_SET_FADE_COLOUR,
    RP_SET_EXPOSURE,
    RP_SET_BLOOM,
    RP_SET_SATURATION,
    RP_SET_TINT,
    RP_SET_VIGNETTE,
    RP_SET_VIGNETTE_COLOUR,
    RP_SET_BARS,
    RP_SET_BLUR,
    RP_SET_SHAPE,
    RP_SET_COLOUR,
    RP_SET_STRENGTH,
    RP_SET_RANGE,
    RP_SET_CONE,
    RP_SET_SOFTNESS,
    RP_SET_BEAM,
    RP_SET_SCALE,
    RP_SET_MOTION,
    RP_SET_CLIP,
    RP_SET_SOURCE_FIRST,
    RP_SET_SPEED,
    RP_SET_LOOP,
    RP_SET_VISIBLE,
    RP_SET_WEIGHTS,
    RP_SET_NODE,
    RP_SET_FRAME,
    RP_SET_STEP,
    RP_SET_ON,
    RP_SET_RESET,
    RP_SET_VALENCE,
    RP_SET_AROUSAL,
    RP_SET_MATERIAL,
    RP_SET_PARAMETERS,
    RP_SET_FRAMES,
    RP_SET_CUE,
    RP_SET_FILE,
    RP_SET_VOLUME,
    RP_SET_LINE,
    RP_SET_TEXT,
    RP_SET_DO,
    RP_SET_KEYS
} rp_setting_key;

typedef struct rp_track_setting {
    const char *name;
    rp_place place;
    uint32_t first_frame; // of the cut that it stands in, or 0
    bool is_in_cut;
    rp_cutscene_curve curve; // also of a number that cannot change, a role or a choice
    const char *text;        // a path is complete, or "" if there is no such file
    const rp_value *object;
    const struct rp_track_setting **members;
    uint32_t member_count;
} rp_track_setting;

typedef struct {
    rp_track_kind kind;
    const char *target;     // or ""
    uint32_t target_number; // the same for all tracks of that target
    uint32_t role;          // that is its target, or RP_NO_NAME
    rp_place place;         // these two are of the first that was merged into it
    uint32_t first_frame;
    const rp_track_setting *settings[RP_SET_KEYS]; // NULL for what is not given
} rp_cutscene_track;

extern const rp_shape rp_cutscene_track_shapes[RP_TRACK_KINDS];

// Frames count from the start of the whole cutscene. What a track lacks has its default, and a
// track that is NULL lacks everything.

static inline const rp_track_setting *rp_track_find(const rp_cutscene_track *track,
                                                    rp_setting_key key) {
    return track != NULL ? track->settings[key] : NULL;
}

rp_curve_value rp_setting_at(const rp_track_setting *setting, double frame);
rp_curve_value rp_track_at(const rp_cutscene_track *track, rp_setting_key key, double frame);
float rp_track_number(const rp_cutscene_track *track, rp_setting_key key, double frame);
const char *rp_track_text(const rp_cutscene_track *track, rp_setting_key key);

typedef struct {
    const char *name;
    float minimum; // of each part
    float maximum;
} rp_setting_bounds;

rp_setting_bounds rp_setting_bounds_of(rp_setting_key key);

// For a key that takes no curve.
float rp_track_constant(const rp_cutscene_track *track, rp_setting_key key);

// The role that its "role" names, or RP_NO_NAME.
uint32_t rp_track_named_role(const rp_cutscene_track *track);

// The member of exactly that name, or NULL. The setting may be NULL too.
const rp_track_setting *rp_setting_member(const rp_track_setting *setting, const char *name);

#endif
