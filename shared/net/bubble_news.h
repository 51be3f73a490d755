// What a snapshot tells of bubbles: those that have changed since one that the client has.
#ifndef RP_NET_BUBBLE_NEWS_H
#define RP_NET_BUBBLE_NEWS_H

#include "character/bubbles.h"
#include "net/wire.h"

// `known_tick` is that of a snapshot that the client has, or 0.
static inline bool rp_bubbles_have_news(const rp_bubbles *bubbles, uint32_t known_tick) {
    return bubbles->changed > known_tick;
}

// Of one from outside.
bool rp_bubble_is_sound(const rp_bubble *bubble);

// `tick` is that of the snapshot.
void rp_bubbles_write(rp_writer *writer, const rp_bubbles *bubbles, uint32_t known_tick,
                      uint32_t tick);

// Brings the client's bubbles up to date, and returns whether that has changed them.
bool rp_bubbles_read(rp_reader *reader, rp_bubbles *bubbles, uint32_t tick);

#endif
