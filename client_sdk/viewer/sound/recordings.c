#include "sound/recordings.h"

#include "sound/earshot.h"

const rp_wave *rp_recording_of(rp_wave_shelf *shelf, rp_art *art, const char *path) {
    size_t size = 0;
    const void *bytes = rp_art_file(art, path, &size);
    size_t count_before = shelf->count;
    const rp_shelved_wave *sound = bytes != NULL ? rp_wave_shelf_take(shelf, bytes, size) : NULL;
    if (shelf->count > count_before && sound != NULL && sound->fault != NULL) {
        rp_art_complain_of_file(art, path, sound->fault);
    }
    return sound != NULL && sound->fault == NULL ? &sound->wave : NULL;
}

void rp_recordings_add(rp_chorus *chorus, rp_wave_shelf *shelf, rp_art *art, const rp_talk *talk,
                       const rp_lens *ears) {
    for (size_t index = 0; index < talk->count; index++) {
        const rp_utterance *utterance = &talk->utterances[index];
        rp_voice voice = {.id = utterance->actor->id,
                          .wave = rp_recording_of(shelf, art, utterance->speech.art.sound),
                          .pitch = 1,
                          .skipped_seconds = utterance->speech.seconds,
                          .keeps_time = true};
        if (voice.wave != NULL) {
            rp_voice_place(&voice, utterance->mouth, ears,
                           rp_falloff(utterance->mouth, ears->eye, RP_TALK_METRES));
            rp_chorus_add(chorus, voice);
        }
    }
}
