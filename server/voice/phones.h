// The acoustic model knows the phones of English. The phonemes of every language are heard as the
// nearest of those.
#ifndef RP_VOICE_PHONES_H
#define RP_VOICE_PHONES_H

#include <stdbool.h>

// ARPAbet, in the model's order.
// clang-format off
typedef enum {
    RP_NOISE, RP_BABBLE, RP_AA, RP_AE, RP_AH, RP_AO, RP_AW, RP_AY, RP_B, RP_CH, RP_D, RP_DH, RP_EH,
    RP_ER, RP_EY, RP_F, RP_G, RP_HH, RP_IH, RP_IY, RP_JH, RP_K, RP_L, RP_M, RP_N, RP_NG, RP_OW,
    RP_OY, RP_P, RP_R, RP_S, RP_SH, RP_SIL, RP_T, RP_TH, RP_UH, RP_UW, RP_V, RP_W, RP_Y, RP_Z,
    RP_ZH, RP_PHONE_COUNT
} rp_phone;
// clang-format on

// A phoneme that lies between two phones may sound like either.
typedef struct {
    const char *symbol;
    rp_phone nearest;
    rp_phone second;
} rp_ipa_letter;

typedef struct {
    const char *code;
    const char *espeak_voice;    // NULL for Japanese, which is read from its kana.
    const rp_ipa_letter *accent; // Where it departs from the common letters. A NULL symbol ends it.
    const char *inventory;       // What is listened for when there is no text, with spaces between.
} rp_language;

// NULL if there is none such.
const rp_language *rp_language_find(const char *code);

// The longest letter, diphthong or affricate that `text` starts with, or NULL.
const rp_ipa_letter *rp_ipa_letter_at(const rp_language *language, const char *text);

bool rp_phone_is_vowel(rp_phone phone);

#endif
