// The viewer's one clock.
#ifndef RP_VIEWER_SCENE_CLOCK_H
#define RP_VIEWER_SCENE_CLOCK_H

double rp_now_seconds(void);

#endif
