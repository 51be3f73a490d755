#include "voice/phones.h"

#include "base/memory.h"

#include <string.h>

static const rp_ipa_letter common_letters[] = {
    {"a", RP_AA, RP_AH},
    {"ɑ", RP_AA, RP_AA},
    {"ɒ", RP_AA, RP_AO},
    {"æ", RP_AE, RP_AE},
    {"ɐ", RP_AH, RP_AH},
    {"ʌ", RP_AH, RP_AH},
    {"ə", RP_AH, RP_IH},
    {"ɚ", RP_ER, RP_ER},
    {"ɜ", RP_ER, RP_ER},
    {"ɛ", RP_EH, RP_EH},
    {"e", RP_EY, RP_IH},
    {"ɪ", RP_IH, RP_IH},
    {"ᵻ", RP_IH, RP_AH},
    {"i", RP_IY, RP_IY},
    {"ɨ", RP_IH, RP_IH},
    {"ɔ", RP_AO, RP_AA},
    {"o", RP_OW, RP_AO},
    {"ʊ", RP_UH, RP_UH},
    {"u", RP_UW, RP_UW},
    {"ɯ", RP_UW, RP_UH},
    {"y", RP_UW, RP_IY},
    {"ʏ", RP_UH, RP_IH},
    {"ø", RP_UH, RP_ER},
    {"œ", RP_AH, RP_UH},
    {"aɪ", RP_AY, RP_AY},
    {"aʊ", RP_AW, RP_AW},
    {"eɪ", RP_EY, RP_EY},
    {"oʊ", RP_OW, RP_OW},
    {"əʊ", RP_OW, RP_OW},
    {"ɔɪ", RP_OY, RP_OY},
    {"ɔø", RP_OY, RP_OY},
    {"ɑ̃", RP_AA, RP_AO},
    {"ɔ̃", RP_OW, RP_AO},
    {"ɛ̃", RP_AE, RP_EY},
    {"œ̃", RP_AH, RP_ER},
    {"p", RP_P, RP_P},
    {"b", RP_B, RP_B},
    {"t", RP_T, RP_T},
    {"d", RP_D, RP_D},
    {"k", RP_K, RP_K},
    {"ɡ", RP_G, RP_G},
    {"g", RP_G, RP_G},
    {"ʔ", RP_T, RP_T},
    {"m", RP_M, RP_M},
    {"n", RP_N, RP_N},
    {"ɲ", RP_N, RP_Y},
    {"ŋ", RP_NG, RP_NG},
    {"ɴ", RP_N, RP_NG},
    {"f", RP_F, RP_F},
    {"v", RP_V, RP_V},
    {"θ", RP_TH, RP_TH},
    {"ð", RP_DH, RP_DH},
    {"s", RP_S, RP_S},
    {"z", RP_Z, RP_Z},
    {"ʃ", RP_SH, RP_SH},
    {"ʒ", RP_ZH, RP_ZH},
    {"ɕ", RP_SH, RP_SH},
    {"ʑ", RP_ZH, RP_ZH},
    {"ç", RP_SH, RP_HH},
    {"x", RP_HH, RP_K},
    {"h", RP_HH, RP_HH},
    {"ɸ", RP_F, RP_HH},
    {"tʃ", RP_CH, RP_CH},
    {"dʒ", RP_JH, RP_JH},
    {"tɕ", RP_CH, RP_CH},
    {"dʑ", RP_JH, RP_JH},
    {"l", RP_L, RP_L},
    {"ɬ", RP_L, RP_L},
    {"ɹ", RP_R, RP_R},
    {"r", RP_R, RP_HH},
    {"ʁ", RP_HH, RP_R},
    {"ɾ", RP_D, RP_T},
    {"ɽ", RP_D, RP_L},
    {"j", RP_Y, RP_Y},
    {"w", RP_W, RP_W},
    {"ɥ", RP_W, RP_Y},
    {0},
};

static const rp_ipa_letter english_accent[] = {
    {"o", RP_AO, RP_AO},
    {"ɔ", RP_AO, RP_AO},
    {0},
};

// An r after a vowel is itself a vowel, and "-en" is often a lone nasal.
static const rp_ipa_letter german_accent[] = {
    {"ɾ", RP_R, RP_AH},  {"ɜ", RP_AH, RP_AH}, {"e", RP_EY, RP_IY},
    {"ɑ", RP_AA, RP_AH}, {"ɛ", RP_EH, RP_IH}, {"n", RP_N, RP_M},
    {"u", RP_UW, RP_OW}, {"z", RP_Z, RP_S},   {0},
};

// French and Japanese do not aspirate their stops, which to an English ear makes them voiced.
static const rp_ipa_letter french_accent[] = {
    {"p", RP_P, RP_B},   {"t", RP_T, RP_D},   {"k", RP_K, RP_G},   {"a", RP_AA, RP_AE},
    {"ɔ", RP_AO, RP_AH}, {"u", RP_UW, RP_OW}, {"ə", RP_AH, RP_UH}, {0},
};

static const rp_ipa_letter japanese_accent[] = {
    {"p", RP_P, RP_B},   {"t", RP_T, RP_D},   {"k", RP_K, RP_G},
    {"e", RP_EH, RP_EY}, {"i", RP_IY, RP_IH}, {0},
};

static const rp_language languages[] = {
    {"en", "en-us", english_accent,
     "ɑ æ ʌ ɔ aʊ aɪ ɛ ɚ eɪ ɪ i oʊ ɔɪ ʊ u p b t d k ɡ m n ŋ f v θ ð s z ʃ ʒ h tʃ dʒ l ɹ j w"},
    {"ja", NULL, japanese_accent, "a i ɯ e o p b t d k ɡ m n ɴ ɸ s z ɕ h tɕ dʑ ɽ j w"},
    {"fr", "fr", french_accent, "a ɑ̃ ɛ ɛ̃ e i ɔ ɔ̃ o u y ø ə p b t d k ɡ m n f v s z ʃ ʒ l ʁ j w"},
    {"de", "de", german_accent,
     "a ɛ e ɪ i ɔ o ʊ u ø ə aɪ aʊ ɔø p b t d k ɡ m n ŋ f v s z ʃ h l r j"},
};

const rp_language *rp_language_find(const char *code) {
    for (size_t index = 0; index < RP_COUNT_OF(languages); index++) {
        if (strcmp(languages[index].code, code) == 0) {
            return &languages[index];
        }
    }
    return NULL;
}

static const rp_ipa_letter *find_longer(const rp_ipa_letter *letters, const char *text,
                                        const rp_ipa_letter *found) {
    for (const rp_ipa_letter *letter = letters; letter->symbol != NULL; letter++) {
        size_t size = strlen(letter->symbol);
        if (strncmp(text, letter->symbol, size) == 0 &&
            (found == NULL || size > strlen(found->symbol))) {
            found = letter;
        }
    }
    return found;
}

const rp_ipa_letter *rp_ipa_letter_at(const rp_language *language, const char *text) {
    return find_longer(common_letters, text, find_longer(language->accent, text, NULL));
}

bool rp_phone_is_vowel(rp_phone phone) {
    return (phone >= RP_AA && phone <= RP_AY) || (phone >= RP_EH && phone <= RP_EY) ||
           phone == RP_IH || phone == RP_IY || phone == RP_OW || phone == RP_OY || phone == RP_UH ||
           phone == RP_UW;
}
