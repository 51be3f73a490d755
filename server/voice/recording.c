#include "voice/recording.h"

#include "base/scalar.h"
#include "voice/channels.h"
#include "voice/sound_file.h"

#include <soxr.h>

enum { BLOCK_FRAMES = 2048, SPELL_SAMPLES = RP_RECORDING_RATE / 20 };

static const float SILENCE_DB = -60;
static const float FAINT_DB = -40;
static const float STEADY_DB = 6;
static const double CLIPPED_SHARE = 0.0005;

typedef struct {
    SNDFILE *file;
    SF_INFO format;
    float *block;
    rp_channels channels;
    rp_place place;
    rp_report *report;
} sound_reader;

static uint32_t read_block(sound_reader *reader) {
    return (uint32_t)sf_readf_float(reader->file, reader->block, BLOCK_FRAMES);
}

static bool survey(sound_reader *reader) {
    for (uint32_t count = read_block(reader); count > 0; count = read_block(reader)) {
        if (!rp_channels_survey(&reader->channels, reader->block, count)) {
            rp_report_error(reader->report, reader->place,
                            "the recording is damaged: a sample is not a finite number");
            return false;
        }
    }
    double rate = reader->format.samplerate;
    if (reader->channels.frame_count < reader->format.frames) {
        rp_report_error(reader->report, reader->place,
                        "the file is truncated: it has %.2f s of the %.2f s that its header gives",
                        reader->channels.frame_count / rate, (double)reader->format.frames / rate);
        return false;
    }
    return true;
}

static void read_mixed(sound_reader *reader, float *mixed) {
    sf_seek(reader->file, 0, SEEK_SET);
    for (uint32_t done = 0; done < reader->channels.frame_count; done += BLOCK_FRAMES) {
        uint32_t count = rp_min_u32(read_block(reader), reader->channels.frame_count - done);
        rp_channels_mix(&reader->channels, reader->block, count, mixed + done);
    }
}

// Floating-point files and the resampler's ringing may go past full scale.
static void keep_within_full_scale(float *samples, size_t count) {
    float peak = 1;
    for (size_t index = 0; index < count; index++) {
        peak = rp_max(peak, fabsf(samples[index]));
    }
    for (size_t index = 0; index < count; index++) {
        samples[index] /= peak;
    }
}

static bool convert(sound_reader *reader, rp_recording *recording, rp_arena *arena) {
    size_t frame_count = reader->channels.frame_count;
    float *mixed = rp_allocate(frame_count, sizeof(float));
    read_mixed(reader, mixed);
    keep_within_full_scale(mixed, frame_count);
    size_t count = frame_count * RP_RECORDING_RATE / (size_t)reader->format.samplerate;
    float *samples = RP_ARENA_NEW(arena, float, count);
    soxr_error_t failure = soxr_oneshot(reader->format.samplerate, RP_RECORDING_RATE, 1, mixed,
                                        frame_count, NULL, samples, count, NULL, NULL, NULL, NULL);
    rp_free(mixed);
    if (failure != NULL) {
        rp_report_error(reader->report, reader->place, "cannot resample it: %s", failure);
        return false;
    }
    keep_within_full_scale(samples, count);
    *recording = (rp_recording){samples, (uint32_t)count};
    return true;
}

static float spell_level_db(const float *samples) {
    float sum = 1e-12F;
    for (uint32_t index = 0; index < SPELL_SAMPLES; index++) {
        sum += samples[index] * samples[index];
    }
    return 10 * log10f(sum / SPELL_SAMPLES);
}

// Room tone and the dither of 8 bits are silence too, though they may be above SILENCE_DB.
static bool has_sound(const sound_reader *reader, const rp_recording *recording) {
    float loudest_db = -FLT_MAX;
    float softest_db = FLT_MAX;
    for (uint32_t start = 0; start + SPELL_SAMPLES <= recording->count; start += SPELL_SAMPLES) {
        float level_db = spell_level_db(recording->samples + start);
        loudest_db = rp_max(loudest_db, level_db);
        softest_db = rp_min(softest_db, level_db);
    }
    if (loudest_db < SILENCE_DB) {
        rp_report_error(reader->report, reader->place,
                        "the recording is silent: it holds only silence, below %.0f dB",
                        (double)SILENCE_DB);
        return false;
    }
    if (loudest_db < FAINT_DB && loudest_db - softest_db < STEADY_DB) {
        rp_report_error(reader->report, reader->place,
                        "the recording is silent: it holds only silence with a steady noise at "
                        "%.0f dB",
                        (double)loudest_db);
        return false;
    }
    return true;
}

// The steps of 8 bits flatten any peak, so there only full scale counts.
static void warn_of_clipping(const sound_reader *reader) {
    int encoding = reader->format.format & SF_FORMAT_SUBMASK;
    bool is_coarse = encoding == SF_FORMAT_PCM_U8 || encoding == SF_FORMAT_PCM_S8 ||
                     encoding == SF_FORMAT_ULAW || encoding == SF_FORMAT_ALAW;
    double share = rp_channels_clipped_share(&reader->channels, is_coarse ? 0.97F : 0.2F);
    if (share >= CLIPPED_SHARE) {
        rp_report_warning(reader->report, reader->place,
                          "the recording has clipping: %.2f%% of its samples are cut flat; record "
                          "it with less gain",
                          100 * share);
    }
}

bool rp_recording_read(rp_recording *recording, const char *path, rp_arena *arena,
                       rp_report *report) {
    sound_reader reader = {.place = {path, 1, 1}, .report = report};
    reader.file = rp_sound_file_open(path, &reader.format, report);
    if (reader.file == NULL) {
        return false;
    }
    reader.channels.count = (uint32_t)reader.format.channels;
    reader.block = rp_allocate((size_t)BLOCK_FRAMES * reader.channels.count, sizeof(float));
    bool is_read =
        survey(&reader) && convert(&reader, recording, arena) && has_sound(&reader, recording);
    if (is_read) {
        warn_of_clipping(&reader);
    }
    rp_free(reader.block);
    sf_close(reader.file);
    return is_read;
}
