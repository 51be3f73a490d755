// What actors say, whom they look at and how they feel. See docs/lines.md.
#ifndef RIPOSTE_SPEECH_H
#define RIPOSTE_SPEECH_H

#include "riposte/art.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t rp_mood_kind;
enum {
    RP_MOOD_NONE = 0,
    RP_MOOD_JOY = 1,
    RP_MOOD_ANGER = 2,
    RP_MOOD_SADNESS = 3,
    RP_MOOD_CALM = 4,
    RP_MOOD_EXCITEMENT = 5
};

typedef struct {
    rp_mood_kind kind;
    uint32_t level; // from 1 to 10; 0 with RP_MOOD_NONE
} rp_mood;

// Each names a folder of art/voices/ or a table in art/subtitles/, in at most 15 letters, digits,
// hyphens and underscores.
typedef struct {
    size_t size;
    const char *voice;     // NULL: the fallback
    const char *subtitles; // NULL: the voice's
    const char *fallback;  // for a line that the art lacks in either; NULL: "en"
} rp_languages;

// They hold until they are set again. The server is not told.
RP_API rp_result rp_client_set_languages(rp_client *client, const rp_languages *languages);

// What a set of art has for a line. A text is "" if it has none, and lasts as long as the set.
typedef struct {
    const char *sound; // this and the next are paths, for rp_art_file
    const char *track;
    const char *voice_language; // of those two
    const char *subtitle;
    const char *subtitle_language;
    uint64_t reserved[4];
} rp_line_art;

// By the line's name. Only the first call for a line and its languages reads any file.
RP_API rp_result rp_art_line(rp_art *art, const char *line, const rp_languages *languages,
                             rp_line_art *found);

typedef struct {
    rp_id line;           // 0 while it is silent; then only the last two members are set
    float seconds;        // since the line began, as the actor is shown
    float length_seconds; // as the rules give it
    rp_actor_id listener; // or 0
    rp_mood emotion;      // with which the rules override the recording's
    rp_line_art art;      // in the client's languages
    rp_actor_id looks_at; // 0 for nobody, or for one who is not shown
    rp_mood mood;
    uint32_t reserved[7];
} rp_speech_info;

// An actor's line, mood and gaze, as it is shown. Without a set of art, the line's texts are empty.
RP_API rp_result rp_client_speech(const rp_client *client, rp_art *art, rp_actor_id actor,
                                  rp_speech_info *info);

typedef uint32_t rp_line_phase;
enum {
    RP_LINE_STARTED = 0, // exactly one of the others follows, before that actor's next start
    RP_LINE_ENDED = 1,
    RP_LINE_INTERRUPTED = 2, // or the player's own was predicted wrongly
    RP_LINE_LOST = 3         // its speaker is no longer shown
};

typedef struct {
    rp_line_phase phase;
    rp_actor_id actor;
    rp_id line;
    float seconds; // how far the line has got: start its sound there
    uint32_t reserved[8];
} rp_line_event;

#ifdef __cplusplus
}
#endif

#endif
