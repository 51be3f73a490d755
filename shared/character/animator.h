// An actor's animation state. It follows the body in the state of a pawn that has a rig.
//
// Nothing sets a state: movement and abilities request one, and rp_animator_resolve picks once a
// tick. Notifies and the end of a clip only set flags, which abilities wait for.
#ifndef RP_CHARACTER_ANIMATOR_H
#define RP_CHARACTER_ANIMATOR_H

#include "anim/timeline.h"
#include "character/body.h"

enum {
    RP_PLAY_HOLDS = 1,
    RP_PLAY_OUTLASTS_INTERRUPTION = 2, // its ability does
    RP_PLAY_WARPS = 4,
    RP_PLAY_MATCHES = 8,    // its entry is still to be chosen
    RP_PLAY_HAS_ENDED = 16, // it has reached its end
    RP_PLAY_IS_OVER = 32,   // it had by the last tick, or was given up
};

// Where a body is to be at the end of a `target` or `ledge` window, and of a `landing` window.
typedef struct {
    rp_vec3 points[2];
    uint32_t heading; // exactly, where the segment's is coarse
} rp_course;

typedef struct {
    uint32_t run; // the ability that plays it, or 0
    uint32_t cause;
    uint32_t flags;
} rp_play_terms;

typedef struct {
    rp_segment segment; // but for its start
    rp_play_terms terms;
    rp_course course;
} rp_request;

// What plays on a layer now.
typedef struct {
    rp_play_terms terms;
    uint32_t segment; // its place in the timeline, plus 1; 0 if there is none
    float pace;
    uint32_t position; // the low bits of how far its notifies have been passed
    uint32_t open_windows;
    uint32_t unheard_notifies;
} rp_track;

typedef struct {
    rp_timeline timeline;
    rp_track tracks[RP_MAX_LAYERS];
    rp_course course;
    uint32_t moved_to; // the position up to which the body has followed the root
    uint8_t switches;
    uint8_t is_obstructed; // the level took some of its velocity in the last tick
    uint8_t carried_by;    // the rp_root_mode of the last tick
    uint8_t request_count;
    rp_request requests[RP_MAX_REQUESTS];
} rp_animator;

// Only for a pawn with a rig. It is the first of the systems' parts.
static inline rp_animator *rp_animator_of(const rp_state *state) {
    return (rp_animator *)(rp_body_of(state) + 1);
}

// NULL if the layer has played nothing yet.
static inline const rp_segment *rp_playing(const rp_animator *animator, uint32_t layer) {
    uint32_t place = animator->tracks[layer].segment;
    return place != 0 ? &animator->timeline.segments[place - 1] : NULL;
}

// An actor that has a rig, on its stage.
typedef struct {
    rp_stage *stage;
    rp_actor *actor;
    const rp_rig *rig;
} rp_performer;

// Its rig is NULL if it has none.
static inline rp_performer rp_performer_of(rp_stage *stage, rp_actor *actor) {
    const rp_surroundings *surroundings = stage->surroundings;
    return (rp_performer){stage, actor, rp_pawn_of(surroundings->game, actor->state)->rig};
}

static inline rp_playback rp_performer_playback(const rp_performer *performer) {
    return (rp_playback){performer->rig, &rp_animator_of(performer->actor->state)->timeline,
                         performer->stage->tick_rate};
}

// With its fraction. The tick may have one too.
static inline double rp_clock_reading(const rp_clock *clock, double tick) {
    return clock->time +
           ((tick - clock->tick) * rp_clock_pace(clock) + clock->fraction) / RP_NORMAL_SCALE;
}

static inline double rp_performer_time(const rp_performer *performer) {
    return rp_clock_reading(&rp_header_of(performer->actor->state)->clock, performer->stage->tick);
}

// tracks.c

// Gives a new body its first pose.
void rp_animator_start(const rp_performer *performer);

// Moves every layer on to the present: passes notifies, and opens and closes windows.
void rp_animator_advance(const rp_performer *performer);

// No two segments of a layer start at one time of the actor's clock: the first would vanish from
// the timeline, and no frontend would hear of its notifies.
bool rp_track_can_begin(const rp_performer *performer, uint32_t layer);

// Begins a layer's next segment, whatever was playing.
void rp_track_begin(const rp_performer *performer, const rp_request *request);

// Whether the layer has reached an end from which no section follows.
bool rp_track_has_ended(const rp_performer *performer, uint32_t layer);

// How far the layer has got, but no further than where its clip or section ends.
int64_t rp_track_position(const rp_performer *performer, uint32_t layer);

// animator_soundness.c
bool rp_animator_is_sound(const rp_animator *animator, const rp_rig *rig, uint32_t clip_count);

// resolver.c

// If too many are waiting, the one of least priority is refused.
void rp_animator_request(const rp_performer *performer, const rp_request *request);

// `velocity` is what the body's own legs are trying for.
void rp_animator_resolve(const rp_performer *performer, rp_vec3 velocity);

// Tells an ability that its clip was refused or cut short.
void rp_animator_interrupt(const rp_performer *performer, rp_play_terms terms);

// Parts an ability from its clips, which are no longer held. They stop if `stops` is set, or if
// they would never end.
void rp_animator_let_go(const rp_performer *performer, uint32_t run, bool stops);

// Readies a request for having no ability. False if its clip would never end.
bool rp_request_let_go(const rp_rig *rig, rp_request *request);

// Whether steering moves the body.
bool rp_animator_lets_move(const rp_performer *performer);

// locomotion.c: what the body asks for of its own accord. False if it asks for nothing new.
bool rp_locomotion_request(const rp_performer *performer, rp_vec3 velocity, rp_request *request);
bool rp_resting_request(const rp_performer *performer, uint32_t layer, rp_request *request);
rp_request rp_request_of(uint32_t layer, uint32_t state, uint16_t clip);

// carrying.c: how far the playing clip's root takes the body in this tick, if it does.
rp_root_mode rp_root_motion(const rp_performer *performer, rp_vec3 *displacement);

#endif
