#include "scene/workers.h"

#include "scene/say.h"

#include <SDL.h>

enum { MOST_BY_DEFAULT = 4 };

struct rp_workers {
    uint32_t helper_count;
    SDL_Thread *helpers[RP_MAX_POSING_THREADS - 1];
    SDL_cond *has_tasks;
    SDL_cond *has_finished;
    SDL_mutex *lock; // over all that follows
    rp_task *task;
    void *work;
    uint32_t untaken;
    uint32_t unfinished;
    bool is_closing;
};

// With the lock held.
static void take_tasks(rp_workers *workers) {
    while (workers->untaken > 0) {
        uint32_t index = --workers->untaken;
        SDL_UnlockMutex(workers->lock);
        workers->task(workers->work, index);
        SDL_LockMutex(workers->lock);
        if (--workers->unfinished == 0) {
            SDL_CondSignal(workers->has_finished);
        }
    }
}

static int help(void *context) {
    rp_workers *workers = context;
    SDL_LockMutex(workers->lock);
    while (!workers->is_closing) {
        if (workers->untaken > 0) {
            take_tasks(workers);
        } else {
            SDL_CondWait(workers->has_tasks, workers->lock);
        }
    }
    SDL_UnlockMutex(workers->lock);
    return 0;
}

// The caller takes tasks too, so it never waits for a helper that has yet to wake.
static void run_all(void *context, uint32_t count, rp_task *task, void *work) {
    rp_workers *workers = context;
    SDL_LockMutex(workers->lock);
    workers->task = task;
    workers->work = work;
    workers->untaken = count;
    workers->unfinished = count;
    SDL_CondBroadcast(workers->has_tasks);
    take_tasks(workers);
    while (workers->unfinished > 0) {
        SDL_CondWait(workers->has_finished, workers->lock);
    }
    SDL_UnlockMutex(workers->lock);
}

static bool start(rp_workers *workers, uint32_t threads) {
    workers->lock = SDL_CreateMutex();
    workers->has_tasks = SDL_CreateCond();
    workers->has_finished = SDL_CreateCond();
    bool is_well =
        workers->lock != NULL && workers->has_tasks != NULL && workers->has_finished != NULL;
    while (is_well && workers->helper_count + 1 < SDL_min(threads, RP_MAX_POSING_THREADS)) {
        SDL_Thread *helper = SDL_CreateThread(help, "posing", workers);
        workers->helpers[workers->helper_count++] = helper;
        is_well = helper != NULL;
    }
    return is_well;
}

rp_workers *rp_workers_create(uint32_t threads) {
    int cores = SDL_GetCPUCount();
    rp_workers *workers = calloc(1, sizeof *workers);
    if (workers == NULL ||
        !start(workers, threads > 0 ? threads : (uint32_t)SDL_min(cores, MOST_BY_DEFAULT))) {
        rp_say_failure("cannot start the threads for posing (%s); try --threads 1", SDL_GetError());
        rp_workers_destroy(workers);
        return NULL;
    }
    return workers;
}

void rp_workers_destroy(rp_workers *workers) {
    if (workers == NULL) {
        return;
    }
    SDL_LockMutex(workers->lock);
    workers->is_closing = true;
    SDL_CondBroadcast(workers->has_tasks);
    SDL_UnlockMutex(workers->lock);
    for (uint32_t index = 0; index < workers->helper_count; index++) {
        SDL_WaitThread(workers->helpers[index], NULL);
    }
    SDL_DestroyCond(workers->has_finished);
    SDL_DestroyCond(workers->has_tasks);
    SDL_DestroyMutex(workers->lock);
    free(workers);
}

void rp_workers_lend(rp_workers *workers, rp_posing_options *options) {
    if (workers != NULL) {
        options->parallel_for = run_all;
        options->context = workers;
        options->threads = workers->helper_count + 1;
    }
}
