#include "voice/delivery.h"

#include "base/scalar.h"
#include "voice/pitch.h"

enum { LONGEST_HESITATION_FRAMES = 30, LEAST_VOICED_FRAMES = 8, LEAST_SYLLABLES = 4 };

static const float SOFTEST_SPEECH = 0.25F;
static const float LARGEST_GLIDE_SEMITONES = 2; // in a frame: more is a break of the voice

const char *const rp_trait_names[] = {"pitch",      "pitch_range", "pitch_motion", "effort",
                                      "brightness", "pace",        "voicing",      NULL};

// Short gaps are part of speech, but pauses and the silence around a take are not.
static uint32_t speaking_frames(const rp_prosody *prosody, uint32_t first, uint32_t end) {
    uint32_t count = 0;
    uint32_t gap = LONGEST_HESITATION_FRAMES;
    for (uint32_t frame = first; frame < end; frame++) {
        if (prosody->frames[frame].loudness > SOFTEST_SPEECH) {
            count += 1 + (gap < LONGEST_HESITATION_FRAMES ? gap : 0);
            gap = 0;
        } else {
            gap++;
        }
    }
    return count;
}

static float pace_of(const rp_prosody *prosody, uint32_t first, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < prosody->syllable_count; index++) {
        count += prosody->syllables[index].frame >= first && prosody->syllables[index].frame < end;
    }
    if (count < LEAST_SYLLABLES) {
        return NAN;
    }
    return (float)(count * RP_PROSODY_RATE) / (float)speaking_frames(prosody, first, end);
}

static float pitch_motion_of(const rp_prosody *prosody, uint32_t first, uint32_t end) {
    float sum = 0;
    float count = 0;
    for (uint32_t frame = first + 1; frame < end; frame++) {
        float from_hz = prosody->frames[frame - 1].pitch_hz;
        float to_hz = prosody->frames[frame].pitch_hz;
        if (from_hz > 0 && to_hz > 0) {
            sum +=
                rp_min(fabsf(rp_semitones(to_hz) - rp_semitones(from_hz)), LARGEST_GLIDE_SEMITONES);
            count++;
        }
    }
    return count > 0 ? sum / count * RP_PROSODY_RATE : NAN;
}

// The mean, over voiced frames, of the bands from `low` to `high` against all below them.
static float balance_db(const rp_prosody *prosody, uint32_t first, uint32_t end, rp_band low,
                        rp_band high) {
    float sum = 0;
    float count = 0;
    for (uint32_t frame = first; frame < end; frame++) {
        if (prosody->frames[frame].pitch_hz > 0) {
            float sides[2] = {0};
            for (uint32_t band = 0; band <= high; band++) {
                sides[band >= low] += prosody->frames[frame].band_power[band];
            }
            sum += 10 * log10f(sides[1] / sides[0]);
            count++;
        }
    }
    return sum / count;
}

rp_delivery rp_delivery_of(const rp_prosody *prosody, uint32_t first, uint32_t end) {
    rp_delivery delivery;
    float *traits = delivery.traits;
    for (uint32_t trait = 0; trait < RP_TRAIT_COUNT; trait++) {
        traits[trait] = NAN;
    }
    rp_measurements pitches = rp_pitches_between(prosody, first, end);
    if (pitches.count >= LEAST_VOICED_FRAMES) {
        uint32_t speaking = rp_max_u32(speaking_frames(prosody, first, end), pitches.count);
        traits[RP_TRAIT_PITCH] = rp_quantile(&pitches, 0.5F);
        traits[RP_TRAIT_PITCH_RANGE] = rp_quantile(&pitches, 0.9F) - rp_quantile(&pitches, 0.1F);
        traits[RP_TRAIT_PITCH_MOTION] = pitch_motion_of(prosody, first, end);
        traits[RP_TRAIT_EFFORT] = balance_db(prosody, first, end, RP_BAND_OPEN, RP_BAND_OPEN);
        traits[RP_TRAIT_BRIGHTNESS] =
            balance_db(prosody, first, end, RP_BAND_MIDDLE, RP_BAND_BRIGHT);
        traits[RP_TRAIT_PACE] = pace_of(prosody, first, end);
        traits[RP_TRAIT_VOICING] = (float)pitches.count / (float)speaking;
    }
    rp_free(pitches.items);
    return delivery;
}
