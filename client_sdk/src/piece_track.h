// Where a piece is shown between and after the motions that it is sent. It follows the flight that
// the last of those implies, plus an offset that is eased away from where it had been.
#ifndef RP_SDK_PIECE_TRACK_H
#define RP_SDK_PIECE_TRACK_H

#include "net/ruin_news.h"

// Times are seconds on the clock behind.
typedef struct {
    rp_piece_motion goal;
    double time; // of the goal
    double departure;
    double arrival; // when the offset is gone
    struct rp_track_offset {
        rp_vec3 value;
        rp_vec3 rate;
    } place, turn; // at the departure; the turn is a rotation vector in the world
} rp_piece_track;

static inline rp_piece_track rp_piece_track_at(rp_piece_motion goal, double time) {
    return (rp_piece_track){.goal = goal, .time = time, .departure = time, .arrival = time};
}

// Makes it begin with this motion at this time. It arrives late if it has far to go.
void rp_piece_track_leave(rp_piece_track *track, const rp_piece_motion *from, double now,
                          float radius);

rp_piece_motion rp_piece_track_motion(const rp_piece_track *track, double time);

#endif
