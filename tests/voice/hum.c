#include "voice/hum.h"

#include "support/check.h"

#include <sndfile.h>

static float sample_of(const hum *part, double seconds, double rate, double *phase) {
    double turn = 2 * M_PI * part->syllables * seconds / part->seconds;
    double pitch_hz = part->pitch_hz * exp2(part->swing * sin(turn) / 12);
    float sum = sinf((float)*phase);
    for (int harmonic = 2; part->fall > 0 && harmonic * pitch_hz < 3500; harmonic++) {
        sum += sinf((float)(harmonic * *phase)) * powf((float)harmonic, -part->fall);
    }
    *phase = fmod(*phase + 2 * M_PI * pitch_hz / rate, 2 * M_PI);
    return sum * part->amplitude * (part->syllables > 0 ? 0.55F - 0.45F * cosf((float)turn) : 1);
}

rp_recording hum_record(rp_arena *arena, const hum *parts, uint32_t rate) {
    RP_LIST(float) samples = {0};
    for (const hum *part = parts; part->seconds > 0; part++) {
        double phase = 0;
        for (long index = 0; index < lroundf(part->seconds * (float)rate); index++) {
            *RP_LIST_PUSH(samples) = sample_of(part, (double)index / rate, rate, &phase);
        }
    }
    rp_recording sound = {rp_arena_copy(arena, samples.items, samples.count * sizeof(float)),
                          samples.count};
    rp_free(samples.items);
    return sound;
}

void hum_write(const char *path, const rp_recording *sound, int rate, int format,
               const float *gains, int channel_count) {
    SF_INFO info = {.samplerate = rate, .channels = channel_count, .format = format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    sf_command(file, SFC_SET_CLIPPING, NULL, SF_TRUE);
    size_t channels = (size_t)channel_count;
    float *frames = rp_allocate(sound->count * channels, sizeof(float));
    for (size_t index = 0; index < sound->count * channels; index++) {
        frames[index] = sound->samples[index / channels] * gains[index % channels];
    }
    assert_int_equal(sf_writef_float(file, frames, sound->count), sound->count);
    rp_free(frames);
    sf_close(file);
}
