// The measurements behind `riposte bench`. Times are the thread's processor time, so that other
// work on the machine counts as little as it can.
#ifndef RP_CLI_BENCH_H
#define RP_CLI_BENCH_H

#include "character/game.h"

double rp_bench_seconds(void);

// Adds a file whose text has a backtick for each double quote.
void rp_bench_add_file(rp_files *files, const char *path, const char *text);

// NULL after printing why it does not load.
rp_game *rp_bench_load(const rp_files *files);

typedef struct {
    uint32_t actors;
    double tick_seconds;      // the mean
    double slow_tick_seconds; // the 99th percentile
    double copy_seconds;
    double idle_seconds; // for one actor and one tick
    double rollback_seconds;
    double state_bytes;
    double activations; // these two for one actor and one second, as counted
    double executions;
} rp_crowd_figures;

typedef struct {
    double large_seconds;
    double sample_seconds;
    double tenfold_seconds;
} rp_load_figures;

typedef struct {
    uint32_t bones;
    uint32_t lanes;
    double fastest_seconds; // these three for one pose
    double narrow_seconds;
    double scalar_seconds;
} rp_pose_figures;

// A bot that shoots at the head that it is shown, of a target that strafes.
typedef struct {
    uint32_t shots;
    uint32_t head_hits;
    double rewind_seconds; // the mean
} rp_aim_figures;

// These give false if a file of theirs does not load.
bool rp_bench_aim(bool is_compensated, rp_aim_figures *figures);
bool rp_bench_poses(rp_pose_figures *figures);
bool rp_bench_crowd(rp_crowd_figures *figures);
bool rp_bench_loading(rp_load_figures *figures);

#endif
