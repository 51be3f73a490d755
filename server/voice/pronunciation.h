// From a line's text to its phonemes.
#ifndef RP_VOICE_PRONUNCIATION_H
#define RP_VOICE_PRONUNCIATION_H

#include "base/arena.h"
#include "voice/phones.h"

#include <stdint.h>

enum { RP_MAX_LINE_PHONEMES = 2400 };

typedef struct {
    const char *symbol;
    const rp_ipa_letter *letter;
    bool is_stressed;
} rp_text_phoneme;

typedef struct {
    const char *spelling; // As written, or in IPA where numbers or signs hide which word it is.
    uint32_t first_phoneme;
    uint32_t phoneme_count;
} rp_text_word;

typedef struct {
    rp_text_phoneme *phonemes;
    uint32_t phoneme_count;
    rp_text_word *words;
    uint32_t word_count;
} rp_pronunciation;

// Returns NULL, or else what is wrong. All is in the arena.
const char *rp_pronounce(rp_arena *arena, const rp_language *language, const char *text,
                         rp_pronunciation *pronunciation);

// Reads words of IPA with spaces between, as espeak-ng writes them. The phonemes are in the arena.
rp_pronunciation rp_pronunciation_parse(rp_arena *arena, const rp_language *language,
                                        const char *ipa);

#endif
