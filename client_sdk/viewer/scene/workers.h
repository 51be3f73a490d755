// A small pool of threads, for the SDK to pose on.
#ifndef RP_VIEWER_SCENE_WORKERS_H
#define RP_VIEWER_SCENE_WORKERS_H

#include "riposte/client.h"

typedef struct rp_workers rp_workers;

// The caller's own is one of the threads. 0 asks for one for each core, up to four. Prints why it
// gives NULL.
rp_workers *rp_workers_create(uint32_t threads);

// These two take NULL, for no pool.
void rp_workers_destroy(rp_workers *workers);
void rp_workers_lend(rp_workers *workers, rp_posing_options *options);

#endif
