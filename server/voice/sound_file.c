#include "voice/sound_file.h"

#include "voice/channels.h"
#include "voice/recording.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { LOWEST_RATE = 4000, HIGHEST_RATE = 384000, OGG_HEADER_BYTES = 27, OGG_LAST_PAGE = 4 };

static const double LEAST_SECONDS = 0.05;

// A program that writes to a pipe cannot know the size, and gives one this large or larger.
static const uint64_t UNKNOWN_SIZE = 0x7fff0000;

typedef struct {
    FILE *stream;
    uint64_t size;
} container;

static bool read_at(const container *file, uint64_t offset, uint8_t *bytes, size_t size) {
    return fseek(file->stream, (long)offset, SEEK_SET) == 0 &&
           fread(bytes, 1, size, file->stream) == size;
}

static uint64_t size_at(const uint8_t *bytes, bool is_big_endian) {
    uint64_t size = 0;
    for (int index = 0; index < 4; index++) {
        size = size << 8 | bytes[is_big_endian ? index : 3 - index];
    }
    return size;
}

static bool is_whole_wav(const container *file, bool is_big_endian) {
    uint8_t header[8];
    uint8_t long_sizes[12] = {0}; // RF64's: of the file, then of the sound
    for (uint64_t offset = 12; read_at(file, offset, header, sizeof header);) {
        uint64_t size = size_at(header + 4, is_big_endian);
        offset += sizeof header;
        if (memcmp(header, "ds64", 4) == 0) {
            read_at(file, offset, long_sizes, sizeof long_sizes);
        } else if (memcmp(header, "data", 4) == 0) {
            size = size >= UNKNOWN_SIZE ? size_at(long_sizes + 8, false) : size;
            return offset + size <= file->size;
        }
        offset += size + size % 2;
    }
    // The chunks are out of step, which libsndfile may mend. The file's own size must do.
    return read_at(file, 0, header, sizeof header) &&
           size_at(header + 4, is_big_endian) + sizeof header <= file->size;
}

static bool is_whole_ogg(const container *file) {
    uint8_t header[OGG_HEADER_BYTES];
    uint8_t lengths[UINT8_MAX];
    for (uint64_t offset = 0; read_at(file, offset, header, sizeof header);) {
        uint8_t length_count = header[OGG_HEADER_BYTES - 1];
        if (!read_at(file, offset + sizeof header, lengths, length_count)) {
            return false;
        }
        offset += sizeof header + length_count;
        for (uint32_t index = 0; index < length_count; index++) {
            offset += lengths[index];
        }
        if ((header[5] & OGG_LAST_PAGE) != 0) {
            return offset <= file->size;
        }
    }
    return false;
}

// These two give what is wrong, or NULL. A FLAC file shows that it is truncated as it is decoded.
static const char *fault_of_container(const container *file) {
    static const char *const truncated = "the file is truncated: it ends before its sound does";
    uint8_t magic[4];
    if (!read_at(file, 0, magic, sizeof magic)) {
        return "the file is empty, or truncated before its header";
    }
    bool is_big_endian = memcmp(magic, "RIFX", 4) == 0;
    if (memcmp(magic, "RIFF", 4) == 0 || memcmp(magic, "RF64", 4) == 0 || is_big_endian) {
        return is_whole_wav(file, is_big_endian) ? NULL : truncated;
    }
    if (memcmp(magic, "OggS", 4) == 0) {
        return is_whole_ogg(file) ? NULL : truncated;
    }
    return memcmp(magic, "fLaC", 4) == 0 ? NULL : "this is not a WAV file, nor Ogg or FLAC";
}

static const char *fault_of_file(const char *path, rp_arena *arena) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return "this is not a WAV file, but a folder, pipe or device";
    }
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        return rp_arena_format(arena, "cannot read this file: %s", strerror(errno));
    }
    const char *fault = fault_of_container(&(container){stream, (uint64_t)status.st_size});
    fclose(stream);
    return fault;
}

static bool is_within_limits(const SF_INFO *format, rp_place place, rp_report *report) {
    double seconds = (double)format->frames / format->samplerate;
    if (format->samplerate < LOWEST_RATE || format->samplerate > HIGHEST_RATE) {
        rp_report_error(report, place, "its sample rate is %d Hz, and must be from %d to %d",
                        format->samplerate, LOWEST_RATE, HIGHEST_RATE);
    } else if (format->channels > RP_MAX_SOUND_CHANNELS) {
        rp_report_error(report, place, "it has %d channels, and may have at most %d",
                        format->channels, RP_MAX_SOUND_CHANNELS);
    } else if (format->frames == 0) {
        rp_report_error(report, place, "the recording is empty: it has no samples, only silence");
    } else if (format->frames == SF_COUNT_MAX) {
        rp_report_error(report, place, "the file does not give its length; it may be truncated");
    } else if (seconds < LEAST_SECONDS) {
        rp_report_error(report, place, "the recording is too short: %.3f s, and the least is %.2f",
                        seconds, LEAST_SECONDS);
    } else if (seconds > RP_MAX_RECORDING_SECONDS) {
        rp_report_error(report, place,
                        "the recording is too long: %.1f s, and the most is %d; cut it into lines",
                        seconds, RP_MAX_RECORDING_SECONDS);
    } else {
        return true;
    }
    return false;
}

SNDFILE *rp_sound_file_open(const char *path, SF_INFO *format, rp_report *report) {
    rp_place place = {path, 1, 1};
    const char *fault = fault_of_file(path, &report->arena);
    if (fault != NULL) {
        rp_report_error(report, place, "%s", fault);
        return NULL;
    }
    *format = (SF_INFO){0};
    SNDFILE *file = sf_open(path, SFM_READ, format);
    if (file == NULL) {
        rp_report_error(report, place,
                        "the file is damaged, truncated or in an unknown encoding: %s",
                        sf_strerror(NULL));
        return NULL;
    }
    if (!is_within_limits(format, place, report)) {
        sf_close(file);
        return NULL;
    }
    return file;
}
