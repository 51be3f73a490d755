// A ball that keeps touching the level: it goes onto what it runs into, and rolls round edges.
//
// It is steered by a level `pace`, as a walker is, which is folded onto the surface: into a wall is
// up it, and away from a wall is down.
#ifndef RP_CHARACTER_CRAWL_H
#define RP_CHARACTER_CRAWL_H

#include "character/motion.h"

// A ball covers at most this many times its radius in one call.
enum { RP_MAX_CRAWL_RADII = 64 };

// No one folding suits every surface: a pace that leads up a wall leads back to that wall on the
// ceiling. So the folding that it came by is kept for as long as it is steered the same way.
typedef struct {
    rp_vec3 normal;
    float wall_x; // the way that it was steered across the last wall, of length 1 or 0
    float wall_z;
    uint16_t is_from_ceiling; // the pace is folded down from there, and not up from the floor
    uint16_t came_down;       // that wall
} rp_grip;

#define RP_UPRIGHT_GRIP ((rp_grip){.normal = {0, 1, 0}})

// Chooses the folding for a tick in which it is steered by that level vector.
void rp_grip_steer(rp_grip *grip, rp_vec3 intent);

rp_vec3 rp_grip_fold(const rp_grip *grip, rp_vec3 pace);
rp_vec3 rp_grip_unfold(const rp_grip *grip, rp_vec3 along);

// In both, the walker is twice its radius high, and the motion's position is the ball's lowest
// point. While it is grounded, the motion's velocity is the pace.
void rp_crawl(rp_motion *motion, rp_grip *grip, const rp_walker *ball, const rp_level *level,
              float seconds);

// Falls, and grips the first thing that it meets.
void rp_crawl_fall(rp_motion *motion, rp_grip *grip, const rp_walker *ball, const rp_level *level,
                   float seconds);

#endif
