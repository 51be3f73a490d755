// Makes one channel of several, after a first pass has shown how they go together.
#ifndef RP_VOICE_CHANNELS_H
#define RP_VOICE_CHANNELS_H

#include <stdbool.h>
#include <stdint.h>

enum { RP_MAX_SOUND_CHANNELS = 32 };

// The highest that a channel goes in one direction, and how long it stays there.
typedef struct {
    float height;
    uint32_t run;
    uint32_t flat_count;
} rp_ceiling;

// Ready when zeroed but for `count`.
typedef struct {
    uint32_t count;
    uint32_t frame_count;
    double sums[RP_MAX_SOUND_CHANNELS];
    double products[RP_MAX_SOUND_CHANNELS][RP_MAX_SOUND_CHANNELS]; // the lower triangle
    rp_ceiling ceilings[RP_MAX_SOUND_CHANNELS][2];
} rp_channels;

// Frames are interleaved. False if a sample is not finite.
bool rp_channels_survey(rp_channels *channels, const float *frames, uint32_t count);

// The mean of the channels without their offsets. One that is far softer than the loudest is left
// out, and one in opposite phase to it is turned over.
void rp_channels_mix(const rp_channels *channels, const float *frames, uint32_t count,
                     float *mixed);

// Of the worst channel: the share of samples in runs of three or more at its very peak.
// Peaks below `lowest_peak` do not count.
double rp_channels_clipped_share(const rp_channels *channels, float lowest_peak);

#endif
