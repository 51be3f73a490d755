// What happens once, and so is repeated in snapshots until it is acknowledged. A client has two
// numbered streams: news of its own body, with causes to match predictions by, and news of others.
#ifndef RP_NET_NEWS_H
#define RP_NET_NEWS_H

#include "net/box_news.h"
#include "net/control_news.h"
#include "net/damage_news.h"
#include "net/strike_news.h"

typedef enum {
    RP_NEWS_CUE_EXECUTED,
    RP_NEWS_CUE_ADDED,
    RP_NEWS_CUE_REMOVED,
    RP_NEWS_ACTIVATION,
    RP_NEWS_LAUNCH,
    RP_NEWS_HIT,
    RP_NEWS_DAMAGE,
    RP_NEWS_BOX,
    RP_NEWS_CONTROL,
    RP_NEWS_KIND_COUNT
} rp_news_kind;

typedef enum { RP_STREAM_OWN, RP_STREAM_OTHERS, RP_STREAM_COUNT } rp_stream;

enum { RP_MAX_NEWS_BYTES = 52, RP_MAX_WAITING_NEWS = 1024 };

// Of an actor's id, only the slot and the low bits of the generation are sent. They must tell it
// from whoever had the slot when a client last heard of it, which an outage can make long ago.
enum { RP_SHORT_GENERATION_BITS = 8, RP_SHORT_ID_MASK = (0x10000 << RP_SHORT_GENERATION_BITS) - 1 };

typedef struct {
    rp_news_kind kind;
    rp_actor_id actor; // a projectile's owner
    rp_actor_id other; // a cue's source, or a projectile's victim
    uint32_t cause;
    uint16_t subject; // the cue's tag, the ability, or the projectile's number
    bool is_fleeting; // others get it in the next snapshot if there is room, and never again
    bool is_reminder; // its actor's own client has no need of it
    bool has_place;
    rp_spot place;
    uint32_t onset;
    float magnitude;
    float level;
    rp_verdict verdict;
    union {
        rp_strike_news strike;
        rp_damage_news damage;
        rp_box_news box;
        rp_control_news control;
    };
} rp_news;

// False if it is no cue or activation. `place` may be NULL.
bool rp_news_of_notice(rp_news *news, const rp_notice *notice, const rp_vec3 *place);

void rp_news_write(rp_writer *writer, const rp_wire *wire, rp_stream stream, const rp_news *news);

// `tick` is that of the snapshot.
rp_news rp_news_read(rp_reader *reader, const rp_wire *wire, rp_stream stream, uint32_t tick);

#endif
