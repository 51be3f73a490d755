// The flags that change what is done to a frame after it has been lit.
#ifndef RP_VIEWER_APP_POST_OPTIONS_H
#define RP_VIEWER_APP_POST_OPTIONS_H

#include "stage/post.h"

typedef struct {
    rp_post_wishes wishes;
    float target_rate; // 0 for none
} rp_post_options;

// The name is that of one of these flags, without its dashes. Prints why it fails.
bool rp_post_options_take(rp_post_options *options, const char *name, const char *value);

#endif
