// What the parts of an outfit's compiler share.
#ifndef RP_SECONDARY_OUTFIT_READER_H
#define RP_SECONDARY_OUTFIT_READER_H

#include "anim/solver_math.h"
#include "secondary/outfit.h"

typedef struct {
    rp_arena *arena;
    rp_arena scratch;
    rp_report *report;
    const rp_outfit_recipe *recipe;
    rp_outfit *outfit;
    rp_names bone_names;
    uint16_t *named_bones; // by bone_names
    rp_names node_names;
    uint32_t earlier_errors; // of the report
    const rp_value *entry;   // that is being read
} rp_outfit_reader;

typedef struct {
    rp_bone_point point;
    float stiffness;
    float damping;
    float drag;
    float radius;
    float cone_cosine;
    float bend_cosine;
} rp_particle_draft;

typedef struct {
    uint16_t first; // of its particles
    uint16_t count;
    uint16_t anchor; // a bone
    uint16_t cloth;
    float gravity;
    float inertia;
    uint32_t colliders;
    bool meets_ground;
    uint32_t bundle; // these two are for rp_outfit_lay_rows to choose
    uint32_t lane;
} rp_strand_draft;

typedef struct {
    uint16_t ends[2]; // particles
    float shortest;
    float longest;
    uint32_t colliders;
    bool is_odd; // in its place round the sheet
} rp_link_draft;

// The outfit has the counts.
typedef struct {
    rp_strand_draft strands[RP_MAX_PARTICLES / 2];
    rp_particle_draft particles[RP_MAX_PARTICLES];
    rp_link_draft links[RP_MAX_PARTICLES];
} rp_physics_draft;

extern const rp_shape rp_collider_shape;
extern const rp_shape rp_helper_shapes[3]; // by rp_helper_kind
extern const rp_shape rp_cloth_shapes[2];

void rp_outfit_read_helpers(rp_outfit_reader *reader, const rp_value *list);
void rp_outfit_read_physics(rp_outfit_reader *reader, const rp_value *list,
                            const rp_value *colliders);
void rp_outfit_lay_rows(rp_outfit_reader *reader, rp_physics_draft *draft);

// Goes on to an entry, and gives the index of its "type" among `types`, which is also that of its
// shape. RP_NO_NAME after an error, or if it is for nodes that are not shown.
uint32_t rp_outfit_enter(rp_outfit_reader *reader, const rp_value *entry, const char *const *types,
                         const rp_shape *shapes);

// These read the entry's keys.
const rp_value *rp_outfit_require(const rp_outfit_reader *reader, const char *key);
float rp_outfit_number(const rp_outfit_reader *reader, const char *key, float minimum,
                       float maximum, float fallback);

// RP_NO_BONE if it is absent, or after an error. The second is for a bone that is to be moved.
uint16_t rp_outfit_bone(const rp_outfit_reader *reader, const rp_value *name);
uint16_t rp_outfit_loose_bone(const rp_outfit_reader *reader, const rp_value *name);

// Whether there is room for more than `count`. If not, that is reported.
bool rp_outfit_has_room(const rp_outfit_reader *reader, const rp_value *value, uint32_t count,
                        uint32_t limit, const char *things);

// A bone is above itself.
bool rp_outfit_is_above(const rp_outfit *outfit, uint16_t ancestor, uint16_t bone);
uint16_t rp_outfit_first_child(const rp_outfit *outfit, uint16_t bone);

// From actor space at rest to the frame of a bone, or of the model for RP_NO_BONE.
rp_vec3 rp_outfit_direction_in(const rp_outfit *outfit, uint16_t bone, rp_vec3 direction);

#endif
