// What the files of `riposte fracture` share.
#ifndef RP_CLI_FRACTURE_JOB_H
#define RP_CLI_FRACTURE_JOB_H

#include "cli/opened_model.h"
#include "destruction/destruction.h"
#include "fracture/fracture.h"

enum { RP_BOX_SIDES = 6 };

// In the order of a box's faces.
extern const char *const rp_box_side_names[RP_BOX_SIDES];

// The text of a material's file, for a folder that has none.
extern const char *const rp_plain_material;

typedef struct {
    rp_fracture_options options;
    const char *material;
    const char *folder;
    const char *name;
    float scale;
    bool anchored_sides[RP_BOX_SIDES];
    bool is_forced;
    bool is_json;
} rp_fracture_request;

typedef struct {
    rp_fracture_request asked;
    rp_opened_model input;
    rp_shells shells;
    rp_fractured_parts parts;
    rp_file model;
    rp_file structure;
    rp_file material; // without a path if none is to be written
} rp_fracture_job;

// fracture_names.c

bool rp_fracture_is_name(const char *text);

// Fills in the name, the folder and the material, where the request has none.
void rp_fracture_choose_names(rp_fracture_job *self);

// fracture_structure.c

// In metres.
rp_vec3 rp_fracture_size(const rp_fracture_job *self);
void rp_fracture_check_size(rp_fracture_job *self);

// The text of its file. It puts the lowest point of the mesh at height 0.
const char *rp_fracture_describe_structure(rp_fracture_job *self);

// fracture_files.c

// `path` is within the folder that is written to.
rp_file rp_fracture_file_for(rp_fracture_job *self, const char *path, const void *bytes,
                             size_t size);

// False after reporting why not.
bool rp_fracture_write_files(rp_fracture_job *self);

// fracture_summary.c

// Prints what was made, and warns of its flaws. `structure` is as a game loads it.
void rp_fracture_summarise(rp_fracture_job *self, const rp_structure *structure);

#endif
