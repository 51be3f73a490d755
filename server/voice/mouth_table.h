// Which mouth shapes a language's phonemes have.
#ifndef RP_VOICE_MOUTH_TABLE_H
#define RP_VOICE_MOUTH_TABLE_H

#include "face/track.h"
#include "voice/alignment.h"

// The file "LANGUAGE.mouth.json" in `folder`, or else in the nearest folder above it, within its
// game. NULL if there is none.
const char *rp_mouth_table_find(rp_arena *arena, const char *folder, const char *language);

// The whole table, in the form of its file: what is built in, changed by the file at `path` unless
// that is NULL. NULL after reporting a mistake.
const rp_value *rp_mouth_table_read(rp_arena *arena, rp_report *report, const char *language,
                                    const char *path);

// Warns, at `place`, of each symbol that the table lacks.
rp_track_keys rp_mouth_table_apply(const rp_value *table, const rp_alignment *alignment,
                                   rp_arena *arena, rp_report *report, rp_place place);

#endif
