// The causes from which a face is made, as the client shows them.
#ifndef RP_SDK_SPEECH_H
#define RP_SDK_SPEECH_H

#include "src/client.h"

// Times are seconds of the session, which all clients share: a tick over the tick rate. One that
// has never been, or was before the actor came into view, is -INFINITY.
typedef struct {
    double now;    // as that actor is shown
    uint32_t seed; // the same on every client, for as long as the body lasts

    rp_id line; // 0 while it is silent
    const char *line_name;
    double line_began;
    double line_changed_at; // when a line was last shown to start or to stop
    float line_seconds;     // its whole length
    rp_mood line_emotion;
    rp_actor_id listener;

    rp_actor_id looks_at; // 0, or an actor that is shown
    double looks_since;   // at the latest: any start or stop of another's line counts
    bool is_conversing;   // it speaks to that one, or listens to it

    rp_mood mood;
    rp_mood earlier_mood;
    double mood_since;

    double hit_at;
} rp_face_causes;

// False if the actor is not shown.
bool rp_face_causes_of(const rp_play *play, rp_actor_id actor, rp_face_causes *causes);

// face_harm.c: whether the change in an actor's facts shows a hit, by what everybody is sent.
bool rp_shows_harm(const rp_game *game, const rp_facts *before, const rp_facts *after);

// For rp_art_line. The texts are the client's.
rp_languages rp_client_languages(const rp_inner_client *client);

// Fills in the defaults. False if they are not languages.
bool rp_languages_complete(const rp_languages *given, rp_languages *languages);

#endif
