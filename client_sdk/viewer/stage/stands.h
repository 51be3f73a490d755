// The tiers that a crowd sits on.
#ifndef RP_VIEWER_STAGE_STANDS_H
#define RP_VIEWER_STAGE_STANDS_H

#include "stage/reading.h"

typedef struct {
    vec3s at;     // an arc's centre, or the middle of a block's front; at the first row's height
    float yaw;    // the way that its middle climbs
    float sweep;  // in radians; 0 for a block
    float radius; // of an arc's front
    float width;  // of a block
    uint32_t rows;
    float tread, rise; // of a row
    float seat_width;
    uint32_t wedges; // that aisles part it into
    float aisle_width;
    float wall;   // how far its front goes down
    float apron;  // how far a floor reaches in from the foot of that
    float arcade; // the height of the arches behind its last row
    rp_colour colour, trim;
} rp_stand;

rp_stand rp_stand_read(rp_art *art, const rp_datum *datum);

// `along` runs from 0 at one end to 1 at the other. `depth` is in metres behind the front, and
// `height` above the first row.
vec3s rp_stand_point(const rp_stand *stand, float along, float depth, float height);
float rp_stand_length(const rp_stand *stand, float depth);

#endif
