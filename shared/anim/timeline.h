// The public part of an actor's animation state: what each layer began to play, and when. The pose
// at any moment is a function of this, the aim and the level.
//
// A segment that has been replaced stays until its place is needed, since the transition out of it
// is computed from it. Times are ticks of the actor's own clock.
#ifndef RP_ANIM_TIMELINE_H
#define RP_ANIM_TIMELINE_H

#include "anim/rig.h"

enum {
    RP_TIMELINE_SEGMENTS = 10,
    RP_SWITCH_LAYER = RP_MAX_LAYERS, // its segments have only `detail`, a bit for each switch
    RP_NORMAL_RATE = 256,
    RP_SPEED_STEPS_IN_METRE = 4,
    RP_GAIT_DIRECTIONS = 32,
    RP_GAIT_ENTRIES = 64,
    RP_MAX_LOOPS_AT_ONCE = 64,
};

#define RP_MAX_BLEND_SECONDS 0.5

enum {
    RP_SEGMENT_USED = 1,
    RP_SEGMENT_PLANTED = 2,   // the body faces `heading`, not the aim
    RP_SEGMENT_CONTINUES = 4, // it goes on from the one before, with no notify lost or repeated
    RP_SEGMENT_FROM_LEFT = 8, // the body faced far round to that side before
    RP_SEGMENT_FROM_RIGHT = 16,
    RP_SEGMENT_UNHURRIED = 32, // it starts when it was granted, not a tick before
};

typedef struct {
    uint32_t start;
    uint16_t clip;  // RP_NONE for nothing; in RP_STATE_MOVE, the pack
    uint16_t entry; // the position at the start
    uint16_t rate;  // in RP_STATE_MOVE, the speed
    uint8_t layer;
    uint8_t state;
    uint8_t flags;
    uint8_t heading; // 256ths of a turn; in RP_STATE_MOVE, of RP_GAIT_DIRECTIONS from the aim
    uint8_t detail;  // in RP_STATE_TURN, 256ths of a turn that it goes round by
    uint8_t section; // of an action's clip, plus 1; 0 for the whole clip
} rp_segment;

// In no order.
typedef struct {
    rp_segment segments[RP_TIMELINE_SEGMENTS];
} rp_timeline;

// All that it takes to read a timeline.
typedef struct {
    const rp_rig *rig;
    const rp_timeline *timeline;
    uint32_t tick_rate;
} rp_playback;

// The layer's segment with the latest start at or before that time; or NULL.
const rp_segment *rp_timeline_at(const rp_timeline *timeline, uint32_t layer, double time);

// The one that a segment replaced, or NULL if that is forgotten.
const rp_segment *rp_timeline_before(const rp_timeline *timeline, const rp_segment *segment);

// Puts it in the place of the segment that was replaced longest ago, and returns that place.
uint32_t rp_timeline_add(rp_timeline *timeline, rp_segment segment);

// Whether a timeline from outside can be played.
bool rp_timeline_is_sound(const rp_timeline *timeline, const rp_rig *rig, uint32_t clip_count);

// The clip whose notifies and windows count; or NULL.
const rp_clip *rp_segment_clip(const rp_rig *rig, const rp_segment *segment);

// NULL if it plays its whole clip.
const rp_clip_section *rp_segment_section(const rp_rig *rig, const rp_segment *segment);

// The position at which its section or clip ends; INT64_MAX if it loops for ever.
int64_t rp_segment_end(const rp_rig *rig, const rp_segment *segment);

// The notifies and windows of a segment follow the whole ticks of its actor's clock, so that the
// timeline tells which of them were passed before it was replaced. This is the last such tick.
static inline uint32_t rp_segment_granted(const rp_segment *segment) {
    return segment->start + ((segment->flags & RP_SEGMENT_UNHURRIED) == 0);
}

// How far its position moves in a tick.
float rp_segment_pace(const rp_playback *playback, const rp_segment *segment);

// It does not stop at the clip's end, and may be asked for times before the start.
double rp_segment_position(const rp_playback *playback, const rp_segment *segment, double time);

// As a whole number, and no less than its entry. Rounding up a little lets a notify that lies on a
// tick be passed in that tick.
static inline int64_t rp_segment_reached(const rp_segment *segment, float pace, double time) {
    double played = (time - segment->start + 0.002) * pace;
    return segment->entry + (played > 0 ? (int64_t)played : 0);
}

typedef struct {
    const rp_clip *clip;
    float seconds; // within the clip
    float weight;  // those of a segment sum to 1
} rp_weighted_clip;

enum { RP_MAX_SEGMENT_CLIPS = 4 };

// Returns how many there are: 0 for a layer that plays nothing.
uint32_t rp_segment_clips(const rp_playback *playback, const rp_segment *segment, double time,
                          rp_weighted_clip *clips);

// How long the transition into it lasts.
float rp_segment_blend_seconds(const rp_rig *rig, const rp_segment *segment);

// The way that the body would face by this segment alone.
float rp_segment_facing(const rp_playback *playback, const rp_segment *segment, double time,
                        float aim_yaw);

// The yaw of actor space. Like the switches' weights, it has no jump in value or in speed.
float rp_playback_facing(const rp_playback *playback, double time, float aim_yaw);

// From 0 to 1, for each of RP_MAX_SWITCHES.
void rp_playback_switches(const rp_playback *playback, double time, float *weights);

// Visits the notifies of a segment's clip that lie after one position and up to another.
typedef struct {
    const rp_clip *clip;
    int64_t loop_start;
    int64_t until;
    uint32_t index; // of the next
} rp_notify_walk;

rp_notify_walk rp_notify_walk_of(const rp_rig *rig, const rp_segment *segment, int64_t after,
                                 int64_t until);
const rp_notify_mark *rp_notify_walk_next(rp_notify_walk *walk);

#endif
