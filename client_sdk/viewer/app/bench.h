// --bench: times frames of a real match, and says what each pass costs.
#ifndef RP_VIEWER_APP_BENCH_H
#define RP_VIEWER_APP_BENCH_H

#include "render/frame.h"
#include "render/gpu.h"

enum {
    RP_BENCH_CHARACTERS = 29,
    RP_BENCH_WIDTH = 640,
    RP_BENCH_HEIGHT = 360,
    RP_BENCH_FRAMES = 210
};

// It is ready when zeroed.
typedef struct {
    bool is_software;
    bool has_shrunk; // dynamic resolution has made a frame smaller
    int frames;
    double characters; // in sight, summed over the timed frames
    double last_seconds;
    double last_cpu_seconds;
    double last_thread_seconds;
    double longest_seconds;
    double cpu_seconds;    // of all threads
    double thread_seconds; // of the one that draws
    double timed_seconds;
} rp_bench;

// Moves the characters into rows before the lens, so that every one is in sight and none is small.
void rp_bench_line_up(rp_bench *bench, rp_picture *picture, const rp_frame *frame);

// After each of RP_BENCH_FRAMES frames has been shown. It prints as it goes.
void rp_bench_count_frame(rp_bench *bench, rp_gpu *gpu, const rp_frame *frame);

#endif
