// Animation: finished poses for any actor, or the clips to make them from. Nothing here changes
// what is simulated. Include riposte/client.h.
#ifndef RIPOSTE_POSES_H
#define RIPOSTE_POSES_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// By columns, as OpenGL takes it.
typedef struct {
    float values[16];
} rp_matrix4;

typedef struct {
    rp_vector translation;
    float rotation[4]; // x, y, z, w
    rp_vector scale;
} rp_bone_transform;

// Rigs. An actor's is in rp_actor_info. All of this holds until the next RP_RELOAD_DONE or
// rp_client_connect.

typedef struct {
    const char *name;
    const char *role; // or ""
    int32_t parent;   // a lower index, or -1
    uint32_t node;    // its index in the glTF file
    bool is_hit_bone;
    uint32_t reserved[7];
} rp_bone_info;

// A rig's bones, each after its parent.
RP_API size_t rp_client_bones(const rp_client *client, rp_id rig, rp_bone_info *bones,
                              size_t capacity);

typedef struct {
    rp_vector position;
    rp_vector normal;
    uint8_t colour[4];  // sRGB and alpha
    uint16_t joints[4]; // indices of skinning matrices
    float weights[4];
} rp_vertex;

// The rig's meshes, as one list of triangles.
RP_API size_t rp_client_vertices(const rp_client *client, rp_id rig, rp_vertex *vertices,
                                 size_t capacity);
RP_API size_t rp_client_indices(const rp_client *client, rp_id rig, uint32_t *indices,
                                size_t capacity);

// For an engine that poses for itself.

typedef struct {
    rp_id clip;
    const char *animation; // its name in the glTF file
    const char *layer;
    const char *state;
    float seconds; // within the clip
    float weight;  // within its layer, with the last clips fading out
    bool is_additive;
    uint32_t reserved[7];
} rp_clip_info;

// Lowest layer first.
RP_API size_t rp_client_clips(const rp_client *client, rp_actor_id actor, rp_clip_info *clips,
                              size_t capacity);

// Finished poses.

enum { RP_MAX_POSING_THREADS = 32 };

// Calls `task(work, index)` once for each index below `count`, in any order and on any threads, and
// returns when all have returned. A task never waits for another.
typedef void rp_task(void *work, uint32_t index);
typedef void rp_parallel_for(void *context, uint32_t count, rp_task *task, void *work);

// Zero is the default for every field but `size`.
typedef struct {
    size_t size; // sizeof(rp_posing_options)
    rp_vector camera;
    float full_rate_metres; // further actors are posed less often, and interpolated; default 25
    float budget_seconds;   // for one call; the least significant wait. Default: no limit
    uint32_t threads; // the most tasks to ask `parallel_for` for: from 1 to RP_MAX_POSING_THREADS
    double (*clock)(void *context); // seconds, for the budget; default: the monotonic clock
    void *context;                  // for both functions, which only the caller's thread calls
    rp_parallel_for *parallel_for;  // default: the caller's thread poses everyone
} rp_posing_options;

typedef struct {
    uint32_t posed;
    uint32_t interpolated;
    uint32_t put_off; // due, but beyond the budget
    float seconds;
    uint32_t reserved[12];
} rp_posing_stats;

// Poses every actor in view for the moment of the last update, with the limbs of those that are
// ragdolls (see riposte/ragdolls.h). Call it once a frame, if at all. `stats` may be NULL.
RP_API rp_result rp_client_pose(rp_client *client, const rp_posing_options *options,
                                rp_posing_stats *stats);

// Each of these gives what the last rp_client_pose made, and 0 for an actor that it did not meet.

// One for each bone, within its parent.
RP_API size_t rp_client_local_pose(const rp_client *client, rp_actor_id actor,
                                   rp_bone_transform *transforms, size_t capacity);

// One for each bone, in actor space: from the feet, with z the way that the body faces. The actor's
// `rotation` and `position` take that to the world.
RP_API size_t rp_client_model_pose(const rp_client *client, rp_actor_id actor, rp_matrix4 *matrices,
                                   size_t capacity);

// One for each joint, from a vertex to actor space.
RP_API size_t rp_client_skinning(const rp_client *client, rp_actor_id actor, rp_matrix4 *matrices,
                                 size_t capacity);

// Hints, which last until they are changed or the actor leaves.

// `point` may be NULL, for the way that it aims.
RP_API rp_result rp_client_look_at(rp_client *client, rp_actor_id actor, const rp_vector *point);

// Scales its share of the budget and the distance at which it is posed in full. Default 1.
RP_API rp_result rp_client_set_significance(rp_client *client, rp_actor_id actor, float factor);

// Makes it reel from a blow at a place, which changes that place's velocity by `impulse`. Of a
// ragdoll, it stirs the limbs.
RP_API rp_result rp_client_push(rp_client *client, rp_actor_id actor, rp_vector place,
                                rp_vector impulse);

// Replaces a rig's control rig, on this client alone, with the text of a file for controls/. After
// a mistake the old one stays, and rp_client_error gives the line, the column and the cause.
RP_API rp_result rp_client_reload_control(rp_client *client, rp_id rig, const char *text,
                                          size_t size);

#ifdef __cplusplus
}
#endif

#endif
