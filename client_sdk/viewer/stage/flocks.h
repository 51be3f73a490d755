// Mesh particles: birds that circle over a stage, or are let loose.
#ifndef RP_VIEWER_STAGE_FLOCKS_H
#define RP_VIEWER_STAGE_FLOCKS_H

#include "stage/trigger.h"
#include "stage/troupe.h"

enum { RP_STAGE_FLOCKS = 8, RP_FLOCK_BIRDS = 2048 };

typedef struct {
    rp_troupe troupe;
    uint32_t count; // that always circle
    vec3s centre;
    float radius;
    float scatter; // in metres, each way from the circle
    float speed;   // below 0, it circles the other way
    float size;
    rp_colour colour;
    struct {
        rp_view_trigger trigger;
        uint32_t count;
        float seconds;
        bool has_place; // else it is where the occasion was
        vec3s place;
    } release;
} rp_flock;

typedef struct {
    size_t count;
    rp_flock list[RP_STAGE_FLOCKS];
} rp_flocks;

void rp_flocks_read(rp_flocks *flocks, rp_view_form stage);

#endif
