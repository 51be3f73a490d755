// The programs that know how words are said. They are looked for in PATH and run with no shell, and
// the text goes to their standard input. espeak-ng is under the GPL, so it must never be linked.
// Each function returns NULL after setting `problem`. All is in the arena.
#ifndef RP_VOICE_TEXT_PROGRAMS_H
#define RP_VOICE_TEXT_PROGRAMS_H

#include "base/arena.h"

// Words have spaces between them, and phonemes underscores.
char *rp_espeak_to_ipa(rp_arena *arena, const char *voice, const char *text, const char **problem);

// A line for each word: as it is written, a tab, and its sound in katakana if that is known.
char *rp_mecab_to_readings(rp_arena *arena, const char *text, const char **problem);

#endif
