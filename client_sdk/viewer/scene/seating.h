// Where a crowd sits, in sections: the units that are culled and given a level of detail.
#ifndef RP_VIEWER_SCENE_SEATING_H
#define RP_VIEWER_SCENE_SEATING_H

#include "stage/crowd.h"

// The first two are as in shaders/spectator.glsl.
enum { RP_SECTION_ROWS = 8, RP_ROW_SEATS = 8, RP_SEATING_SECTIONS = 4096 };

// It is straight. Its spectators face square to it, with the next one on their right.
typedef struct {
    vec3s first; // the feet of its first spectator
    float count;
    vec3s step;     // from one to the next
    float last_row; // of its section
} rp_seat_row;

typedef struct {
    vec3s centre; // of a sphere around its spectators' feet
    float radius;
    uint32_t spectators;
} rp_section;

typedef struct {
    uint32_t spectators;
    size_t section_count;
    rp_section sections[RP_SEATING_SECTIONS]; // each stand's, from the front to the back
    rp_seat_row rows[RP_SEATING_SECTIONS][RP_SECTION_ROWS];
} rp_seating;

// Complains if not all of the spectators find a seat.
void rp_seating_plan(rp_seating *seating, const rp_crowd *crowd, rp_art *art);

#endif
