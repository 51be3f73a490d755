// Keeps the control rig of the player's body in step with a file.
#ifndef RP_VIEWER_APP_CONTROL_WATCH_H
#define RP_VIEWER_APP_CONTROL_WATCH_H

#include "scene/scene.h"

#include <sys/stat.h>

typedef struct {
    const char *path; // NULL: nothing is watched
    struct stat loaded;
    rp_id rig;
    char error[512]; // "" while the file is in force
} rp_control_watch;

// Prints why it fails. `path` may be NULL.
bool rp_control_watch_start(rp_control_watch *watch, const char *path);
void rp_control_watch_update(rp_control_watch *watch, rp_client *client, const rp_scene *scene);

#endif
