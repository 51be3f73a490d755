#include "app/bench.h"

#include "scene/mesh.h"

#include <SDL.h>
#include <stdio.h>
#include <time.h>

// The last stretch waits for every pass, which would slow the timed one.
enum { WARMING_END = 30, TIMED_FRAMES = 150, TIMED_END = WARMING_END + TIMED_FRAMES };
enum { ROW_LENGTH = 6, TARGET_RATE = 20 };

static const float first_row_metres = 4;
static const float row_gap_metres = 2;

// On the level, unless the lens looks so far up or down that this would be out of sight.
static vec3s place_in_rows(size_t index, const rp_lens *lens, float height) {
    size_t row = index / ROW_LENGTH;
    float depth = first_row_metres + row_gap_metres * (float)row;
    float side =
        ((float)(index % ROW_LENGTH) + 0.5F * (float)(row % 2) + 0.25F) / ROW_LENGTH - 0.5F;
    vec3s beside = rp_moved(lens->eye, lens->right, 1.3F * side * depth);
    vec3s place = rp_moved(beside, glms_vec3_cross(rp_xyz(0, 1, 0), lens->right), depth);
    place.y = height;
    return rp_is_within(lens->planes, place, 0) ? place : rp_moved(beside, lens->ahead, depth);
}

static size_t joint_count_of(const rp_picture *picture, const rp_drawn_model *character) {
    return picture->meshes->items[character->mesh]->joint_count;
}

// Copies of the living stand in for those that wait to come back.
static void fill_ranks(rp_picture *picture) {
    for (size_t index = 0;
         index < picture->character_count && picture->character_count < RP_BENCH_CHARACTERS;
         index++) {
        rp_drawn_model copy = picture->characters[index];
        size_t joint_count = joint_count_of(picture, &copy);
        if (joint_count > RP_PICTURE_JOINTS - picture->joint_count) {
            return;
        }
        memcpy(&picture->joints[picture->joint_count], &picture->joints[copy.first_joint],
               joint_count * sizeof picture->joints[0]);
        copy.first_joint = picture->joint_count;
        picture->joint_count += joint_count;
        picture->characters[picture->character_count++] = copy;
    }
}

static void move_character(rp_picture *picture, rp_drawn_model *character, vec3s place) {
    vec3s offset = glms_vec3_sub(place, character->centre);
    for (size_t joint = 0; joint < joint_count_of(picture, character); joint++) {
        for (size_t axis = 0; axis < 3; axis++) {
            picture->joints[character->first_joint + joint].rows[axis].w += offset.raw[axis];
        }
    }
    character->centre = place;
}

void rp_bench_line_up(rp_bench *bench, rp_picture *picture, const rp_frame *frame) {
    bool is_timed = bench->frames >= WARMING_END && bench->frames < TIMED_END;
    const rp_lens *lens = &frame->lens;
    const rp_subject *player = &frame->subjects[RP_SUBJECT_PLAYER];
    fill_ranks(picture);
    float height = player->actor != 0 ? player->middle.y : picture->characters[0].centre.y;
    for (size_t index = 0; index < picture->character_count; index++) {
        rp_drawn_model *character = &picture->characters[index];
        if (index > 0 || !rp_is_within(lens->planes, character->centre, 0)) {
            size_t rank = (index > 0 ? index : picture->character_count) - 1;
            move_character(picture, character, place_in_rows(rank, lens, height));
            character->fade = 0;
        }
        bench->characters += is_timed && rp_is_within(lens->planes, character->centre, 0);
    }
}

static void print_verdict(const rp_bench *bench, const rp_gpu *gpu, rp_extent size) {
    bool is_comparable = gpu->quality == RP_QUALITY_LOW && size.width == RP_BENCH_WIDTH &&
                         size.height == RP_BENCH_HEIGHT && !bench->has_shrunk &&
                         bench->characters >= RP_BENCH_CHARACTERS * TIMED_FRAMES;
    bool is_met = TIMED_FRAMES / bench->timed_seconds >= TARGET_RATE;
    printf("\ntarget: %d frames a second with %d characters, low preset, %dx%d: %s\n", TARGET_RATE,
           RP_BENCH_CHARACTERS, RP_BENCH_WIDTH, RP_BENCH_HEIGHT,
           !is_comparable ? "not what was measured"
           : is_met       ? "met"
                          : "missed");
    if (bench->is_software) {
        printf("no GPU was measured: this is a software driver\n");
    }
}

static void print_totals(const rp_bench *bench, const rp_gpu *gpu, rp_extent size) {
    rp_pass_cost sum = rp_timing_sum(&gpu->timing);
    printf("%s, %d cores\n", glGetString(GL_RENDERER), SDL_GetCPUCount());
    printf("%s preset, %dx%d, %d frames\n\n", rp_quality_names[gpu->quality], size.width,
           size.height, TIMED_FRAMES);
    printf("characters_in_sight  %6.1f\n", bench->characters / TIMED_FRAMES);
    printf("frames_in_second     %6.1f\n", TIMED_FRAMES / bench->timed_seconds);
    printf("longest_frame_ms     %6.1f\n", 1000 * bench->longest_seconds);
    printf("cpu_ms               %6.1f\n", 1000 * bench->cpu_seconds / TIMED_FRAMES);
    printf("drawing_thread_ms    %6.1f\n", 1000 * bench->thread_seconds / TIMED_FRAMES);
    printf("draw_calls           %6.1f\n", sum.draw_calls);
    printf("crowd_draw_calls     %6.1f\n", rp_timing_draw_calls(&gpu->timing, "crowd"));
}

static void print_passes(const rp_timing *timing) {
    printf("\n%-14s %10s %10s %10s\n", "pass", "draw calls", "cpu ms", "wall ms");
    for (size_t index = 0; index < timing->pass_count; index++) {
        rp_pass_cost cost = rp_timing_mean(timing, index);
        printf("%-14s %10.1f %10.2f %10.2f\n", cost.name, cost.draw_calls, cost.process_ms,
               cost.driver_ms);
    }
}

static double thread_seconds(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void time_frame(rp_bench *bench) {
    double now = (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
    double cpu_now = (double)clock() / CLOCKS_PER_SEC;
    double thread_now = thread_seconds();
    if (bench->frames > WARMING_END) {
        bench->longest_seconds = fmax(bench->longest_seconds, now - bench->last_seconds);
        bench->timed_seconds += now - bench->last_seconds;
        bench->cpu_seconds += cpu_now - bench->last_cpu_seconds;
        bench->thread_seconds += thread_now - bench->last_thread_seconds;
    }
    bench->last_seconds = now;
    bench->last_cpu_seconds = cpu_now;
    bench->last_thread_seconds = thread_now;
}

void rp_bench_count_frame(rp_bench *bench, rp_gpu *gpu, const rp_frame *frame) {
    bench->frames++;
    bench->has_shrunk |= frame->shrinkage > 0;
    time_frame(bench);
    if (bench->frames == TIMED_END) {
        print_totals(bench, gpu, frame->size);
    }
    if (bench->frames == WARMING_END || bench->frames == TIMED_END) {
        gpu->timing.mode = bench->frames == TIMED_END ? RP_TIMING_EXACT : RP_TIMING_OFF;
        rp_timing_reset(&gpu->timing);
    }
    if (bench->frames == RP_BENCH_FRAMES) {
        print_passes(&gpu->timing);
        print_verdict(bench, gpu, frame->size);
    }
}
