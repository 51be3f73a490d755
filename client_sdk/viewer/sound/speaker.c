#include "sound/speaker.h"

#include "scene/say.h"

#include <SDL.h>
#include <string.h>

enum { BUFFER_FRAMES = 1024 };

static void fill(void *mixer, Uint8 *bytes, int size) {
    rp_mixer_mix(mixer, (void *)bytes, (size_t)size / sizeof(float[2]));
}

typedef void alsa_error_handler(const char *file, int line, const char *function, int error,
                                const char *format, ...);

static void ignore_alsa_error(const char *file, int line, const char *function, int error,
                              const char *format, ...) {
    (void)file;
    (void)line;
    (void)function;
    (void)error;
    (void)format;
}

// ALSA's own handler prints many lines if there is no sound card. The library stays loaded.
static void quieten_alsa(void) {
    void *library = SDL_LoadObject("libasound.so.2");
    void *address = library != NULL ? SDL_LoadFunction(library, "snd_lib_error_set_handler") : NULL;
    int (*set_handler)(alsa_error_handler *);
    memcpy((void *)&set_handler, (const void *)&address, sizeof set_handler);
    if (set_handler != NULL) {
        set_handler(ignore_alsa_error);
    }
}

static void open_device(rp_speaker *speaker) {
    SDL_AudioSpec wanted = {.freq = RP_MIXER_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = &speaker->mixer};
    speaker->was_tried = true;
    quieten_alsa();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    }
    if (speaker->device == 0) {
        rp_say_failure("warning: no sound (%s); --volume 0 does without", SDL_GetError());
    } else {
        SDL_PauseAudioDevice(speaker->device, 0);
    }
}

void rp_speaker_play(rp_speaker *speaker, const rp_chorus *chorus, float volume) {
    if (!speaker->was_tried && chorus->count > 0 && volume > 0) {
        open_device(speaker);
    }
    if (speaker->device != 0) {
        SDL_LockAudioDevice(speaker->device);
        rp_mixer_follow(&speaker->mixer, chorus, volume);
        SDL_UnlockAudioDevice(speaker->device);
    }
}

void rp_speaker_hush(rp_speaker *speaker) {
    if (speaker->device != 0) {
        SDL_LockAudioDevice(speaker->device);
        speaker->mixer.count = 0;
        SDL_UnlockAudioDevice(speaker->device);
    }
}

void rp_speaker_close(rp_speaker *speaker) {
    if (speaker->device != 0) {
        SDL_CloseAudioDevice(speaker->device);
        speaker->device = 0;
    }
}
