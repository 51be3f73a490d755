// A control rig: a list of nodes, from the controls/ folder, that adjust a sampled pose.
//
// The nodes that shape the pose that is hit keep no memory, so the server gets the same pose from
// the replicated state alone. The others are for show, and run after them, only in the SDK.
#ifndef RP_ANIM_CONTROL_H
#define RP_ANIM_CONTROL_H

#include "anim/rig.h"
#include "content/read.h"

typedef struct {
    rp_arena *arena;
    rp_report *report;
    const rp_rules *rules;
    const rp_rig *rig; // with its model, placement, roles and names of bones

    // The tags that nodes depend on are added here, and numbered so. With `is_closed`, as in a
    // live reload, one that is not here already is an error.
    uint16_t switch_tags[RP_MAX_SWITCHES];
    uint32_t switch_count;
    bool is_closed;
} rp_control_compiler;

extern const rp_shape *const rp_control_shapes[]; // ends with NULL

// There is a control rig even after errors, so check the report.
const rp_control *rp_control_compile(rp_control_compiler *compiler, const rp_value *asset);

// As rp_level_trace, in the world.
typedef struct {
    const void *context;
    float (*trace)(const void *context, rp_vec3 from, rp_vec3 to, float radius);
} rp_ground;

// All of it is replicated, or follows from what is.
typedef struct {
    rp_vec3 position; // of the feet, in the world
    float facing;     // the yaw of actor space
    float aim_yaw;
    float aim_pitch;
    rp_vec3 way_to_mark; // from the feet to the middle of its latest lock that is shown; or 0
    float footing; // from 0 in the air, or in a clip with free root motion, to 1 on the ground
    float switches[RP_MAX_SWITCHES];
    rp_ground ground;
} rp_stance;

// `matrices` has one for each bone. Both functions leave them in actor space, true to the pose.
// `control` may be NULL, here and below.
void rp_control_shape(const rp_control *control, const rp_rig *rig, const rp_stance *stance,
                      rp_pose *pose, rp_matrix *matrices);

// What only the nodes for show may read. Vectors are in the world.
typedef struct {
    float elapsed_seconds; // on the actor's clock, since the last call
    double seconds;        // what that clock reads
    rp_vec3 velocity;
    rp_vec3 intent; // where it is steered to, at most 1 long
    bool has_gaze;
    rp_vec3 gaze;       // the point to look at
    uint32_t seed;      // the same for an actor on every client
    float leeway;       // how far a hit bone may end up from where rp_control_shape left it
    bool is_teleported; // forget locks and trails
} rp_show;

// One actor's locks, springs and trails, for one control rig: a reloaded one needs a new memory.
typedef struct rp_control_memory rp_control_memory;

rp_control_memory *rp_control_memory_create(rp_arena *arena, const rp_control *control,
                                            const rp_rig *rig);

// Sets off the reactions to a hit: at that place, with that change of velocity.
void rp_control_push(rp_control_memory *memory, rp_vec3 place, rp_vec3 impulse);

// Takes the pose and the matrices that rp_control_shape left.
void rp_control_show(const rp_control *control, const rp_rig *rig, const rp_stance *stance,
                     const rp_show *show, rp_control_memory *memory, rp_pose *pose,
                     rp_matrix *matrices);

#endif
