// Rigs and clips, from the rigs/ and clips/ folders. They never change once compiled.
//
// Actor space has its origin at the feet, y up and z forward, in metres. A position in a clip, or
// in the cycle of a gait, counts RP_WHOLE_CLIP parts of it, and goes on counting as it loops.
#ifndef RP_ANIM_RIG_H
#define RP_ANIM_RIG_H

#include "ability/state.h"
#include "anim/pose.h"

enum { RP_WHOLE_CLIP = 1 << 16, RP_MATCH_BINS = 32 };

typedef struct {
    uint32_t position;
    uint16_t tag;
} rp_notify_mark;

typedef enum { RP_WARP_NONE, RP_WARP_TARGET, RP_WARP_LEDGE, RP_WARP_LANDING } rp_warp_point;

// From `from` up to, but not including, `to`.
typedef struct {
    uint32_t from;
    uint32_t to;
    uint16_t tag;       // granted meanwhile, or RP_NONE
    rp_warp_point warp; // where the body is to be at its end
    bool is_entry;      // pose matching may enter here
} rp_window;

typedef struct {
    const char *name;
    uint32_t from;
    uint32_t to;
    uint16_t next; // or RP_NONE
} rp_clip_section;

typedef enum { RP_ROOT_IN_PLACE, RP_ROOT_ON_GROUND, RP_ROOT_FREE } rp_root_mode;

// How far the root has come since the clip's start, in actor space.
typedef struct {
    rp_vec3 offset;
    float yaw;
} rp_root_key;

typedef struct {
    const rp_keys *keys;
    const rp_pose *first_frame; // what an additive layer takes differences from
    float seconds;
    bool loops;
    uint8_t state; // that it is played in
    uint16_t rig;

    rp_root_mode root_mode;
    const rp_root_key *root_keys; // evenly spaced
    uint32_t root_key_count;

    // As a part of a gait.
    float speed;
    float direction;
    rp_vec3 stride; // how far one cycle goes
    uint32_t phase; // where the left foot comes down

    const rp_notify_mark *notifies; // in order
    const rp_window *windows;
    const rp_clip_section *sections;
    uint32_t notify_count;
    uint32_t window_count;
    uint32_t section_count;

    const struct rp_entrances *entrances; // see matching.h; NULL: it is entered at the start
    rp_ids match_bones;

    const char *name;
    const char *animation; // its name in the glTF file
    rp_place place;
    const rp_value *resolved; // as the files give it, after inheritance
} rp_clip;

// Every rig has these states, and then its own.
typedef enum {
    RP_STATE_IDLE,
    RP_STATE_START,
    RP_STATE_MOVE,
    RP_STATE_STOP,
    RP_STATE_TURN,
    RP_STATE_JUMP,
    RP_STATE_FALL,
    RP_STATE_LAND,
    RP_STATE_REST, // of a layer other than the body, when nothing is played on it
    RP_STATE_ACTION,
    RP_BUILT_IN_STATES
} rp_built_in_state;

typedef struct {
    const char *name;
    float priority;
    uint64_t from;       // a bit for each state that it may interrupt
    uint16_t yields_tag; // with it, anything may interrupt this state; or RP_NONE
    uint8_t layer;
    bool lets_move; // the player's steering still counts
    float blend_seconds;
} rp_state_rule;

// The clips of locomotion, while the actor has a tag. One that is lacking is RP_NONE.
typedef struct {
    uint16_t tag; // RP_NONE in the last pack
    uint16_t clips[RP_STATE_REST];
    uint16_t turn_right; // clips[RP_STATE_TURN] turns left
    rp_ids gait;         // the first gives the notifies
} rp_pack;

typedef struct {
    uint16_t tag; // RP_NONE: always
    uint16_t clip;
} rp_resting_clip;

// Layer 0 is the whole body.
typedef struct {
    const char *name;
    const rp_mask *mask; // or NULL
    bool is_additive;
    bool rests_over_actions;
    float weight;
    const rp_resting_clip *resting;
    uint32_t resting_count;
} rp_layer;

typedef struct rp_control rp_control;

typedef struct {
    const rp_model *model;
    rp_matrix placement; // from the model's space to actor space
    rp_names role_names;
    const uint16_t *role_bones;
    rp_names bone_names;
    const uint16_t *named_bones; // by bone_names
    rp_ids hit_bones;

    uint16_t root;         // the bone whose motion becomes the body's
    rp_matrix root_parent; // its parent in actor space
    rp_matrix root_parent_inverse;

    const rp_clip *clips; // all the game's
    const rp_state_rule *states;
    rp_names state_names;
    rp_names layer_names;
    const rp_pack *packs;
    const rp_layer *layers;
    uint32_t state_count;
    uint32_t pack_count;
    uint32_t layer_count;

    // The tags on which the control rig depends. Each has a bit in RP_SWITCH_LAYER.
    uint16_t switch_tags[RP_MAX_SWITCHES];
    uint32_t switch_count;
    const rp_control *control; // or NULL

    const rp_value *ragdoll_source;         // unchecked, for the system that compiles it; or NULL
    const struct rp_ragdoll_model *ragdoll; // or NULL
    rp_vec3 resting_hips;                   // of its ragdoll

    const char *name;
    uint16_t number;
    const rp_value *resolved; // as the files give it, after inheritance
} rp_rig;

// A role or a bone's name. RP_NO_BONE if it is absent, or after reporting that it is unknown.
uint16_t rp_rig_bone(const rp_rig *rig, const rp_value *name, rp_report *report);

// RP_NO_BONE if the rig lacks that role.
uint16_t rp_rig_role(const rp_rig *rig, const char *role);

// Between its keys, and across its loops.
rp_root_key rp_clip_root(const rp_clip *clip, double position);

// Samples a clip with its root motion taken out.
void rp_clip_sample(rp_pose *out, const rp_rig *rig, const rp_clip *clip, float seconds);

#endif
