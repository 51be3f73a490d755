#include "net/bubble_news.h"

#include "net/news_fields.h"

enum { AGE_ORDER = 4, LENGTH_ORDER = 7, RADIUS_ORDER = 9, SCALE_BITS = 16 };

// Far more ticks than the longest that a rule allows.
enum { MAX_LENGTH = 1 << 20 };

static bool is_sound_scale(uint32_t scale) {
    return scale >= RP_LEAST_BUBBLE_SCALE && scale <= RP_NORMAL_SCALE;
}

bool rp_bubble_is_sound(const rp_bubble *bubble) {
    return (bubble->owner & 0xffffU) != 0 && bubble->begins > 0 && bubble->ends >= bubble->begins &&
           bubble->ends - bubble->begins <= MAX_LENGTH && is_sound_scale(bubble->scale) &&
           is_sound_scale(bubble->own_scale) &&
           bubble->radius <= RP_MAX_BUBBLE_METRES * RP_SPOTS_IN_METRE;
}

static void write_bubble(rp_writer *writer, const rp_bubble *bubble, uint32_t tick) {
    rp_write_actor_id(writer, bubble->owner);
    rp_write_number(writer, tick + 1 - bubble->begins, AGE_ORDER);
    rp_write_number(writer, bubble->ends - bubble->begins, LENGTH_ORDER);
    rp_write_bits(writer, RP_NORMAL_SCALE - bubble->scale, SCALE_BITS);
    rp_write_bits(writer, RP_NORMAL_SCALE - bubble->own_scale, SCALE_BITS);
    if (rp_write_flag(writer, bubble->radius != 0)) {
        rp_write_number(writer, bubble->radius, RADIUS_ORDER);
        rp_write_news_spot(writer, bubble->centre);
    }
}

static rp_bubble read_bubble(rp_reader *reader, uint32_t tick) {
    rp_bubble bubble = {.owner = rp_read_actor_id(reader)};
    uint32_t age = rp_read_number(reader, AGE_ORDER);
    uint32_t length = rp_read_number(reader, LENGTH_ORDER);
    bubble.begins = tick + 1 - age;
    bubble.ends = bubble.begins + length;
    bubble.scale = RP_NORMAL_SCALE - rp_read_bits(reader, SCALE_BITS);
    bubble.own_scale = RP_NORMAL_SCALE - rp_read_bits(reader, SCALE_BITS);
    if (rp_read_flag(reader)) {
        bubble.radius = rp_read_number(reader, RADIUS_ORDER);
        bubble.centre = rp_read_news_spot(reader);
    }
    rp_require(reader, age <= tick && rp_bubble_is_sound(&bubble));
    return bubble;
}

// A client that may have missed a change to one that is no longer there starts afresh.
void rp_bubbles_write(rp_writer *writer, const rp_bubbles *bubbles, uint32_t known_tick,
                      uint32_t tick) {
    bool is_whole = rp_write_flag(writer, bubbles->forgotten > known_tick);
    for (uint32_t index = 0; index < bubbles->count; index++) {
        if (is_whole || bubbles->items[index].changed > known_tick) {
            rp_write_flag(writer, true);
            write_bubble(writer, &bubbles->items[index], tick);
        }
    }
    rp_write_flag(writer, false);
}

bool rp_bubbles_read(rp_reader *reader, rp_bubbles *bubbles, uint32_t tick) {
    bool has_changed = rp_read_flag(reader);
    if (has_changed) {
        bubbles->count = 0;
    }
    while (rp_read_flag(reader)) {
        rp_bubble bubble = read_bubble(reader, tick);
        const rp_bubble *known = rp_bubbles_find(bubbles, &bubble);
        bool is_known = known != NULL && memcmp(known, &bubble, offsetof(rp_bubble, changed)) == 0;
        if (!reader->failed && !is_known) {
            rp_require(reader, rp_bubbles_put(bubbles, &bubble, tick));
            has_changed = true;
        }
    }
    return has_changed;
}
