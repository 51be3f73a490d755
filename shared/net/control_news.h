// The details of RP_NEWS_CONTROL.
#ifndef RP_NET_CONTROL_NEWS_H
#define RP_NET_CONTROL_NEWS_H

#include "net/wire.h"

typedef struct {
    uint32_t kind;
} rp_control_news;

#endif
