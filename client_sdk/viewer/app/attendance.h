// What the viewer keeps of the cutscene that its session plays.
#ifndef RP_VIEWER_APP_ATTENDANCE_H
#define RP_VIEWER_APP_ATTENDANCE_H

#include "riposte/staging.h"

// It is ready when zeroed.
typedef struct {
    rp_staging_info staging; // as of this frame
    bool is_on;              // one plays, whether or not it can be shown
    bool has_just_ended;
    float watched_seconds; // by this player
    float return_cover;    // from 1 to 0, as play fades in again
} rp_attendance;

#endif
