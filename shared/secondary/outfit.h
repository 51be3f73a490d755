// A rig's skeleton with the bones that a model adds for show, and how those move: by helpers and by
// physics. An outfit never changes once compiled. See docs/secondary-motion.md.
#ifndef RP_SECONDARY_OUTFIT_H
#define RP_SECONDARY_OUTFIT_H

#include "anim/rig.h"
#include "content/read.h"
#include "secondary/rows.h"

enum {
    RP_MAX_COLLIDERS = 32,
    RP_MAX_HELPERS = 128,
    RP_MAX_CLOTHS = 32,
    RP_MAX_PARTICLES = 512,
    RP_MAX_STRAND_PARTICLES = 33,
    RP_MAX_HELPER_SOURCES = 4,
    RP_MAX_HELPER_KEYS = 8,
    RP_MAX_CLOTH_NOTIFIES = 16,
};

typedef struct {
    uint16_t bone;
    rp_vec3 offset; // in its frame
} rp_bone_point;

// A capsule, or a sphere if its ends are the same.
typedef struct {
    rp_bone_point ends[2];
    float radius;
} rp_collider;

typedef enum { RP_HELPER_TWIST, RP_HELPER_BULGE, RP_HELPER_PLATE } rp_helper_kind;

// A bone of the rig whose turn from rest is measured. The vectors are in its parent's frame, and
// have length 1.
typedef struct {
    uint16_t bone;
    rp_vec3 along; // its limb at rest
    rp_vec3 axis;  // or zero, for a bend in any direction
} rp_helper_source;

// Linear between its keys, and level beyond them.
typedef struct {
    float angles[RP_MAX_HELPER_KEYS];
    rp_vec3 values[RP_MAX_HELPER_KEYS];
    uint32_t count;
} rp_helper_curve;

typedef struct {
    rp_helper_kind kind;
    uint16_t bone;
    rp_helper_source sources[RP_MAX_HELPER_SOURCES];
    uint32_t source_count;
    rp_vec3 axis; // that the bone turns about, in its own frame
    float share;
    float gap;
    float greatest_angle;
    rp_helper_curve scale;
    rp_helper_curve shift; // in the parent's frame
} rp_helper;

// A point of a strand, which is a chain of them. The bone of the one before is turned to point at
// it.
typedef struct {
    rp_bone_point point;
    uint16_t slot;   // in the rows; that of the one before is RP_FLOATS less
    uint16_t anchor; // among the outfit's
    bool is_root;    // it goes where the pose puts it
} rp_particle;

// What the lanes of a row keep out of, with a bit for each collider, and how far.
typedef struct {
    uint32_t any;
    uint32_t lanes[RP_FLOATS];
    float radii[RP_FLOATS];
} rp_collider_filter;

// The particles at one depth of a bundle. All is 0 for a root, and for a lane with no particle.
typedef struct {
    float presence[RP_FLOATS]; // 1
    float gravity[RP_FLOATS];
    float inertia[RP_FLOATS];
    float stiffness[RP_FLOATS];
    float damping[RP_FLOATS];
    float drag[RP_FLOATS];
    float cone_cosine[RP_FLOATS];
    float bend_cosine[RP_FLOATS];
    float clearance[RP_FLOATS]; // above the ground
    uint16_t cloths[RP_FLOATS];
    rp_collider_filter filter;
} rp_particle_row;

// Side by side, one in each lane.
typedef struct {
    uint32_t first_row; // of their roots
    uint32_t row_count;
} rp_bundle_of_strands;

// Links between neighbouring strands of sheets, of which no two share an end.
typedef struct {
    uint32_t count;
    uint16_t ends[2][RP_FLOATS]; // slots
    float shortest[RP_FLOATS];
    float longest[RP_FLOATS];
    rp_collider_filter filter;
} rp_link_row;

typedef struct {
    uint16_t tag;
    float strength;
} rp_cloth_notify;

// What the strands of one entry of the file share.
typedef struct {
    float strength;
    float blend_seconds;
    rp_cloth_notify notifies[RP_MAX_CLOTH_NOTIFIES];
    uint32_t notify_count;
} rp_cloth;

// What a frame does for a bone's matrix.
typedef uint8_t rp_bone_work;
enum { RP_BONE_IDLE, RP_BONE_COPIED, RP_BONE_DERIVED };

typedef struct {
    rp_matrix placement;
    const rp_bone *bones;  // the rig's, and then the model's others
    const rp_matrix *rest; // of each bone, in actor space
    uint32_t bone_count;
    uint32_t rig_bone_count;
    const rp_joint *joints; // the model's
    uint32_t joint_count;

    // A wardrobe has many bones that one outfit has no use for. Each is mounted on its nearest
    // ancestor that is not idle, and costs nothing until it is asked for.
    const rp_bone_work *works;      // by bone
    const rp_joint *mounts;         // by bone: that ancestor, and the bone in its frame
    const rp_joint *mounted_joints; // the joints, by the mounts of their bones

    rp_ids anchors;           // the bones that strands hang from
    rp_ids hanging;           // the bones that physics moves, parents first
    const uint16_t *aimed_at; // by bone: the particle that it points at, or 0
    const rp_collider *colliders;
    const rp_helper *helpers;
    const rp_cloth *cloths;
    const rp_particle *particles;
    const rp_particle_row *rows;
    const rp_bundle_of_strands *bundles;
    const rp_link_row *link_rows;
    uint32_t collider_count;
    uint32_t helper_count;
    uint32_t cloth_count;
    uint32_t strand_count;
    uint32_t particle_count;
    uint32_t link_count;
    uint32_t row_count;
    uint32_t bundle_count;
    uint32_t link_row_count;
    bool has_notifies;
} rp_outfit;

typedef struct {
    const rp_skeleton *skeleton; // that is posed
    rp_matrix placement;         // from its space to actor space
    rp_ids hit_bones;            // which must stay where the pose has them
    const rp_rules *rules;       // for the tags of notifies; if NULL, those are ignored
    const rp_model *model;       // that is shown
    const rp_value *description; // or NULL
    const char *const *nodes;    // of the model that are shown, ending with NULL; or NULL for all
} rp_outfit_recipe;

extern const rp_shape *const rp_outfit_shapes[]; // ends with NULL

// It keeps nothing of the recipe. An entry with a mistake is reported and left out.
const rp_outfit *rp_outfit_compile(rp_arena *arena, rp_report *report,
                                   const rp_outfit_recipe *recipe);

// Makes the bone and its descendants derived, and its ancestors too if they are idle.
void rp_outfit_rouse(const rp_outfit *outfit, uint16_t bone, rp_bone_work *works);

// The rig's bone that one of a shown model's follows, or RP_NO_BONE.
uint16_t rp_match_bone(const rp_skeleton *rig, const rp_skeleton *shown, uint32_t bone);

// These two give the first with exactly this name, or RP_NO_BONE.
uint16_t rp_find_bone(const rp_bone *bones, uint32_t count, const char *name);
uint16_t rp_outfit_find_bone(const rp_outfit *outfit, const char *name);

#endif
