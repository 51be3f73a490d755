// The details of RP_NEWS_DAMAGE.
#ifndef RP_NET_DAMAGE_NEWS_H
#define RP_NET_DAMAGE_NEWS_H

#include "net/wire.h"

typedef struct {
    uint32_t kind;
} rp_damage_news;

#endif
