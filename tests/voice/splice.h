// Makes lines with known pauses out of others, and aligns them.
#ifndef RP_TESTS_VOICE_SPLICE_H
#define RP_TESTS_VOICE_SPLICE_H

#include "voice/alignment.h"
#include "voice/recording.h"

rp_recording splice_read(rp_arena *arena, const char *path);

// The gap is digital silence.
rp_recording splice_join(rp_arena *arena, rp_recording first, float gap_seconds,
                         rp_recording second);

// White noise, so far below the sound's mean power.
rp_recording splice_add_noise(rp_arena *arena, rp_recording sound, float decibels);

// Asserts that it works, and that the phonemes cover the sound in order.
rp_alignment splice_align(rp_aligner *aligner, rp_arena *arena, rp_recording sound,
                          const char *language, const char *text);

float splice_silent_seconds(const rp_alignment *line, float from_seconds, float to_seconds);

#endif
