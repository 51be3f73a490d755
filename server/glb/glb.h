// A binary glTF file while it is being written.
#ifndef RP_GLB_GLB_H
#define RP_GLB_GLB_H

#include "content/files.h"

#include <cJSON.h>

typedef struct {
    cJSON *root;
    RP_LIST(uint8_t) data;
} rp_glb;

// It has one scene, which is empty.
rp_glb rp_glb_open(void);

// Releases it, and gives the file's bytes.
rp_file rp_glb_close(rp_glb *glb, rp_arena *arena);

// A new object at the end of the list `key` of `owner`, which is made if need be. `index` may be
// NULL.
cJSON *rp_glb_append(cJSON *owner, const char *key, uint32_t *index);
void rp_glb_append_number(cJSON *owner, const char *key, double number);
void rp_glb_set_floats(cJSON *owner, const char *key, const float *numbers, uint32_t count);

// `parent` is NULL for a root of the scene.
cJSON *rp_glb_add_node(rp_glb *glb, cJSON *parent, const char *name, uint32_t *index);

// Adds an object under "extensions" of `owner`, and declares the extension.
cJSON *rp_glb_extend(rp_glb *glb, cJSON *owner, const char *extension);

// Each of these gives the index of a new accessor. `width` is 1 to 4, or 16.
uint32_t rp_glb_add_floats(rp_glb *glb, const float *numbers, uint32_t count, uint32_t width);
uint32_t rp_glb_add_offsets(rp_glb *glb, const float *vectors, uint32_t count); // mostly zero
uint32_t rp_glb_add_indices(rp_glb *glb, const uint32_t *indices, uint32_t count);
uint32_t rp_glb_add_joints(rp_glb *glb, const uint16_t *joints, uint32_t count); // four each

// The index of a new image. The bytes are PNG or JPEG.
uint32_t rp_glb_add_image(rp_glb *glb, const char *name, const void *bytes, size_t size);

// "image/png", "image/jpeg" or NULL.
const char *rp_glb_image_type(const void *bytes, size_t size);

#endif
