// The chips and dust that a crumbled part turns into. Only the client has them.
#ifndef RP_SDK_DEBRIS_H
#define RP_SDK_DEBRIS_H

#include "destruction/ruin.h"
#include "riposte/ruins.h"

enum { RP_MAX_CRUMBLINGS = 128, RP_MAX_CHIPS = 1024 };

// A part that is shown until its chips are out.
typedef struct {
    uint32_t site;
    uint32_t leaf;
    const rp_part *part;
    rp_rigid_pose pose; // when it crumbled
    rp_vec3 velocity;
    uint32_t generator;
    uint32_t chips_left; // the last is its dust
    float age;
} rp_crumbling;

typedef struct {
    rp_debris_info info; // without its pose and opacity
    rp_vec3 earlier_position;
    rp_vec3 position;
    rp_vec3 velocity;
    rp_quat rotation;
    rp_vec3 spin;
    bool is_lying;
    float age;
    uint32_t step_count;
    float lifetime;
} rp_chip;

// It is ready when zeroed. Both lists have the oldest first, and drop that when they are full.
typedef struct {
    rp_crumbling crumblings[RP_MAX_CRUMBLINGS];
    uint32_t crumbling_count;
    rp_chip chips[RP_MAX_CHIPS];
    uint32_t chip_count;
} rp_debris;

// Sets its `chips_left` and `age` itself.
void rp_debris_add(rp_debris *debris, rp_crumbling crumbling);
void rp_debris_clear(rp_debris *debris);

// Once a frame.
void rp_debris_advance(rp_debris *debris, const rp_level *level, float seconds);

size_t rp_debris_list(const rp_debris *debris, rp_debris_info *infos, size_t capacity);

static inline rp_ruin_pose rp_ruin_pose_of(rp_rigid_pose pose) {
    return (rp_ruin_pose){{pose.position.x, pose.position.y, pose.position.z},
                          {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}};
}

#endif
