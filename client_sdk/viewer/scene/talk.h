// The lines that are being said within earshot.
#ifndef RP_VIEWER_SCENE_TALK_H
#define RP_VIEWER_SCENE_TALK_H

#include "scene/scene.h"

#define RP_TALK_METRES 30.0F

enum { RP_UTTERANCES = 8 };

typedef struct {
    const rp_actor_info *actor;
    vec3s mouth;
    float metres; // from the listener
    rp_speech_info speech;
} rp_utterance;

// The nearest first. It holds for a frame.
typedef struct {
    size_t count;
    rp_utterance utterances[RP_UTTERANCES];
} rp_talk;

void rp_talk_read(rp_talk *talk, const rp_scene *scene, rp_art *art, vec3s listener);

#endif
