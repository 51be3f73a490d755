#include "sound/mixer.h"

#include <math.h>
#include <string.h>

// From full volume to silence in 10 ms.
static const float glide_per_frame = 100.0F / RP_MIXER_RATE;
static const float undistorted = 0.7F;

// The device takes 21 ms at a time, and a voice that jumped for less than two of those would
// stutter.
static const double most_stray_seconds = 0.06;

static float loudness_of(const rp_voice *voice) {
    return voice->gains[0] + voice->gains[1];
}

void rp_chorus_add(rp_chorus *chorus, rp_voice voice) {
    if (chorus->count < RP_VOICES) {
        chorus->voices[chorus->count++] = voice;
        return;
    }
    rp_voice *quietest = chorus->voices;
    for (rp_voice *each = chorus->voices; each < chorus->voices + RP_VOICES; each++) {
        quietest = loudness_of(each) < loudness_of(quietest) ? each : quietest;
    }
    if (loudness_of(&voice) > loudness_of(quietest)) {
        *quietest = voice;
    }
}

static double start_of(const rp_voice *voice) {
    double position = (double)(voice->skipped_seconds * voice->pitch) * voice->wave->rate;
    return voice->loops ? position : fmin(position, voice->wave->count);
}

static bool carries(const rp_mixer_channel *channel, const rp_voice *voice) {
    if (channel->voice.id != voice->id || channel->voice.wave != voice->wave) {
        return false;
    }
    double stray = fabs(channel->position - start_of(voice));
    return !voice->keeps_time || stray <= most_stray_seconds * voice->wave->rate;
}

// NULL if it is new and there is no room. A sound's attack is kept, unless it is joined midway.
static rp_mixer_channel *channel_for(rp_mixer *mixer, const rp_voice *voice, float volume) {
    for (size_t index = 0; index < mixer->count; index++) {
        if (carries(&mixer->channels[index], voice)) {
            return &mixer->channels[index];
        }
    }
    if (mixer->count == sizeof mixer->channels / sizeof mixer->channels[0]) {
        return NULL;
    }
    float share = voice->loops || voice->skipped_seconds > 0 ? 0 : volume;
    mixer->channels[mixer->count] = (rp_mixer_channel){
        .position = start_of(voice), .gains = {share * voice->gains[0], share * voice->gains[1]}};
    return &mixer->channels[mixer->count++];
}

void rp_mixer_follow(rp_mixer *mixer, const rp_chorus *chorus, float volume) {
    for (size_t index = mixer->count; index-- > 0;) {
        rp_mixer_channel *channel = &mixer->channels[index];
        if (channel->is_stopping && channel->gains[0] + channel->gains[1] == 0) {
            *channel = mixer->channels[--mixer->count];
        } else {
            channel->is_stopping = true;
        }
    }
    for (const rp_voice *voice = chorus->voices; voice < chorus->voices + chorus->count; voice++) {
        rp_mixer_channel *channel = channel_for(mixer, voice, volume);
        if (channel != NULL) {
            channel->voice = *voice;
            channel->voice.gains[0] *= volume;
            channel->voice.gains[1] *= volume;
            channel->is_stopping = false;
        }
    }
}

static float next_sample(rp_mixer_channel *channel) {
    const rp_voice *voice = &channel->voice;
    const rp_wave *wave = voice->wave;
    if (channel->position >= wave->count) {
        if (!voice->loops) {
            return 0;
        }
        channel->position = fmod(channel->position, wave->count);
    }
    uint32_t index = (uint32_t)channel->position;
    float share = (float)(channel->position - index);
    float before = wave->samples[index];
    float after = wave->samples[index + 1 < wave->count ? index + 1 : voice->loops ? 0 : index];
    channel->position += (double)voice->pitch * wave->rate / RP_MIXER_RATE;
    return (before + share * (after - before)) / 32768;
}

static void add_channel(rp_mixer_channel *channel, float (*frames)[2], size_t count) {
    for (size_t frame = 0; frame < count; frame++) {
        float sample = next_sample(channel);
        for (size_t side = 0; side < 2; side++) {
            float gap =
                (channel->is_stopping ? 0 : channel->voice.gains[side]) - channel->gains[side];
            channel->gains[side] +=
                fabsf(gap) < glide_per_frame ? gap : copysignf(glide_per_frame, gap);
            frames[frame][side] += sample * channel->gains[side];
        }
    }
}

// What is too loud is squeezed instead of clipped.
static float limited(float sample) {
    float room = 1 - undistorted;
    float excess = fabsf(sample) - undistorted;
    return excess <= 0 ? sample : copysignf(undistorted + room * excess / (excess + room), sample);
}

void rp_mixer_mix(rp_mixer *mixer, float (*frames)[2], size_t count) {
    memset(frames, 0, count * sizeof *frames);
    for (size_t index = 0; index < mixer->count; index++) {
        add_channel(&mixer->channels[index], frames, count);
    }
    for (size_t frame = 0; frame < count; frame++) {
        frames[frame][0] = limited(frames[frame][0]);
        frames[frame][1] = limited(frames[frame][1]);
    }
}
