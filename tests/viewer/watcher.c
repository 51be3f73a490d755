#include "viewer/watcher.h"

#include <time.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 5000, MOST_UPDATES = 6000 };

void watcher_update(rp_client *watcher, int *updates, const char *awaited) {
    if (++*updates == MOST_UPDATES) {
        fail_msg("it never happened that %s", awaited);
    }
    usleep(PAUSE_MICROSECONDS);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    rp_client_update(watcher, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
}

rp_client *watcher_join(const test_lab *lab) {
    rp_client *watcher = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    assert_int_equal(rp_client_connect(watcher, lab->address), RP_OK);
    AWAIT(watcher, rp_client_body(watcher) != 0)
    return watcher;
}
