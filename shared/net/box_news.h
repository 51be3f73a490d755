// The details of RP_NEWS_BOX: a test of a stroke against a body, and then that body's boxes, a few
// in each piece of news. The news's `other` is the body.
#ifndef RP_NET_BOX_NEWS_H
#define RP_NET_BOX_NEWS_H

#include "combat/hit_box.h"
#include "net/wire.h"

enum { RP_BOXES_IN_NEWS = 3 };

typedef struct {
    rp_vec3 from;
    rp_vec3 to;
    rp_spot origin; // of the packed boxes
    uint16_t radius_millimetres;
    uint16_t lag;
    uint8_t pawn;
    uint8_t touched; // the box's index, plus 1; 0 for a miss
} rp_box_test;

// Where it is, and then a capsule's other end or a box's rotation.
typedef struct {
    int16_t numbers[6];
} rp_packed_box;

typedef struct {
    uint8_t first;
    uint8_t count; // of boxes; 0 in the news of the test itself
    union {
        rp_box_test test;
        rp_packed_box boxes[RP_BOXES_IN_NEWS];
    };
} rp_box_news;

// Places are right to a 30,000th of the body's bounds.
rp_packed_box rp_box_pack(const rp_hit_boxes *boxes, uint32_t index, const rp_placed_box *placed,
                          rp_spot origin);
rp_placed_box rp_box_unpack(const rp_hit_boxes *boxes, uint32_t index, const rp_packed_box *packed,
                            rp_spot origin);

#endif
