#include "movie/encoder.h"

#include "scene/say.h"
#include "sound/mixer.h"

#include <SDL.h>
#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_WORDS = 128 + 16 * RP_MOVIE_LANGUAGES, PIXEL_BYTES = 3 };

typedef struct {
    char text[MOST_WORDS * 32];
    const char *words[MOST_WORDS];
} command;

static bool report(const rp_encoder *encoder, const char *cause) {
    return rp_say_failure("cannot write the movie \"%s\": %s", encoder->path, cause);
}

bool rp_encoder_open(rp_encoder *encoder, const char *path) {
    struct stat status;
    encoder->path = path;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return report(encoder, "something that is not a file has that name");
    }
    if (snprintf(encoder->draft_path, PATH_MAX, "%s.%d.part", path, (int)getpid()) >= PATH_MAX) {
        return report(encoder, strerror(ENAMETOOLONG));
    }
    signal(SIGPIPE, SIG_IGN);
    encoder->draft = fopen(encoder->draft_path, "wbxe");
    return encoder->draft != NULL || report(encoder, strerror(errno));
}

// Spaces part the words. None of them is a path or a text: files are passed as descriptors.
__attribute__((format(printf, 2, 3))) static void append(command *line, const char *format, ...) {
    size_t length = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + length, sizeof line->text - length, format, arguments);
    va_end(arguments);
}

static void write_command(command *line, const rp_encoder *encoder, rp_extent size, double rate) {
    append(line,
           "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pixel_format rgb24 -video_size "
           "%dx%d -framerate %.9f -i pipe:0",
           size.width, size.height, rate);
    append(line, " -f f32le -ar %d -ac 2 -i pipe:%d", RP_MIXER_RATE, RP_FIRST_FURTHER_FILE);
    for (size_t track = 1; track < encoder->track_count; track++) {
        append(line, " -f srt -i pipe:%zu", RP_FIRST_FURTHER_FILE + track);
    }
    append(line, " -map 0");
    for (size_t track = 0; track < encoder->track_count; track++) {
        const char *language = encoder->tracks[track].language;
        size_t stream = track + 1;
        append(line, " -map %zu -metadata:s:%zu language=%s -metadata:s:%zu handler_name=%s",
               stream, stream, rp_language_code(language), stream, language);
    }
    append(line,
           " -vf vflip,scale=out_color_matrix=bt709,format=yuv420p -colorspace bt709 "
           "-color_primaries bt709 -color_trc iec61966-2-1 -c:v libx264 -crf 20 -g %.0f -c:a aac "
           "-c:s mov_text -movflags +faststart -f mp4 file:/dev/stdout",
           ceil(rate));
    char *rest = NULL;
    size_t count = 0;
    for (char *word = strtok_r(line->text, " ", &rest); word != NULL;
         word = strtok_r(NULL, " ", &rest)) {
        line->words[count++] = word;
    }
}

bool rp_encoder_start(rp_encoder *encoder, rp_extent size, double rate) {
    int files[2 + SDL_arraysize(encoder->tracks)] = {[1] = fileno(encoder->draft)};
    for (size_t track = 0; track < encoder->track_count; track++) {
        FILE *file = encoder->tracks[track].file;
        files[2 + track] = fileno(file);
        if (fflush(file) != 0 || ferror(file) || lseek(fileno(file), 0, SEEK_SET) != 0) {
            return rp_say_failure("cannot keep the movie's sound and subtitles in /tmp: %s",
                                  strerror(errno));
        }
    }
    int ends[2];
    if (!rp_pipe_open(ends) || (encoder->pictures = fdopen(ends[1], "wb")) == NULL) {
        return report(encoder, strerror(errno));
    }
    command line = {0};
    write_command(&line, encoder, size, rate);
    files[0] = ends[0];
    bool has_started =
        rp_process_start(&encoder->ffmpeg, line.words, files, 2 + (int)encoder->track_count);
    close(ends[0]);
    return has_started || report(encoder, encoder->ffmpeg.fault);
}

static bool await_ffmpeg(rp_encoder *encoder) {
    bool has_taken_all = !ferror(encoder->pictures);
    has_taken_all &= fclose(encoder->pictures) == 0;
    encoder->pictures = NULL;
    if (!rp_process_finish(&encoder->ffmpeg)) {
        return report(encoder, encoder->ffmpeg.fault);
    }
    return has_taken_all || report(encoder, "ffmpeg ended before the last frame");
}

bool rp_encoder_add(rp_encoder *encoder, const rp_image *image) {
    size_t size = (size_t)image->size.width * (size_t)image->size.height * PIXEL_BYTES;
    unsigned char *pixels = malloc(size);
    if (pixels == NULL) {
        return report(encoder, strerror(ENOMEM));
    }
    rp_image_read(image, pixels);
    bool is_written = fwrite(pixels, 1, size, encoder->pictures) == size;
    free(pixels);
    if (!is_written) {
        await_ffmpeg(encoder);
    }
    return is_written;
}

bool rp_encoder_finish(rp_encoder *encoder) {
    if (!await_ffmpeg(encoder)) {
        return false;
    }
    return (fsync(fileno(encoder->draft)) == 0 &&
            rename(encoder->draft_path, encoder->path) == 0) ||
           report(encoder, strerror(errno));
}

void rp_encoder_close(rp_encoder *encoder) {
    rp_process_stop(&encoder->ffmpeg);
    if (encoder->pictures != NULL) {
        fclose(encoder->pictures);
    }
    if (encoder->draft != NULL) {
        fclose(encoder->draft);
        remove(encoder->draft_path);
    }
    for (size_t track = 0; track < encoder->track_count; track++) {
        fclose(encoder->tracks[track].file);
    }
}
