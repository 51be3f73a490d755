#include "cues/senses.h"

#include "sound/earshot.h"

enum { WAVE, PITCH, PHASE };

// A sound that starts later than this is joined where it has got to.
static const float late_seconds = 0.15F;

static vec3s place_of(const rp_live_element *playing, vec3s eye) {
    return playing->incident.subject == RP_INCIDENT_AMBIENCE ? eye : playing->now.points[0];
}

static float falloff(const rp_live_element *playing, vec3s eye) {
    return rp_falloff(place_of(playing, eye), eye, playing->element->reach_metres);
}

vec3s rp_shake_of(const rp_live_element *shake, vec3s eye) {
    const rp_element *element = shake->element;
    float radians = glm_rad(rp_ramp_at(&element->strength, rp_live_progress(shake))) *
                    rp_live_presence(shake) * falloff(shake, eye);
    double cycles = (shake->now.seconds - shake->start_seconds) * (double)element->frequency;
    vec3s angles;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double turns = cycles * (1 - 0.17 * axis) + (double)rp_chance(shake->seed, PHASE + axis);
        angles.raw[axis] = radians * (float)sin(2 * GLM_PI * turns);
    }
    return angles;
}

const rp_wave *rp_wave_of(const rp_live_element *sound) {
    const rp_element *element = sound->element;
    size_t index = (size_t)(rp_chance(sound->seed, WAVE) * (float)element->wave_count);
    return element->waves[index < element->wave_count ? index : 0];
}

static float pitch_of(const rp_live_element *sound) {
    return rp_chance_in(sound->element->pitch, sound->seed, PITCH);
}

float rp_sound_seconds(const rp_live_element *sound) {
    const rp_wave *wave = rp_wave_of(sound);
    return wave != NULL ? (float)wave->count / (float)wave->rate / pitch_of(sound) + late_seconds
                        : 0;
}

void rp_sound_add(rp_chorus *chorus, const rp_live_element *sound, const rp_lens *ears,
                  float excitement) {
    const rp_element *element = sound->element;
    float age = (float)(sound->now.seconds - sound->start_seconds);
    bool loops = element->when == RP_WHEN_LASTING;
    float progress =
        loops || age <= 0 ? 0 : age / (float)(sound->end_seconds - sound->start_seconds);
    float gain = rp_ramp_at(&element->strength, progress) * rp_live_presence(sound) *
                 falloff(sound, ears->eye) * glm_lerp(1, glm_clamp_zo(excitement), element->crowd);
    rp_voice voice = {.id = sound->serial,
                      .wave = rp_wave_of(sound),
                      .pitch = pitch_of(sound),
                      .skipped_seconds = age > late_seconds ? age : 0,
                      .loops = loops};
    if (gain > 0 && voice.wave != NULL) {
        rp_voice_place(&voice, place_of(sound, ears->eye), ears, gain);
        rp_chorus_add(chorus, voice);
    }
}
