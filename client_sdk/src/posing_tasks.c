// Shares actors out among the frontend's threads. Posing one reads the play, and writes only to
// that actor and to the workbench of its task, so the order and the thread change no bit.
#include "src/float_mode.h"
#include "src/secondary.h"

#include <stdatomic.h>

// Fewer than these are done sooner than a thread wakes.
enum { LEAST_POSED_IN_TASK = 2, LEAST_INTERPOLATED_IN_TASK = 12 };

typedef struct {
    const rp_play *play;
    const rp_due_actor *actors;
    uint32_t count;
    bool only_interpolates;
    rp_heap *heap;
    atomic_uint next;
} batch;

// Actors differ in cost, so each task takes the next one as it comes free.
static void work_through(batch *work, uint32_t task) {
    for (uint32_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;) {
        const rp_due_actor *due = &work->actors[index];
        due->posed->bench = &due->posed->troupe->benches[task];
        if (work->only_interpolates) {
            rp_posed_actor_interpolate(work->play, due->posed, &due->info);
            rp_outfit_hold(work->play, due->posed);
        } else {
            rp_posed_actor_pose(work->play, due->posed, &due->info, due->ahead_seconds);
            rp_outfit_advance(work->play, due);
        }
    }
}

typedef struct {
    batch *work;
    uint32_t index;
} posing_task;

static void work_as_task(void *subject) {
    const posing_task *task = subject;
    rp_float_mode mode;
    rp_float_mode_begin(&mode);
    work_through(task->work, task->index);
    rp_float_mode_end(&mode);
}

// A lack of memory ends the task, so that nothing jumps through the frontend's code.
static void run_task(void *work, uint32_t index) {
    posing_task task = {work, index};
    rp_heap_run(task.work->heap, work_as_task, &task);
}

static void share_out(batch *work, const rp_posing_options *options, uint32_t least_in_task) {
    uint32_t tasks = rp_min_u32(options->threads, work->count / least_in_task);
    if (tasks <= 1) {
        work_through(work, 0);
        return;
    }
    rp_guard *guard = rp_guard_suspend();
    work->heap = guard->heap;
    options->parallel_for(options->context, tasks, run_task, work);
    rp_guard_resume(guard);
    if (rp_heap_has_failed(work->heap)) {
        rp_out_of_memory();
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
