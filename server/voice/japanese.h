// Japanese text to IPA. MeCab finds the words and their kana. The kana are read here, since
// espeak-ng misreads some, such as リョ and ッピ.
#ifndef RP_VOICE_JAPANESE_H
#define RP_VOICE_JAPANESE_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

bool rp_is_kana_or_kanji(uint32_t character);

// Returns words with spaces between, or NULL after setting `problem`. `text` must be well formed,
// and is replaced by the same words as they are written. All is in the arena.
const char *rp_japanese_to_ipa(rp_arena *arena, const char **text, const char **problem);

#endif
