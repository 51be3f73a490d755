// The flags that change what is done to a frame after it has been lit.
#ifndef RP_VIEWER_APP_POST_OPTIONS_H
#define RP_VIEWER_APP_POST_OPTIONS_H

#include "stage/post.h"

// As getopt_long gives them.
enum {
    RP_FLAG_EXPOSURE = 0x200,
    RP_FLAG_TONE,
    RP_FLAG_BLOOM,
    RP_FLAG_SHARP,
    RP_FLAG_BLUR,
    RP_FLAG_ANTI_ALIASING,
    RP_FLAG_SUPERSAMPLE,
    RP_FLAG_TARGET_FPS
};

typedef struct {
    rp_post_wishes wishes;
    float target_rate; // 0 for none
} rp_post_options;

bool rp_is_post_flag(int flag);

// Prints why it fails.
bool rp_post_options_take(rp_post_options *options, int flag, const char *value);

#endif
