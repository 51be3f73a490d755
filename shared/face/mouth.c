// Each shape pulls at the mouth for a while before and after its sound, and the mouth takes their
// weighted mean, as in Cohen and Massaro's model of coarticulation. A mean never quite shuts the
// lips, so closures and pauses are then imposed on it.
#include "face/mouth.h"

#include "face/ramp.h"

// On either side. It bounds the cost, whatever the track.
enum { NEIGHBOURS = 5 };

#define RELEASE_SECONDS 0.08F
#define CLOSING_SECONDS 0.055F
// Lips stay shut for a whole frame at 24 a second, so that some frame shows it.
#define SHORTEST_CLOSURE_SECONDS 0.044F
// The mouth is shut this far inside either end of a pause.
#define PAUSE_EDGE_SECONDS 0.04F
#define SYLLABLE_REACH_SECONDS 0.05F
// Longer than the hush before a t or a k.
#define SILENCE_REACH_SECONDS 0.1F
#define AUDIBLE_LOUDNESS 0.35F
#define WHISPERED_OPENING 0.3F

typedef struct {
    float jaw;
    float dominance;
    float anticipation_seconds;
} articulation;

// What the tongue does leaves the lips to its neighbours, and rounding starts early.
static const articulation articulations[RP_SHAPE_COUNT] = {
    [RP_CHANNEL_MOUTH_PBM] = {0, 1, 0.07F},       [RP_CHANNEL_MOUTH_FV] = {0.08F, 3, 0.07F},
    [RP_CHANNEL_MOUTH_TH] = {0.22F, 1.2F, 0.07F}, [RP_CHANNEL_MOUTH_TD] = {0.2F, 0.5F, 0.07F},
    [RP_CHANNEL_MOUTH_KG] = {0.3F, 0.3F, 0.07F},  [RP_CHANNEL_MOUTH_SS] = {0.08F, 1, 0.07F},
    [RP_CHANNEL_MOUTH_SH] = {0.12F, 1.5F, 0.1F},  [RP_CHANNEL_MOUTH_AA] = {0.85F, 1, 0.09F},
    [RP_CHANNEL_MOUTH_EH] = {0.55F, 1, 0.09F},    [RP_CHANNEL_MOUTH_EE] = {0.28F, 1, 0.09F},
    [RP_CHANNEL_MOUTH_OH] = {0.58F, 1.3F, 0.13F}, [RP_CHANNEL_MOUTH_OO] = {0.24F, 1.6F, 0.14F},
    [RP_SHAPE_REST] = {0, 0.5F, 0.07F},
};

typedef struct {
    uint32_t shape;
    float start;
    float end;
} span;

// The mouth rests before the first key and after the track's end.
static span span_at(const rp_voice_track *track, int32_t index) {
    const rp_track_key *keys = track->shapes.items;
    int32_t count = (int32_t)track->shapes.count;
    float end = index + 1 < count ? keys[index + 1].seconds : track->seconds;
    if (index < 0) {
        return (span){RP_SHAPE_REST, -FLT_MAX, end};
    }
    if (index == count) {
        return (span){RP_SHAPE_REST, track->seconds, FLT_MAX};
    }
    return (span){keys[index].kind, keys[index].seconds, end};
}

static float closure_of(span lips, float seconds) {
    float middle = (lips.start + lips.end) / 2;
    float half = rp_max(0.6F * (lips.end - lips.start), SHORTEST_CLOSURE_SECONDS) / 2;
    return rp_plateau(seconds, middle - half, middle + half, CLOSING_SECONDS, CLOSING_SECONDS);
}

static float stillness_of(span pause, float seconds) {
    return rp_plateau(seconds, pause.start + PAUSE_EDGE_SECONDS, pause.end - PAUSE_EDGE_SECONDS,
                      RELEASE_SECONDS, RELEASE_SECONDS);
}

static void impose(rp_mouth *mouth, uint32_t shape, float share) {
    for (uint32_t other = 0; other < RP_SHAPE_COUNT; other++) {
        mouth->shapes[other] *= 1 - share;
    }
    mouth->shapes[shape] += share;
}

// Silence shuts the jaw even where the phonemes are a little off. It leaves the lips, since an f
// may be as quiet as a pause.
static float opening_at(const rp_voice_track *track, float seconds) {
    float syllable = rp_voice_track_loudness(track, seconds, SYLLABLE_REACH_SECONDS);
    float around = rp_voice_track_loudness(track, seconds, SILENCE_REACH_SECONDS);
    return (WHISPERED_OPENING + (1 - WHISPERED_OPENING) * syllable) *
           rp_ramp(around, 0, AUDIBLE_LOUDNESS);
}

static float jaw_of(const rp_mouth *mouth) {
    float jaw = 0;
    for (uint32_t shape = 0; shape < RP_SHAPE_COUNT; shape++) {
        jaw += mouth->shapes[shape] * articulations[shape].jaw;
    }
    return jaw;
}

rp_mouth rp_mouth_at(const rp_voice_track *track, float seconds) {
    rp_mouth mouth = {0};
    float total = 0;
    float stillness = 0;
    int32_t current = (int32_t)rp_track_keys_until(track->shapes, seconds) - 1;
    int32_t first = current > NEIGHBOURS - 1 ? current - NEIGHBOURS : -1;
    for (int32_t index = first;
         index <= current + NEIGHBOURS && index <= (int32_t)track->shapes.count; index++) {
        span near = span_at(track, index);
        const articulation *kind = &articulations[near.shape];
        float inset = rp_min(near.end - near.start, RELEASE_SECONDS) / 4;
        float pull = kind->dominance * rp_plateau(seconds, near.start + inset, near.end - inset,
                                                  kind->anticipation_seconds, RELEASE_SECONDS);
        mouth.shapes[near.shape] += pull;
        total += pull;
        if (near.shape == RP_CHANNEL_MOUTH_PBM) {
            mouth.closure = rp_max(mouth.closure, closure_of(near, seconds));
        } else if (near.shape == RP_SHAPE_REST) {
            stillness = rp_max(stillness, stillness_of(near, seconds));
        }
    }
    for (uint32_t shape = 0; shape < RP_SHAPE_COUNT; shape++) {
        mouth.shapes[shape] =
            total > 0 ? mouth.shapes[shape] / total : (float)(shape == RP_SHAPE_REST);
    }
    impose(&mouth, RP_SHAPE_REST, stillness);
    impose(&mouth, RP_CHANNEL_MOUTH_PBM, mouth.closure);
    mouth.jaw = jaw_of(&mouth) * opening_at(track, seconds);
    return mouth;
}
