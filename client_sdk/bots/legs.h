// Where a bot walks and looks.
#ifndef RP_BOTS_LEGS_H
#define RP_BOTS_LEGS_H

#include "senses.h"

// Every angle is a yaw, but for the pitches.
typedef struct {
    float course;  // of its roaming
    float heading; // where it walks now, around whatever is in the way
    float wanted_yaw;
    float wanted_pitch;
    float yaw;
    float pitch;
    bool is_aiming;
    bool has_hull; // which steering turns, whatever the aim
    float hull_yaw;
    float side; // 1 or -1: which way it circles a foe or an obstacle
    double next_review_at;
    double backs_off_until;
    rp_vector reviewed_position;
} rp_legs;

rp_legs rp_legs_start(const rp_actor_info *body);

// Picks a course with room ahead.
void rp_legs_set_out(rp_legs *legs, const rp_senses *senses);

void rp_legs_head_for(rp_legs *legs, const rp_senses *senses, rp_vector place);

// A few times a second. In a fight it leaves the wanted yaw and pitch to the caller.
void rp_legs_decide(rp_legs *legs, const rp_senses *senses);

// At every update, since a head turns smoothly.
rp_input rp_legs_steer(rp_legs *legs, float seconds);

#endif
