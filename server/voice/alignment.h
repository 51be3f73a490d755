// When each phoneme of a line is spoken, and whether the line's text is what was said.
#ifndef RP_VOICE_ALIGNMENT_H
#define RP_VOICE_ALIGNMENT_H

#include "voice/recording.h"

#include <stdbool.h>
#include <stdint.h>

#define RP_SILENCE_SYMBOL "sil"

enum { RP_MAX_ALIGNED_TEXT_BYTES = 8000 };

typedef struct {
    float start_seconds;
    float end_seconds;
    const char *symbol; // IPA with its marks of length and nasality, or RP_SILENCE_SYMBOL.
    bool is_vowel;
    bool is_stressed; // By the dictionary, so never without a text.
} rp_phoneme;

typedef enum {
    RP_MISFIT_WRONG_LINE,
    RP_MISFIT_EXTRA_SPEECH,
    RP_MISFIT_MISSING_WORDS,
} rp_misfit_kind;

typedef struct {
    rp_misfit_kind kind;
    float start_seconds;
    float end_seconds;
    const char *message; // For the user. It says what and where.
} rp_misfit;

typedef struct {
    // In order and without gaps, from 0 to the end of the sound. Where the text does not fit, they
    // follow the sound.
    const rp_phoneme *phonemes;
    uint32_t phoneme_count;
    const rp_misfit *misfits; // The text fits if there are none.
    uint32_t misfit_count;
    float mismatch; // From 0 to 10. Above 1 the text as a whole does not fit.
} rp_alignment;

typedef struct {
    const float *samples; // One channel at RP_RECORDING_RATE, from -1 to 1.
    uint32_t sample_count;
    const char *language; // "en", "ja", "fr" or "de".
    const char *text;     // UTF-8, or NULL to work from the sound alone.
    bool trusts_text;     // It is followed word for word, unless the sound is too short for it.
} rp_utterance;

// One serves a whole batch.
typedef struct rp_acoustic_model rp_aligner;

// On failure returns NULL and sets `problem` to a message in the arena.
rp_aligner *rp_aligner_create(rp_arena *arena, const char **problem);

void rp_aligner_destroy(rp_aligner *aligner);

// Returns NULL, or else what is wrong, without the file's name. Both that and the alignment live
// in the arena.
const char *rp_align(rp_aligner *aligner, rp_arena *arena, const rp_utterance *utterance,
                     rp_alignment *alignment);

#endif
