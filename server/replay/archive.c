#include "replay/reel.h"

#include <stdlib.h>

enum { TIDYING_SECONDS = 3600 };

struct rp_archive {
    rp_scribe scribe;
    char *folder;
    pthread_t thread;

    pthread_mutex_t lock; // for the rest; never held while the disk is used
    pthread_cond_t has_news;
    rp_reel_job *first_job;
    rp_reel_job *last_job;
    bool is_closing;
};

// Gives all that are waiting. NULL at the deadline, and when it is closing.
static rp_reel_job *await_jobs(rp_archive *archive, time_t deadline, bool *is_done) {
    pthread_mutex_lock(&archive->lock);
    while (archive->first_job == NULL && !archive->is_closing &&
           pthread_cond_timedwait(&archive->has_news, &archive->lock,
                                  &(struct timespec){.tv_sec = deadline}) == 0) {
    }
    rp_reel_job *jobs = archive->first_job;
    archive->first_job = NULL;
    *is_done = archive->is_closing;
    pthread_mutex_unlock(&archive->lock);
    return jobs;
}

static void do_jobs(rp_scribe *scribe, const rp_reel_job *next) {
    while (next != NULL) {
        rp_reel_job job = *next;
        rp_spool_give_back(&scribe->spool, job.home);
        rp_scribe_do(scribe, &job);
        next = job.next;
    }
}

static void *work(void *context) {
    rp_archive *archive = context;
    time_t tidies_at = 0;
    for (bool is_done = false; !is_done;) {
        if (time(NULL) >= tidies_at) {
            rp_scribe_tidy(&archive->scribe);
            tidies_at = time(NULL) + TIDYING_SECONDS;
        }
        do_jobs(&archive->scribe, await_jobs(archive, tidies_at, &is_done));
    }
    return NULL;
}

static void release(rp_archive *archive) {
    rp_scribe *scribe = &archive->scribe;
    rp_shelf_close(&scribe->shelf);
    rp_spool_close(&scribe->spool);
    ZSTD_freeCCtx(scribe->compressor);
    free(scribe->records.items);
    free(scribe->description.items);
    free(scribe->compressed.items);
    pthread_cond_destroy(&archive->has_news);
    pthread_mutex_destroy(&archive->lock);
    free(archive->folder);
    free(archive);
}

rp_archive *rp_archive_open(const rp_archive_options *options) {
    rp_archive *archive = rp_allocate(1, sizeof *archive);
    size_t path_size = strlen(options->folder) + 1;
    archive->folder = memcpy(rp_allocate(path_size, 1), options->folder, path_size);
    archive->scribe =
        (rp_scribe){.options = *options, .shelf.folder = -1, .compressor = ZSTD_createCCtx()};
    archive->scribe.options.folder = archive->folder;
    rp_spool_open(&archive->scribe.spool, options->queue_bytes);
    pthread_mutex_init(&archive->lock, NULL);
    pthread_cond_init(&archive->has_news, NULL);
    if (archive->scribe.compressor == NULL ||
        pthread_create(&archive->thread, NULL, work, archive) != 0) {
        release(archive);
        return NULL;
    }
    return archive;
}

void rp_archive_close(rp_archive *archive) {
    if (archive == NULL) {
        return;
    }
    pthread_mutex_lock(&archive->lock);
    archive->is_closing = true;
    pthread_cond_signal(&archive->has_news);
    pthread_mutex_unlock(&archive->lock);
    pthread_join(archive->thread, NULL);
    release(archive);
}

rp_spool *rp_archive_spool(rp_archive *archive) {
    return &archive->scribe.spool;
}

void rp_archive_submit(rp_archive *archive, rp_reel_job *job) {
    job->next = NULL;
    pthread_mutex_lock(&archive->lock);
    *(archive->first_job != NULL ? &archive->last_job->next : &archive->first_job) = job;
    archive->last_job = job;
    pthread_mutex_unlock(&archive->lock);
    pthread_cond_signal(&archive->has_news);
}
