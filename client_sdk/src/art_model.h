// A model among a frontend's art. Only a frontend that opens one pays for what it holds beyond what
// the rules need.
#ifndef RP_SDK_ART_MODEL_H
#define RP_SDK_ART_MODEL_H

#include "anim/channels.h"
#include "anim/gltf_meshes.h"
#include "anim/pose.h"
#include "src/art.h"

typedef struct {
    uint32_t first;
    uint32_t count;
} rp_morph_run;

// How a clip changes the weights of one node's morphs. The values are as rp_channel's.
typedef struct {
    rp_morph_run morphs;
    const float *times;
    const float *values;
    uint32_t key_count;
    rp_interpolation interpolation;
} rp_morph_channel;

typedef struct {
    bool is_baked;
    const rp_keys *keys; // NULL if that failed
    const rp_morph_channel *channels;
    uint32_t channel_count;
} rp_opened_clip;

struct rp_opened_model {
    rp_art_model shown; // first, so that its address is this one's
    rp_opened_model *next;
    rp_inner_art *art;
    const uint8_t *file_bytes;
    const rp_model *model; // NULL if the file has a fault
    rp_opened_clip *clips;
    rp_pose *pose; // these two are scratch
    rp_matrix *matrices;
};

static inline rp_content rp_art_content(rp_inner_art *art) {
    return (rp_content){
        .files = &art->files, .arena = &art->arena, .report = &art->report, .models = &art->shelf};
}

// The element of its primitive's attributes that a vertex came from.
static inline size_t rp_element_of(const rp_gltf_primitive *primitive, uint32_t vertex) {
    return primitive->elements != NULL ? primitive->elements[vertex] : vertex;
}

// Fills in one that is zeroed, from the content's arena.
void rp_art_read_model(rp_opened_model *opened, const rp_content *content, rp_file file);

// Sets the images and the materials.
void rp_art_read_materials(rp_gltf *gltf, rp_art_model *shown);

// Sets the morphs, also those of the parts and of the clips.
void rp_art_read_morphs(rp_gltf *gltf, const rp_gltf_meshes *meshes, rp_art_part *parts,
                        rp_opened_model *opened);

#endif
