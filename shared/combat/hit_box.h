// The shapes in which a pawn can be hit, from its "hit_boxes".
#ifndef RP_COMBAT_HIT_BOX_H
#define RP_COMBAT_HIT_BOX_H

#include "anim/transform.h"
#include "character/body.h"

enum { RP_MAX_HIT_BOXES = 32 }; // of one pawn

typedef enum { RP_FORM_SPHERE, RP_FORM_CAPSULE, RP_FORM_BOX } rp_form;

// What carries a hit box: the body, its aim's yaw as a turret, its whole aim as a barrel, or a
// bone.
typedef enum { RP_MOUNT_BODY, RP_MOUNT_YAW, RP_MOUNT_AIM, RP_MOUNT_BONE } rp_mount;

typedef struct {
    rp_form form;
    rp_mount mount;
    uint16_t bone;
    uint16_t end_bone; // that carries a capsule's second end
    uint16_t zone;     // a tag, or RP_NONE
    rp_vec3 pivot;     // in actor space, for a box that follows the aim
    rp_matrix frame;   // on its mount, in metres; the origin is a capsule's first end
    rp_vec3 end;
    rp_vec3 half_size;
    float radius;
} rp_hit_box;

// Every pawn has these: without the key, its capsule is its one box.
typedef struct rp_hit_boxes {
    const rp_hit_box *items;
    uint32_t count;
    bool has_bones;
    bool is_capsule; // the default, which looks the same from every side

    // A sphere that holds the capsule, and the boxes in any pose. Its centre is above the feet.
    float centre_height;
    float reach;

    // With boxes on bones: the same while one clip plays, or one pack's gait.
    const float *clip_reaches;
    const float *gait_reaches;
} rp_hit_boxes;

// A hit box in the world. The axes of its frame have length 1.
typedef struct {
    rp_matrix frame;
    rp_vec3 end;
} rp_placed_box;

// How far along the line a sphere first touches the box, from 0 up to 1; exactly 1 if it does not.
float rp_hit_box_trace(const rp_hit_box *box, const rp_placed_box *placed, rp_vec3 from, rp_vec3 to,
                       float radius);

// The point of its surface, or of its inside, that is nearest.
rp_vec3 rp_hit_box_nearest(const rp_hit_box *box, const rp_placed_box *placed, rp_vec3 point);

// How far from a point its furthest part is.
float rp_hit_box_reach(const rp_hit_box *box, const rp_placed_box *placed, rp_vec3 point);

#endif
