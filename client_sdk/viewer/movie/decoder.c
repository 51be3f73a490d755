#include "movie/decoder.h"

#include "movie/process.h"
#include "scene/clock.h"

#include <SDL.h>
#include <poll.h>
#include <unistd.h>

enum { PIXEL_BYTES = 4, GLANCE_MILLISECONDS = 10, STALL_MILLISECONDS = 10000 };

// Within this, it always reads on and never seeks.
static const double most_lag_seconds = 1;

typedef struct {
    int64_t frame;
    rp_extent size;
} request;

typedef struct {
    double start_seconds; // until the first frame came
    double least_lag_seconds;
    double seeks_at;
} pace;

struct rp_decoder {
    int file;
    double rate;
    SDL_Thread *thread;
    SDL_atomic_t is_closing;
    rp_still shown; // the caller's

    // The thread's own.
    rp_process ffmpeg;
    int output;
    rp_still filling;
    const char *trouble; // with `filling`, or NULL

    // Under the lock.
    SDL_mutex *lock;
    SDL_cond *change;
    request wanted;
    rp_still ready;
    bool is_fresh; // `ready` is newer than `shown`
    const char *fault;
};

static bool is_same_size(rp_extent one, rp_extent other) {
    return one.width == other.width && one.height == other.height;
}

static size_t bytes_of(rp_extent size) {
    return (size_t)size.width * (size_t)size.height * PIXEL_BYTES;
}

static void swap(rp_still *one, rp_still *other) {
    rp_still kept = *one;
    *one = *other;
    *other = kept;
}

static void stop_ffmpeg(rp_decoder *decoder) {
    rp_process_stop(&decoder->ffmpeg);
    close(decoder->output);
    decoder->output = -1;
}

// The file may come from any server. So its format and codecs are fixed, its references to other
// files are not followed, and no word here comes from it.
static const char *start_ffmpeg(rp_decoder *decoder, request from) {
    char start[32];
    char filters[512];
    snprintf(start, sizeof start, "%.6f", (double)from.frame / decoder->rate);
    snprintf(filters, sizeof filters,
             "tpad=stop_mode=clone:stop_duration=0.5,fps=%.9f:start_time=0,"
             "scale=%d:%d:force_original_aspect_ratio=decrease,format=rgba,pad=%d:%d:-1:-1,vflip",
             decoder->rate, from.size.width, from.size.height, from.size.width, from.size.height);
    // clang-format off
    const char *const words[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-xerror",
        "-protocol_whitelist", "file", "-f", "mp4", "-enable_drefs", "0",
        "-codec_whitelist", "h264,aac,mov_text", "-max_pixels", "67108864",
        "-noaccurate_seek", "-ss", start, "-i", "file:/dev/stdin",
        "-map", "0:v:0", "-vf", filters, "-f", "rawvideo", "pipe:1", NULL};
    // clang-format on
    int ends[2];
    if (!rp_pipe_open(ends)) {
        return "there is no pipe to be had";
    }
    bool has_started =
        rp_process_start(&decoder->ffmpeg, words, (int[]){decoder->file, ends[1]}, 2);
    close(ends[1]);
    decoder->output = ends[0];
    return has_started ? NULL : decoder->ffmpeg.fault;
}

static bool await_output(rp_decoder *decoder) {
    struct pollfd watch = {.fd = decoder->output, .events = POLLIN};
    for (int waited = 0; waited < STALL_MILLISECONDS && !SDL_AtomicGet(&decoder->is_closing);
         waited += GLANCE_MILLISECONDS) {
        if (poll(&watch, 1, GLANCE_MILLISECONDS) > 0) {
            return true;
        }
    }
    return false;
}

// NULL, or else why it cannot.
static const char *read_frame(rp_decoder *decoder, request next) {
    rp_still *still = &decoder->filling;
    size_t size = bytes_of(next.size);
    if (!is_same_size(still->size, next.size)) {
        free(still->pixels);
        *still = (rp_still){.pixels = malloc(size), .size = next.size};
    }
    still->frame = next.frame;
    for (size_t filled = 0; still->pixels != NULL && filled < size;) {
        if (!await_output(decoder)) {
            return "ffmpeg has given nothing for 10 seconds";
        }
        ssize_t count = read(decoder->output, still->pixels + filled, size - filled);
        if (count == 0) {
            return rp_process_finish(&decoder->ffmpeg) ? "it is shorter than the cutscene"
                                                       : decoder->ffmpeg.fault;
        }
        filled += count > 0 ? (size_t)count : 0;
    }
    return still->pixels != NULL ? NULL : "there is no memory for a frame";
}

// Holds a frame that was read ahead until it is due, and gives what is wanted then.
static request hand_over(rp_decoder *decoder, request held) {
    const request *wanted = &decoder->wanted;
    SDL_LockMutex(decoder->lock);
    while (held.frame == wanted->frame + 1 && is_same_size(held.size, wanted->size) &&
           !SDL_AtomicGet(&decoder->is_closing)) {
        SDL_CondWait(decoder->change, decoder->lock);
    }
    if (held.frame <= wanted->frame && is_same_size(held.size, wanted->size)) {
        swap(&decoder->filling, &decoder->ready);
        decoder->is_fresh = decoder->trouble == NULL;
        decoder->fault = decoder->trouble;
        SDL_CondBroadcast(decoder->change);
    }
    request latest = *wanted;
    SDL_UnlockMutex(decoder->lock);
    return latest;
}

static bool goes_on(rp_decoder *decoder) {
    return decoder->fault == NULL && !SDL_AtomicGet(&decoder->is_closing);
}

// A seek costs as long as the start of this run did, so reading on gets that long to catch up.
// Otherwise a busy machine would do nothing but seek.
static bool is_left_behind(pace *run, double lag_seconds) {
    double now = rp_now_seconds();
    run->least_lag_seconds = fmin(run->least_lag_seconds, lag_seconds);
    if (lag_seconds <= run->least_lag_seconds + most_lag_seconds) {
        run->seeks_at = INFINITY;
        return false;
    }
    run->seeks_at = fmin(run->seeks_at, now + run->start_seconds);
    return now >= run->seeks_at;
}

// One run of ffmpeg, until it is better to seek; gives where to.
static request play_from(rp_decoder *decoder, request start) {
    double began_at = rp_now_seconds();
    const char *trouble = start_ffmpeg(decoder, start);
    decoder->trouble = trouble != NULL ? trouble : read_frame(decoder, start);
    pace run = {rp_now_seconds() - began_at, INFINITY, INFINITY};
    for (request next = start;;) {
        request wanted = hand_over(decoder, next);
        double lag_seconds = (double)(wanted.frame - next.frame) / decoder->rate;
        if (!goes_on(decoder) || lag_seconds < 0 || !is_same_size(wanted.size, next.size) ||
            is_left_behind(&run, lag_seconds)) {
            return wanted;
        }
        next.frame++;
        decoder->trouble = read_frame(decoder, next);
    }
}

static int work(void *context) {
    rp_decoder *decoder = context;
    SDL_LockMutex(decoder->lock);
    request start = decoder->wanted;
    SDL_UnlockMutex(decoder->lock);
    while (goes_on(decoder)) {
        stop_ffmpeg(decoder);
        start = play_from(decoder, start);
    }
    stop_ffmpeg(decoder);
    return 0;
}

rp_decoder *rp_decoder_open(const void *bytes, size_t size, double rate) {
    rp_decoder *decoder = malloc(sizeof *decoder);
    if (decoder == NULL) {
        return NULL;
    }
    *decoder = (rp_decoder){.file = rp_memory_file(bytes, size),
                            .rate = rate,
                            .output = -1,
                            .lock = SDL_CreateMutex(),
                            .change = SDL_CreateCond()};
    if (decoder->file < 0 || decoder->lock == NULL || decoder->change == NULL) {
        rp_decoder_close(decoder);
        return NULL;
    }
    return decoder;
}

void rp_decoder_close(rp_decoder *decoder) {
    if (decoder == NULL) {
        return;
    }
    if (decoder->thread != NULL) {
        SDL_LockMutex(decoder->lock);
        SDL_AtomicSet(&decoder->is_closing, 1);
        SDL_CondBroadcast(decoder->change);
        SDL_UnlockMutex(decoder->lock);
        SDL_WaitThread(decoder->thread, NULL);
    }
    SDL_DestroyCond(decoder->change);
    SDL_DestroyMutex(decoder->lock);
    close(decoder->file);
    free(decoder->filling.pixels);
    free(decoder->ready.pixels);
    free(decoder->shown.pixels);
    free(decoder);
}

static bool has_answer(const rp_decoder *decoder) {
    const rp_still *latest = decoder->is_fresh ? &decoder->ready : &decoder->shown;
    return decoder->fault != NULL || (latest->frame == decoder->wanted.frame &&
                                      is_same_size(latest->size, decoder->wanted.size));
}

const rp_still *rp_decoder_take(rp_decoder *decoder, int64_t frame, rp_extent size,
                                uint32_t milliseconds) {
    uint64_t deadline = SDL_GetTicks64() + milliseconds;
    SDL_LockMutex(decoder->lock);
    decoder->wanted = (request){frame, size};
    if (decoder->thread == NULL &&
        (decoder->thread = SDL_CreateThread(work, "movie", decoder)) == NULL) {
        decoder->fault = "there is no thread to be had";
    }
    SDL_CondBroadcast(decoder->change);
    for (uint64_t now; !has_answer(decoder) && (now = SDL_GetTicks64()) < deadline;) {
        SDL_CondWaitTimeout(decoder->change, decoder->lock, (uint32_t)(deadline - now));
    }
    if (decoder->is_fresh) {
        swap(&decoder->ready, &decoder->shown);
        decoder->is_fresh = false;
    }
    bool has_failed = decoder->fault != NULL;
    SDL_UnlockMutex(decoder->lock);
    return has_failed ? NULL : &decoder->shown;
}

const char *rp_decoder_fault(const rp_decoder *decoder) {
    return decoder->fault;
}
