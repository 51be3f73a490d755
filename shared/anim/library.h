// Compiles a game's rigs, clips and control rigs.
#ifndef RP_ANIM_LIBRARY_H
#define RP_ANIM_LIBRARY_H

#include "ability/compiler.h"
#include "anim/rig.h"

// Ready when zeroed, but for the first three fields.
typedef struct {
    rp_compiler *compiler;
    rp_names *rig_names;
    rp_names *clip_names;

    rp_rig *rigs; // these two are numbered as their names are
    rp_clip *clips;

    rp_assets rig_assets;
    rp_assets clip_assets;
    rp_assets control_assets;
} rp_library;

// The kinds of object in rigs/ and clips/. Both end with NULL.
extern const rp_shape *const rp_rig_shapes[];
extern const rp_shape *const rp_clip_shapes[];

// Abilities name clips, and clips name tags. So the first comes before the rules are compiled, and
// the second after.
void rp_library_declare(rp_library *library);
void rp_library_compile(rp_library *library);

// Releases what is not in the arena.
void rp_rig_release(rp_rig *rig);

// For the files that compile each part.

// NULL after reporting why not.
const rp_model *rp_library_model(rp_library *library, const rp_value *path);

// RP_NONE for a name that is absent or wrong.
uint16_t rp_library_clip(const rp_library *library, const rp_value *name);

// A rig whose model is NULL has had its error, and so has a clip whose keys are NULL.
void rp_define_skeleton(rp_library *library, rp_rig *rig, const rp_value *value);
void rp_define_states(rp_library *library, rp_rig *rig, const rp_value *value);
void rp_define_clip(rp_library *library, rp_clip *clip, const rp_value *value);
void rp_define_packs(rp_library *library, rp_rig *rig, const rp_value *value);
void rp_bake_root_motion(rp_library *library, const rp_rig *rig, rp_clip *clip);
void rp_bake_entries(rp_library *library, const rp_rig *rig);

extern const rp_shape rp_state_shape;
extern const rp_shape rp_layer_shape;
extern const rp_shape rp_pack_shape;
extern const rp_shape rp_resting_shape;

#endif
