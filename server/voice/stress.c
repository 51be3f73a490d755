#include "voice/stress.h"

#include "base/scalar.h"
#include "voice/pitch.h"

enum {
    CLOSEST_SYLLABLES = 8, // these are frames
    NEIGHBOURHOOD = 100,
    CLOSEST_ACCENTS = 35,
    BUMP_REACH = 18,
    VOWEL_REACH = 15,
};

static const float DIP_DB = 2.5F;
static const float SOFTEST_VOWEL = 0.3F;
static const float VOWEL_EDGE_DB = 6;

// Each of these makes a syllable stand out by one unit, as does twice the length.
static const float UNIT_DB = 6;
static const float UNIT_SEMITONES = 4;

static const float LEAST_ACCENT = 0.3F;
static const float FULL_ACCENT = 2.5F;

// Without the hiss of fricatives, and with less of the hum of nasals.
static float vowel_level_db(const rp_prosody_frame *frame) {
    const float *power = frame->band_power;
    return 10 * log10f(power[RP_BAND_FUNDAMENTAL] / 4 + power[RP_BAND_OPEN] +
                       power[RP_BAND_MIDDLE] + power[RP_BAND_BRIGHT]);
}

static void add_syllable(rp_prosody *prosody, uint32_t peak) {
    const rp_prosody_frame *frame = &prosody->frames[peak];
    bool is_hiss = frame->pitch_hz == 0 && vowel_level_db(frame) < frame->level_db - 3;
    uint32_t count = prosody->syllable_count;
    if (frame->loudness < SOFTEST_VOWEL || is_hiss) {
        return;
    }
    if (count == 0 || peak - prosody->syllables[count - 1].frame >= CLOSEST_SYLLABLES) {
        prosody->syllables[prosody->syllable_count++].frame = peak;
    } else if (frame->level_db > prosody->frames[prosody->syllables[count - 1].frame].level_db) {
        prosody->syllables[count - 1].frame = peak;
    }
}

// A peak counts if the level dips on both sides of it.
static void find_syllables(rp_prosody *prosody) {
    bool is_rising = true;
    uint32_t turn = 0;
    for (uint32_t frame = 1; frame < prosody->frame_count; frame++) {
        float change_db =
            vowel_level_db(&prosody->frames[frame]) - vowel_level_db(&prosody->frames[turn]);
        float onward_db = is_rising ? change_db : -change_db;
        if (onward_db < -DIP_DB) {
            if (is_rising) {
                add_syllable(prosody, turn);
            }
            is_rising = !is_rising;
        }
        turn = onward_db > 0 || onward_db < -DIP_DB ? frame : turn;
    }
    if (is_rising) {
        add_syllable(prosody, turn);
    }
}

typedef struct {
    float weight; // from its level and length
    float height; // from its pitch
    bool is_voiced;
} vowel;

static vowel measure_vowel(const rp_prosody *prosody, uint32_t peak) {
    float peak_db = vowel_level_db(&prosody->frames[peak]);
    uint32_t first = peak;
    while (first > 0 && peak - first < VOWEL_REACH &&
           vowel_level_db(&prosody->frames[first - 1]) > peak_db - VOWEL_EDGE_DB) {
        first--;
    }
    float length = 0;
    float highest_hz = 0;
    uint32_t end = rp_min_u32(peak + VOWEL_REACH, prosody->frame_count);
    for (uint32_t frame = first;
         frame < end && vowel_level_db(&prosody->frames[frame]) > peak_db - VOWEL_EDGE_DB;
         frame++) {
        highest_hz = rp_max(highest_hz, prosody->frames[frame].pitch_hz);
        length++;
    }
    return (vowel){peak_db / UNIT_DB + log2f(length),
                   highest_hz > 0 ? rp_semitones(highest_hz) / UNIT_SEMITONES : 0, highest_hz > 0};
}

static float frames_apart(const rp_prosody *prosody, uint32_t first, uint32_t second) {
    return fabsf((float)prosody->syllables[first].frame - (float)prosody->syllables[second].frame);
}

// A syllable that stands alone, such as a shout, is half an accent.
static float prominence_of(const rp_prosody *prosody, const vowel *vowels, uint32_t syllable) {
    const vowel *own = &vowels[syllable];
    float sum = 0;
    float total_nearness = 0;
    for (uint32_t other = 0; other < prosody->syllable_count; other++) {
        float nearness = 1 - frames_apart(prosody, syllable, other) / NEIGHBOURHOOD;
        if (other != syllable && nearness > 0) {
            bool have_pitch = own->is_voiced && vowels[other].is_voiced;
            sum += nearness * (own->weight - vowels[other].weight);
            sum += have_pitch ? nearness * (own->height - vowels[other].height) : 0;
            total_nearness += nearness;
        }
    }
    return total_nearness > 0 ? sum / total_nearness : FULL_ACCENT / 2;
}

static bool is_accent(const rp_prosody *prosody, const float *prominences, uint32_t syllable) {
    for (uint32_t other = 0; other < prosody->syllable_count; other++) {
        if (frames_apart(prosody, syllable, other) < CLOSEST_ACCENTS &&
            prominences[other] > prominences[syllable]) {
            return false;
        }
    }
    return prominences[syllable] >= LEAST_ACCENT;
}

static void add_bump(rp_prosody *prosody, const rp_syllable *syllable) {
    uint32_t first = syllable->frame - rp_min_u32(syllable->frame, BUMP_REACH);
    uint32_t end = rp_min_u32(syllable->frame + BUMP_REACH, prosody->frame_count);
    for (uint32_t index = first; index < end; index++) {
        float angle = RP_PI * ((float)index - (float)syllable->frame) / BUMP_REACH;
        rp_prosody_frame *frame = &prosody->frames[index];
        frame->stress = rp_max(frame->stress, syllable->stress * (0.5F + 0.5F * cosf(angle)));
    }
}

void rp_stress_find(rp_prosody *prosody, rp_arena *arena) {
    uint32_t most = prosody->frame_count / CLOSEST_SYLLABLES + 1;
    prosody->syllables = RP_ARENA_NEW(arena, rp_syllable, most);
    find_syllables(prosody);
    vowel *vowels = RP_ARENA_NEW(arena, vowel, most);
    float *prominences = RP_ARENA_NEW(arena, float, most);
    for (uint32_t index = 0; index < prosody->syllable_count; index++) {
        vowels[index] = measure_vowel(prosody, prosody->syllables[index].frame);
    }
    for (uint32_t index = 0; index < prosody->syllable_count; index++) {
        prominences[index] = prominence_of(prosody, vowels, index);
    }
    for (uint32_t index = 0; index < prosody->syllable_count; index++) {
        if (is_accent(prosody, prominences, index)) {
            prosody->syllables[index].stress = rp_min(prominences[index] / FULL_ACCENT, 1);
            add_bump(prosody, &prosody->syllables[index]);
        }
    }
}
