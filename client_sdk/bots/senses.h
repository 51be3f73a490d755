// What a bot knows at one moment.
#ifndef RP_BOTS_SENSES_H
#define RP_BOTS_SENSES_H

#include "dice.h"
#include "gear.h"

#include <math.h>

typedef struct {
    rp_client *client;
    rp_dice *dice;
    double now;
    rp_actor_info self;
    rp_actor_info foe; // its id is 0 if the bot is fighting nobody
    bool sees_foe;
    bool has_mark;      // on its foe, or on a structure
    bool is_threatened; // its foe attacks it, and it means to defend itself
    rp_gear gear;
} rp_senses;

static inline rp_vector rp_raised(rp_vector point, float height) {
    return (rp_vector){point.x, point.y + height, point.z};
}

static inline float rp_level_distance(rp_vector from, rp_vector to) {
    return sqrtf((to.x - from.x) * (to.x - from.x) + (to.z - from.z) * (to.z - from.z));
}

// Between the two bodies' surfaces.
static inline float rp_gap_to_foe(const rp_senses *senses) {
    return rp_level_distance(senses->self.position, senses->foe.position) - senses->self.radius -
           senses->foe.radius;
}

// A hit counts if it touched another, whatever came through.
static inline bool rp_is_hit_by(const rp_event *event, rp_actor_id body) {
    return event->kind == RP_EVENT_HIT && body != 0 && event->hit.attacker == body &&
           event->hit.victim != body && event->hit.outcome <= RP_HIT_PARRIED;
}

#endif
