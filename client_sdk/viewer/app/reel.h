// Which frames of a cutscene are rendered, and at what rate.
#ifndef RP_VIEWER_APP_REEL_H
#define RP_VIEWER_APP_REEL_H

#include "app/options.h"
#include "riposte/cutscenes.h"

// Its frames are counted at its own rate, from the start of the cutscene.
typedef struct {
    double rate;
    int64_t first;
    int64_t count;
} rp_reel;

// Prints why it fails.
bool rp_reel_choose(rp_reel *reel, const rp_cutscene *cutscene, const rp_view_options *options);

// When its frame `first + index` begins.
double rp_reel_seconds(const rp_reel *reel, int64_t index);

#endif
