// A scenario's steps that concern a site of the level.
#ifndef RP_SCENARIO_SITE_PLAN_H
#define RP_SCENARIO_SITE_PLAN_H

#include "content/read.h"

// The first five are counts, in the order of their keys.
typedef enum {
    RP_SITE_STANDING,
    RP_SITE_BROKEN,
    RP_SITE_LOOSE,
    RP_SITE_RESTING,
    RP_SITE_PIECES,
    RP_SITE_LINE,
    RP_SITE_AGREES,
    RP_SITE_CUES
} rp_site_topic;

typedef struct {
    rp_site_topic topic;
    rp_place place;
    const char *key;
    uint32_t least;
    uint32_t most;
    uint16_t cue;
    rp_vec3 ends[2];
} rp_site_check;

typedef struct {
    uint32_t site;
    float amount;
    float radius;
    float impulse;
    rp_vec3 direction;
    uint16_t element;
    bool is_for_bonds;
    const rp_site_check *checks;
    uint32_t check_count;
} rp_site_step;

#endif
