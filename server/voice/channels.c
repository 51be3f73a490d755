#include "voice/channels.h"

#include "base/scalar.h"

enum { FLAT_RUN = 3 };

static const double SOFTEST_POWER_SHARE = 0.01;

static void raise_ceiling(rp_ceiling *ceiling, float sample) {
    if (sample > ceiling->height) {
        *ceiling = (rp_ceiling){.height = sample};
    }
    ceiling->run = sample == ceiling->height ? ceiling->run + 1 : 0;
    if (ceiling->run >= FLAT_RUN) {
        ceiling->flat_count += ceiling->run == FLAT_RUN ? FLAT_RUN : 1;
    }
}

bool rp_channels_survey(rp_channels *channels, const float *frames, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const float *frame = frames + (size_t)index * channels->count;
        for (uint32_t channel = 0; channel < channels->count; channel++) {
            if (!isfinite(frame[channel])) {
                return false;
            }
            channels->sums[channel] += frame[channel];
            raise_ceiling(&channels->ceilings[channel][0], frame[channel]);
            raise_ceiling(&channels->ceilings[channel][1], -frame[channel]);
            for (uint32_t other = 0; other <= channel; other++) {
                channels->products[channel][other] += (double)frame[channel] * frame[other];
            }
        }
    }
    channels->frame_count += count;
    return true;
}

static double covariance(const rp_channels *channels, uint32_t first, uint32_t second) {
    return channels->products[rp_max_u32(first, second)][rp_min_u32(first, second)] -
           channels->sums[first] * channels->sums[second] / channels->frame_count;
}

// Gives how many are not 0.
static uint32_t choose_signs(const rp_channels *channels, double *signs) {
    uint32_t loudest = 0;
    for (uint32_t channel = 1; channel < channels->count; channel++) {
        if (covariance(channels, channel, channel) > covariance(channels, loudest, loudest)) {
            loudest = channel;
        }
    }
    double least = SOFTEST_POWER_SHARE * covariance(channels, loudest, loudest);
    uint32_t used = 0;
    for (uint32_t channel = 0; channel < channels->count; channel++) {
        if (channel == loudest || covariance(channels, channel, channel) > least) {
            signs[channel] = covariance(channels, channel, loudest) < 0 ? -1 : 1;
            used++;
        }
    }
    return used;
}

void rp_channels_mix(const rp_channels *channels, const float *frames, uint32_t count,
                     float *mixed) {
    double signs[RP_MAX_SOUND_CHANNELS] = {0};
    uint32_t used = choose_signs(channels, signs);
    double offset = 0;
    for (uint32_t channel = 0; channel < channels->count; channel++) {
        offset += signs[channel] * channels->sums[channel] / channels->frame_count;
    }
    for (uint32_t index = 0; index < count; index++) {
        double sum = -offset;
        for (uint32_t channel = 0; channel < channels->count; channel++) {
            sum += signs[channel] * frames[(size_t)index * channels->count + channel];
        }
        mixed[index] = rp_finite((float)(sum / used));
    }
}

static uint32_t clipped_count(const rp_ceiling *ceiling, float lowest_peak) {
    return ceiling->height >= lowest_peak ? ceiling->flat_count : 0;
}

double rp_channels_clipped_share(const rp_channels *channels, float lowest_peak) {
    uint32_t most = 0;
    for (uint32_t channel = 0; channel < channels->count; channel++) {
        const rp_ceiling *ceilings = channels->ceilings[channel];
        most = rp_max_u32(most, clipped_count(&ceilings[0], lowest_peak) +
                                    clipped_count(&ceilings[1], lowest_peak));
    }
    return (double)most / channels->frame_count;
}
