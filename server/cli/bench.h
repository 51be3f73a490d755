// The measurements behind `riposte bench`. Times are the thread's processor time, so that other
// work on the machine counts as little as it can.
#ifndef RP_CLI_BENCH_H
#define RP_CLI_BENCH_H

#include "rehearsal/rehearsal.h"

double rp_bench_seconds(void);

// Of the process, without what has been freed, which could otherwise be used unnoticed.
double rp_bench_resident_bytes(void);

// Sorts the times.
double rp_bench_99th_percentile(double *times, uint32_t count);

void rp_bench_drop_events(rp_client *client);

// With one update for each client. Returns the server's time.
double rp_bench_tick(rp_rehearsal *rehearsal);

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
    double sample_bytes; // as a joining client is sent them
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

// A level that stands.
typedef struct {
    uint32_t parts;
    double bytes_for_part; // of a session's resident memory
    double touched_bytes_for_part;
    double bare_tick_seconds; // without its structures
    double tick_seconds;
    double bond_seconds; // breaking one, and the tick after it
    double tenfold_bond_seconds;
} rp_standing_figures;

typedef struct {
    uint32_t parts;
    uint32_t most_awake;
    uint32_t pieces;
    double seconds; // of the match, until all was at rest
    double tick_seconds;
    double slow_tick_seconds;
    double most_bytes; // these three for one client in one second
    double bytes_before;
    double bytes_after;
} rp_collapse_figures;

typedef struct {
    uint32_t bonds;
    uint32_t pieces;
    double bytes;
    double seconds;
} rp_join_figures;

typedef struct {
    uint32_t sessions;
    uint32_t faithful_sessions;
    uint32_t dropped;
    double cores;
    double tick_seconds;
    double bytes_for_session;
    double hits; // these three for one player and one second
    double snapshots;
    double bytes;
} rp_sessions_figures;

// These give false if a file of theirs does not load. `haste` divides their repetitions.
bool rp_bench_aim(bool is_compensated, uint32_t haste, rp_aim_figures *figures);
bool rp_bench_sessions(uint32_t haste, rp_sessions_figures *figures);
bool rp_bench_poses(rp_pose_figures *figures);
bool rp_bench_crowd(rp_crowd_figures *figures);
bool rp_bench_loading(rp_load_figures *figures);
bool rp_bench_standing(uint32_t haste, rp_standing_figures *figures);
bool rp_bench_collapse(rp_collapse_figures *figures);
bool rp_bench_join(rp_join_figures *figures);

#endif
