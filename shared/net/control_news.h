// The details of RP_NEWS_CONTROL.
#ifndef RP_NET_CONTROL_NEWS_H
#define RP_NET_CONTROL_NEWS_H

#include "net/wire.h"
#include "pilots/reach.h"

// Each comment gives the news's actor, and then its other.
typedef enum {
    RP_CONTROL_NEWS_MOVED,   // the player's new body; its old one
    RP_CONTROL_NEWS_USED,    // the user; the host
    RP_CONTROL_NEWS_REFUSED, // who tried; what it reached for, or 0
    RP_CONTROL_NEWS_KIND_COUNT
} rp_control_news_kind;

typedef struct {
    rp_control_news_kind kind;
    rp_denial denial;
    uint16_t ability; // that was refused
} rp_control_news;

#endif
