// Shares actors out among the frontend's threads. Posing one reads the play, and writes only to
// that actor and to the workbench of its task, so the order and the thread change no bit.
#include "src/stagecraft.h"

#include <fenv.h>
#include <stdatomic.h>

// Fewer than these are done sooner than a thread wakes.
enum { LEAST_POSED_IN_TASK = 2, LEAST_INTERPOLATED_IN_TASK = 12 };

typedef struct {
    const rp_play *play;
    const rp_due_actor *actors;
    uint32_t count;
    bool only_interpolates;
    atomic_uint next;
} batch;

// Actors differ in cost, so each task takes the next one as it comes free.
static void work_through(batch *work, uint32_t task) {
    for (uint32_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;) {
        const rp_due_actor *due = &work->actors[index];
        due->posed->bench = &due->posed->troupe->benches[task];
        if (work->only_interpolates) {
            rp_posed_actor_interpolate(work->play, due->posed, &due->info);
        } else {
            rp_posed_actor_pose(work->play, due->posed, &due->info, due->ahead_seconds);
        }
    }
}

// Each thread has a floating-point mode of its own.
static void run_task(void *work, uint32_t task) {
    fenv_t threads_mode;
    fegetenv(&threads_mode);
    fesetenv(FE_DFL_ENV);
    work_through(work, task);
    fesetenv(&threads_mode);
}

static void share_out(batch *work, const rp_posing_options *options, uint32_t least_in_task) {
    uint32_t tasks = rp_min_u32(options->threads, work->count / least_in_task);
    if (tasks > 1) {
        options->parallel_for(options->context, tasks, run_task, work);
    } else {
        work_through(work, 0);
    }
}

void rp_pose_together(const rp_play *play, const rp_posing_options *options,
                      const rp_due_actor *actors, uint32_t count) {
    share_out(&(batch){.play = play, .actors = actors, .count = count}, options,
              LEAST_POSED_IN_TASK);
}

void rp_interpolate_together(const rp_play *play, const rp_posing_options *options,
                             const rp_due_actor *actors, uint32_t count) {
    share_out(&(batch){.play = play, .actors = actors, .count = count, .only_interpolates = true},
              options, LEAST_INTERPOLATED_IN_TASK);
}
