#include "voice/splice.h"

#include "base/scalar.h"
#include "support/check.h"

#include <stdlib.h>

rp_recording splice_read(rp_arena *arena, const char *path) {
    rp_recording sound;
    rp_report report = {0};
    assert_true(rp_recording_read(&sound, path, arena, &report));
    rp_report_release(&report);
    return sound;
}

rp_recording splice_join(rp_arena *arena, rp_recording first, float gap_seconds,
                         rp_recording second) {
    uint32_t offset = first.count + (uint32_t)(gap_seconds * RP_RECORDING_RATE);
    float *samples = RP_ARENA_NEW(arena, float, offset + second.count);
    memcpy(samples, first.samples, first.count * sizeof *samples);
    memcpy(samples + offset, second.samples, second.count * sizeof *samples);
    return (rp_recording){samples, offset + second.count};
}

rp_recording splice_add_noise(rp_arena *arena, rp_recording sound, float decibels) {
    float power = 0;
    for (uint32_t index = 0; index < sound.count; index++) {
        power += sound.samples[index] * sound.samples[index] / (float)sound.count;
    }
    float width = sqrtf(12 * power / powf(10, decibels / 10));
    float *samples = RP_ARENA_NEW(arena, float, sound.count);
    unsigned short seed[3] = {1, 2, 3};
    for (uint32_t index = 0; index < sound.count; index++) {
        samples[index] = sound.samples[index] + width * (float)(erand48(seed) - 0.5);
    }
    return (rp_recording){samples, sound.count};
}

rp_alignment splice_align(rp_aligner *aligner, rp_arena *arena, rp_recording sound,
                          const char *language, const char *text) {
    rp_alignment line;
    assert_null(rp_align(
        aligner, arena, &(rp_utterance){sound.samples, sound.count, language, text, false}, &line));
    float seconds = 0;
    for (uint32_t index = 0; index < line.phoneme_count; index++) {
        assert_near(line.phonemes[index].start_seconds, seconds, 0);
        assert_true(line.phonemes[index].end_seconds > seconds);
        seconds = line.phonemes[index].end_seconds;
    }
    assert_near(seconds, rp_recording_seconds(&sound), 1e-4);
    return line;
}

float splice_silent_seconds(const rp_alignment *line, float from_seconds, float to_seconds) {
    float seconds = 0;
    for (uint32_t index = 0; index < line->phoneme_count; index++) {
        const rp_phoneme *phoneme = &line->phonemes[index];
        if (strcmp(phoneme->symbol, RP_SILENCE_SYMBOL) == 0) {
            seconds += rp_max(0, rp_min(phoneme->end_seconds, to_seconds) -
                                     rp_max(phoneme->start_seconds, from_seconds));
        }
    }
    return seconds;
}
