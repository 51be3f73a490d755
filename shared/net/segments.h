// A segment of an animation timeline on the wire, in some 15 to 35 bits.
#ifndef RP_NET_SEGMENTS_H
#define RP_NET_SEGMENTS_H

#include "anim/timeline.h"
#include "net/wire.h"

typedef struct {
    const rp_game *game;
    uint32_t now; // on the actor's clock, at the snapshot
} rp_segment_frame;

void rp_segment_write(rp_writer *writer, const rp_segment_frame *frame, const rp_segment *segment);

// Whether it fits its rig is not checked.
rp_segment rp_segment_read(rp_reader *reader, const rp_segment_frame *frame);

#endif
