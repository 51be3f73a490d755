#include "app/bench.h"

#include "scene/mesh.h"

#include <SDL.h>
#include <stdio.h>
#include <time.h>

// The last stretch waits for every pass, which would slow the timed one.
enum { WARMING_END = 30, TIMED_FRAMES = 150, TIMED_END = WARMING_END + TIMED_FRAMES };
enum { ROW_LENGTH = 6 };

static const float first_row_metres = 4;
static const float row_gap_metres = 2;

static vec3s place_in_rows(size_t index, const rp_lens *lens, float height) {
    size_t row = index / ROW_LENGTH;
    float depth = first_row_metres + row_gap_metres * (float)row;
    float side =
        ((float)(index % ROW_LENGTH) + 0.5F * (float)(row % 2) + 0.25F) / ROW_LENGTH - 0.5F;
    vec3s ahead = glms_vec3_cross(rp_xyz(0, 1, 0), lens->right);
    vec3s place = rp_moved(rp_moved(lens->eye, ahead, depth), lens->right, 1.3F * side * depth);
    return rp_xyz(place.x, height, place.z);
}

static void move_character(rp_picture *picture, rp_drawn_model *character, vec3s place) {
    vec3s offset = glms_vec3_sub(place, character->centre);
    size_t joint_count = picture->meshes->items[character->mesh]->joint_count;
    for (size_t joint = 0; joint < joint_count; joint++) {
        for (size_t axis = 0; axis < 3; axis++) {
            picture->joints[character->first_joint + joint].rows[axis].w += offset.raw[axis];
        }
    }
    character->centre = place;
}

void rp_bench_line_up(rp_bench *bench, rp_picture *picture, const rp_lens *lens) {
    bool is_timed = bench->frames >= WARMING_END && bench->frames < TIMED_END;
    for (size_t index = 0; index < picture->character_count; index++) {
        rp_drawn_model *character = &picture->characters[index];
        if (index > 0) {
            move_character(picture, character,
                           place_in_rows(index - 1, lens, picture->characters[0].centre.y));
        }
        bench->characters += is_timed && rp_is_within(lens->planes, character->centre, 0);
    }
}

static void print_totals(const rp_bench *bench, const rp_gpu *gpu, int width, int height) {
    rp_pass_cost sum = rp_timing_sum(&gpu->timing);
    printf("%s, %d cores\n", glGetString(GL_RENDERER), SDL_GetCPUCount());
    printf("%s preset, %dx%d, %d frames\n\n", rp_quality_names[gpu->quality], width, height,
           TIMED_FRAMES);
    printf("characters_in_sight  %6.1f\n", bench->characters / TIMED_FRAMES);
    printf("frames_in_second     %6.1f\n", TIMED_FRAMES / bench->timed_seconds);
    printf("longest_frame_ms     %6.1f\n", 1000 * bench->longest_seconds);
    printf("cpu_ms               %6.1f\n", 1000 * bench->cpu_seconds / TIMED_FRAMES);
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

static void time_frame(rp_bench *bench) {
    double now = (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
    double cpu_now = (double)clock() / CLOCKS_PER_SEC;
    if (bench->frames > WARMING_END) {
        bench->longest_seconds = fmax(bench->longest_seconds, now - bench->last_seconds);
        bench->timed_seconds += now - bench->last_seconds;
        bench->cpu_seconds += cpu_now - bench->last_cpu_seconds;
    }
    bench->last_seconds = now;
    bench->last_cpu_seconds = cpu_now;
}

void rp_bench_count_frame(rp_bench *bench, rp_gpu *gpu, int width, int height) {
    bench->frames++;
    time_frame(bench);
    if (bench->frames == TIMED_END) {
        print_totals(bench, gpu, width, height);
    }
    if (bench->frames == WARMING_END || bench->frames == TIMED_END) {
        gpu->timing.mode = bench->frames == TIMED_END ? RP_TIMING_EXACT : RP_TIMING_OFF;
        rp_timing_reset(&gpu->timing);
    }
    if (bench->frames == RP_BENCH_FRAMES) {
        print_passes(&gpu->timing);
    }
}
