// The details of RP_NEWS_DAMAGE: a hit on the news's actor, by its other.
#ifndef RP_NET_DAMAGE_NEWS_H
#define RP_NET_DAMAGE_NEWS_H

#include "net/wire.h"

typedef struct {
    uint8_t ending;   // an rp_hit_ending
    uint8_t reaction; // an rp_react_kind
    bool has_amount;
    bool has_absorbed;
    bool has_direction;
    uint8_t yaw;  // in 256ths of a turn
    int8_t pitch; // likewise
    uint16_t zone;
    uint16_t element;
    float amount; // these two go in hundredths
    float absorbed;
} rp_damage_news;

#endif
