// How a level is lit and dressed: the file art/stages/LEVEL.json, or else art/stages/default.json.
#ifndef RP_VIEWER_STAGE_STAGE_H
#define RP_VIEWER_STAGE_STAGE_H

#include "stage/crowd.h"
#include "stage/daylight.h"
#include "stage/flocks.h"
#include "stage/lights.h"
#include "stage/mirrors.h"
#include "stage/post.h"
#include "stage/screens.h"

typedef struct {
    uint32_t revision; // rises each time that it is read
    rp_art *art;       // which it was read from, and which must outlast it

    rp_crowd crowd;
    rp_flocks flocks;
    rp_daylight daylight;
    rp_lights lights;
    rp_mirrors mirrors;
    const rp_datum *props; // a list for scene/props.h, or NULL
    rp_wind wind;
    rp_post post;
    rp_stage_screens screens;
} rp_view_stage;

bool rp_view_stage_exists(const rp_art *art, const char *name);

// What the file leaves out, or gets wrong, has its default. Mistakes are problems of `art`.
void rp_view_stage_read(rp_view_stage *stage, rp_art *art, const char *level);

#endif
