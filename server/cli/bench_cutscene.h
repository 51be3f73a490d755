// Building a cutscene on disk. These times are by the clock, since the disk is part of them.
#ifndef RP_CLI_BENCH_CUTSCENE_H
#define RP_CLI_BENCH_CUTSCENE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double seconds;
    double processor_seconds;
    uint32_t changed_files;
} rp_build_figures;

typedef struct {
    uint32_t cuts;
    uint32_t characters;
    double delivered_bytes;
    rp_build_figures first;
    rp_build_figures after_motion;
    rp_build_figures after_camera;
} rp_cutscene_figures;

// `haste` divides the cuts. False after printing why a file could not be written or built.
bool rp_bench_cutscene(uint32_t haste, rp_cutscene_figures *figures);

#endif
