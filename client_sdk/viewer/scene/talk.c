#include "scene/talk.h"

static void insert(rp_talk *talk, const rp_utterance *utterance) {
    size_t place = talk->count;
    for (; place > 0 && talk->utterances[place - 1].metres > utterance->metres; place--) {
        if (place < RP_UTTERANCES) {
            talk->utterances[place] = talk->utterances[place - 1];
        }
    }
    if (place < RP_UTTERANCES) {
        talk->utterances[place] = *utterance;
        talk->count = rp_at_most(talk->count + 1, RP_UTTERANCES);
    }
}

void rp_talk_read(rp_talk *talk, const rp_scene *scene, rp_art *art, vec3s listener) {
    talk->count = 0;
    for (size_t index = 0; index < scene->actor_count; index++) {
        const rp_actor_info *actor = &scene->actors[index];
        rp_utterance utterance = {.actor = actor, .mouth = rp_actor_face(actor)};
        utterance.metres = glms_vec3_distance(utterance.mouth, listener);
        if (utterance.metres < RP_TALK_METRES &&
            rp_client_speech(scene->client, art, actor->id, &utterance.speech) == RP_OK &&
            utterance.speech.line != 0) {
            insert(talk, &utterance);
        }
    }
}
