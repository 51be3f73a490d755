// What can be hit. Include riposte/client.h.
#ifndef RIPOSTE_HIT_BOXES_H
#define RIPOSTE_HIT_BOXES_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t rp_hit_shape;
enum { RP_HIT_SPHERE = 1, RP_HIT_CAPSULE = 2, RP_HIT_BOX = 3 };

// In the world.
typedef struct {
    rp_hit_shape shape;
    rp_id zone;   // a tag, or 0
    int32_t bone; // as rp_client_bones lists them, or -1
    rp_vector centre;
    rp_vector from; // the centres of a capsule's ends; for other shapes, both are `centre`
    rp_vector to;
    float radius;      // 0 for a box
    rp_vector size;    // of a box, along its own axes
    float rotation[4]; // of a box: x, y, z, w
    uint32_t reserved[4];
} rp_hit_box_info;

// An actor's hit boxes as of the last update, in the order of its pawn's file. A shot that is aimed
// at one of another's now is tested against it here. It needs no rp_client_pose.
RP_API size_t rp_client_hit_boxes(rp_client *client, rp_actor_id actor, rp_hit_box_info *boxes,
                                  size_t capacity);

// The yaw and pitch at which a strike from the player's body, in the next tick, passes through a
// point. That body is shown up to a tick behind the place that the strike will start from.
RP_API rp_result rp_client_aim_at(const rp_client *client, rp_vector point, float *yaw,
                                  float *pitch);

// For debugging, with RP_INPUT_WANTS_HIT_TESTS: the server has tested a stroke of one of the
// player's strikes against an actor. One event comes for each of that actor's boxes, in order.
typedef struct {
    rp_actor_id actor; // 0 if it has left the view since
    rp_vector from;    // the path of the stroke's centre
    rp_vector to;
    float radius;
    float rewind_seconds; // how far back the server looked
    uint16_t index;
    uint16_t count;
    int32_t touched;     // the index of the box that was hit, or -1
    rp_hit_box_info box; // where the server put it
    uint32_t reserved[4];
} rp_hit_test_event;

#ifdef __cplusplus
}
#endif

#endif
