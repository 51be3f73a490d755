// A second player, through whose client a test sees what the server has.
#ifndef RP_TESTS_VIEWER_WATCHER_H
#define RP_TESTS_VIEWER_WATCHER_H

#include "programs/lab.h"
#include "riposte/client.h"

// Waits until it has a body on the latest server.
rp_client *watcher_join(const test_lab *lab);

// Updates it after a short pause, and fails the test once `updates` has counted half a minute.
void watcher_update(rp_client *watcher, int *updates, const char *awaited);

#define AWAIT(watcher, condition)                      \
    for (int updates = 0; !(condition);) {             \
        watcher_update(watcher, &updates, #condition); \
    }

#endif
