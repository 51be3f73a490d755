// The details of RP_NEWS_BOX.
#ifndef RP_NET_BOX_NEWS_H
#define RP_NET_BOX_NEWS_H

#include "net/wire.h"

typedef struct {
    uint32_t kind;
} rp_box_news;

#endif
