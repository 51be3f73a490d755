// What a crowd or a flock waits for.
#ifndef RP_VIEWER_STAGE_TRIGGER_H
#define RP_VIEWER_STAGE_TRIGGER_H

#include "stage/reading.h"

typedef enum {
    RP_OCCASION_NONE,
    RP_OCCASION_KILL,
    RP_OCCASION_PARRY,
    RP_OCCASION_COLLAPSE,
    RP_OCCASION_MATCH_START,
    RP_OCCASION_MATCH_END,
    RP_OCCASION_CUE,
    RP_OCCASION_TIMER
} rp_view_occasion;

typedef struct {
    rp_view_occasion occasion;
    const char *cue; // a tag's name
    float every_seconds;
} rp_view_trigger;

// From the members "on", "cue" and "every_seconds".
rp_view_trigger rp_view_trigger_read(rp_view_form form);

#endif
