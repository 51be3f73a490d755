// Each folder has a watcher, since Linux has none for a tree, and since one on a file is lost when
// an editor renames another into its place. They are all made anew before each load, which finds
// new folders, and leaves no moment in which a change could go unread.
#include "host/watch.h"

#include "disk/walk.h"
#include "game/load.h"
#include "host/reload.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

enum { RETRY_MILLISECONDS = 1000 };

typedef struct {
    uv_fs_event_t handle;
    dev_t device;
    ino_t inode;
} watcher;

struct rp_watch_thread {
    rp_host *host;
    const char *folder;
    uv_thread_t thread;
    uv_loop_t loop;
    uv_timer_t timer;
    uv_async_t stopper;
    RP_LIST(watcher *) watchers; // that of the game's own folder first
    bool is_folder_lost;
};

static void reload_when_quiet(uv_timer_t *timer);

// Editors keep such files beside the real ones. Kubernetes swaps a link called "..data".
static bool is_scratch(const char *name) {
    return (name[0] == '.' && name[1] != '.') || name[0] == '#' || name[strlen(name) - 1] == '~';
}

static bool is_of_game(const char *name) {
    bool is_one = strcmp(name, RP_GAME_FILE) == 0 || strcmp(name, RP_ART_FOLDER) == 0 ||
                  strncmp(name, "..", 2) == 0;
    for (const char *const *folder = rp_game_folders; *folder != NULL; folder++) {
        is_one |= strcmp(name, *folder) == 0;
    }
    return is_one;
}

static bool is_still_there(const char *path, const watcher *known) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_dev == known->device &&
           status.st_ino == known->inode;
}

// The game's own folder may hold much else, such as the server's data.
static bool matters(const rp_watch_thread *watch, const watcher *source, const char *name) {
    if (name == NULL || name[0] == '\0') {
        return true;
    }
    if (source != watch->watchers.items[0]) {
        return !is_scratch(name);
    }
    return is_of_game(name) || !is_still_there(watch->folder, source);
}

static void hear_change(uv_fs_event_t *handle, const char *name, int events, int status) {
    (void)events;
    (void)status;
    rp_watch_thread *watch = handle->data;
    if (matters(watch, (const watcher *)handle, name)) {
        uv_timer_start(&watch->timer, reload_when_quiet, RP_WATCH_QUIET_MILLISECONDS, 0);
    }
}

static void free_watcher(uv_handle_t *handle) {
    free(handle);
}

static void close_watchers(rp_watch_thread *watch) {
    while (watch->watchers.count > 0) {
        uv_close((uv_handle_t *)watch->watchers.items[--watch->watchers.count], free_watcher);
    }
}

static bool is_watched(const rp_watch_thread *watch, const struct stat *status) {
    for (uint32_t index = 0; index < watch->watchers.count; index++) {
        const watcher *known = watch->watchers.items[index];
        if (known->device == status->st_dev && known->inode == status->st_ino) {
            return true;
        }
    }
    return false;
}

// False for what is no folder, or one that a link has led to again, and after logging a failure.
static bool add_watcher(rp_watch_thread *watch, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode) || is_watched(watch, &status)) {
        return false;
    }
    watcher *added = rp_allocate(1, sizeof *added);
    *added = (watcher){.device = status.st_dev, .inode = status.st_ino};
    uv_fs_event_init(&watch->loop, &added->handle);
    added->handle.data = watch;
    int error = watch->watchers.count < RP_MAX_WATCHED_FOLDERS
                    ? uv_fs_event_start(&added->handle, hear_change, path, 0)
                    : UV_EMFILE;
    if (error != 0) {
        rp_log_write(rp_host_log(watch->host), RP_LOG_WARNING, NULL, "cannot watch %s: %s", path,
                     uv_strerror(error));
        uv_close((uv_handle_t *)added, free_watcher);
        return false;
    }
    *RP_LIST_PUSH(watch->watchers) = added;
    return true;
}

// What cannot be listed is for the load to report.
static void watch_subfolders(rp_watch_thread *watch) {
    rp_report report = {0};
    rp_paths waiting = {0};
    *RP_LIST_PUSH(waiting) = rp_path_join(&report.arena, watch->folder, RP_ART_FOLDER);
    for (const char *const *folder = rp_game_folders; *folder != NULL; folder++) {
        *RP_LIST_PUSH(waiting) = rp_path_join(&report.arena, watch->folder, *folder);
    }
    while (waiting.count > 0) {
        const char *path = waiting.items[--waiting.count];
        uint32_t first = waiting.count;
        if (add_watcher(watch, path)) {
            rp_disk_list(&report.arena, path, &waiting, &report);
        }
        for (uint32_t index = first; index < waiting.count; index++) {
            waiting.items[index] = rp_path_join(&report.arena, path, waiting.items[index]);
        }
    }
    free(waiting.items);
    rp_report_release(&report);
}

static bool watch_folders(rp_watch_thread *watch) {
    close_watchers(watch);
    if (!add_watcher(watch, watch->folder)) {
        return false;
    }
    watch_subfolders(watch);
    return true;
}

// A folder that has gone is reported once, and looked for until it is back.
static void reload_when_quiet(uv_timer_t *timer) {
    rp_watch_thread *watch = timer->data;
    bool was_lost = watch->is_folder_lost;
    watch->is_folder_lost = !watch_folders(watch);
    if (watch->is_folder_lost) {
        uv_timer_start(timer, reload_when_quiet, RETRY_MILLISECONDS, 0);
    }
    if (!watch->is_folder_lost || !was_lost) {
        rp_reload reload = rp_host_reload(watch->host);
        rp_reload_release(&reload);
    }
}

static void close_handles(uv_async_t *stopper) {
    rp_watch_thread *watch = stopper->data;
    close_watchers(watch);
    uv_close((uv_handle_t *)&watch->timer, NULL);
    uv_close((uv_handle_t *)stopper, NULL);
}

static void run(void *context) {
    uv_run(&((rp_watch_thread *)context)->loop, UV_RUN_DEFAULT);
}

static void destroy(rp_watch_thread *watch) {
    uv_loop_close(&watch->loop);
    free(watch->watchers.items);
    free(watch);
}

// NULL if the system has no room for another loop.
static rp_watch_thread *create(rp_host *host) {
    rp_watch_thread *watch = rp_allocate(1, sizeof *watch);
    *watch = (rp_watch_thread){.host = host, .folder = rp_host_options_of(host)->game_folder};
    if (uv_loop_init(&watch->loop) != 0) {
        free(watch);
        return NULL;
    }
    uv_timer_init(&watch->loop, &watch->timer);
    uv_async_init(&watch->loop, &watch->stopper, close_handles);
    watch->timer.data = watch;
    watch->stopper.data = watch;
    return watch;
}

rp_watch_thread *rp_watch_start(rp_host *host) {
    const char *folder = rp_host_options_of(host)->game_folder;
    rp_watch_thread *watch = create(host);
    if (watch != NULL && watch_folders(watch) &&
        uv_thread_create(&watch->thread, run, watch) == 0) {
        rp_log_write(rp_host_log(host), RP_LOG_INFO, NULL, "watching %s for changes", folder);
        return watch;
    }
    rp_log_write(rp_host_log(host), RP_LOG_ERROR, NULL, "--watch: cannot watch %s", folder);
    if (watch != NULL) {
        close_handles(&watch->stopper);
        run(watch);
        destroy(watch);
    }
    return NULL;
}

void rp_watch_stop(rp_watch_thread *watch) {
    if (watch != NULL) {
        uv_async_send(&watch->stopper);
        uv_thread_join(&watch->thread);
        destroy(watch);
    }
}
