// The spectators of a stage: where they sit, how they look and what stirs them.
#ifndef RP_VIEWER_STAGE_CROWD_H
#define RP_VIEWER_STAGE_CROWD_H

#include "stage/stands.h"
#include "stage/trigger.h"
#include "stage/troupe.h"

enum {
    RP_CROWD_SPECTATORS = 200000,
    RP_CROWD_STANDS = 16,
    RP_CROWD_REACTIONS = 16,
    RP_CROWD_SHADES = 16, // in a palette, as in shaders/spectator.glsl
    RP_STICK_PALETTE = RP_TROUPE_DYES
};

typedef struct {
    rp_view_trigger trigger;
    uint32_t clip;
    float seconds; // for each spectator
    float share;   // of them that join in
    bool goes_round;
    float speed; // in metres a second, or radians if it goes round
    float excitement;
    bool shows_side;
} rp_crowd_reaction;

typedef struct {
    const rp_datum *place; // for complaints
    uint32_t spectators;   // 0 fills every seat
    size_t stand_count;
    rp_stand stands[RP_CROWD_STANDS];
    vec3s middle;     // of the stands' places
    rp_troupe troupe; // whose first clip is for rest
    const rp_datum *far_model;
    uint32_t excited_clip;
    float size, size_spread;
    vec3s palettes[RP_TROUPE_DYES + 1][RP_CROWD_SHADES]; // linear; shades repeat to fill one
    uint32_t fewest_sticks, most_sticks;
    float stick_glow;
    float calm, climax; // the excitement at a match's start, and at its score limit
    float fade_seconds; // in which what a reaction added halves
    size_t reaction_count;
    rp_crowd_reaction reactions[RP_CROWD_REACTIONS];
} rp_crowd;

void rp_crowd_read(rp_crowd *crowd, rp_view_form stage);

#endif
