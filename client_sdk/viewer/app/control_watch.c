#include "app/control_watch.h"

#include "scene/say.h"

#include <SDL.h>
#include <errno.h>

enum { MOST_BYTES = 16 << 20 };

// NULL if it can be read.
static const char *examine(const char *path, struct stat *status) {
    if (stat(path, status) != 0) {
        *status = (struct stat){0};
        return strerror(errno);
    }
    return S_ISREG(status->st_mode) && status->st_size <= MOST_BYTES
               ? NULL
               : "it is not a plain file of at most 16 MB";
}

bool rp_control_watch_start(rp_control_watch *watch, const char *path) {
    *watch = (rp_control_watch){.path = path};
    const char *obstacle = path != NULL ? examine(path, &watch->loaded) : NULL;
    return obstacle == NULL || rp_say_failure("--control %s: %s", path, obstacle);
}

static bool is_same(const struct stat *first, const struct stat *second) {
    return first->st_ino == second->st_ino && first->st_size == second->st_size &&
           first->st_ctim.tv_sec == second->st_ctim.tv_sec &&
           first->st_ctim.tv_nsec == second->st_ctim.tv_nsec;
}

// The SDK's text starts with its function's name, and goes on with the line and the column.
static void reload(rp_control_watch *watch, rp_client *client) {
    size_t size = 0;
    char *text = SDL_LoadFile(watch->path, &size);
    if (text == NULL) {
        snprintf(watch->error, sizeof watch->error, "%s: %s", watch->path, SDL_GetError());
    } else if (rp_client_reload_control(client, watch->rig, text, size) != RP_OK) {
        snprintf(watch->error, sizeof watch->error, "%s:%s", watch->path,
                 strchr(rp_client_error(client), ' ') + 1);
    }
    SDL_free(text);
}

void rp_control_watch_update(rp_control_watch *watch, rp_client *client, const rp_scene *scene) {
    const rp_actor_info *body = rp_scene_own_body(scene);
    if (watch->path == NULL || body == NULL) {
        return;
    }
    struct stat status;
    const char *obstacle = body->rig == 0 ? "your body has no rig" : examine(watch->path, &status);
    char before[sizeof watch->error];
    memcpy(before, watch->error, sizeof before);
    if (obstacle != NULL) {
        watch->rig = 0;
        snprintf(watch->error, sizeof watch->error, "%s: %s", watch->path, obstacle);
    } else if (watch->rig != body->rig || !is_same(&status, &watch->loaded)) {
        *watch = (rp_control_watch){.path = watch->path, .loaded = status, .rig = body->rig};
        reload(watch, client);
    }
    if (watch->error[0] != '\0' && strcmp(before, watch->error) != 0) {
        rp_say_failure("%s", watch->error);
    }
}
