// An object that is built in layers: a name may be defined again in a later layer, but only once
// in each. Names match without regard to case.
#ifndef RP_CONTENT_LAYERS_H
#define RP_CONTENT_LAYERS_H

#include "content/folder.h"
#include "content/names.h"

typedef struct {
    rp_value *member;
    uint32_t layer;
    rp_place place; // of its name in that layer
} rp_layered_member;

typedef struct {
    rp_folder *folder;
    const char *noun;
    rp_value *object;
    uint32_t layer; // the caller counts it up
    rp_names names;
    RP_LIST(rp_layered_member) members;
} rp_layers;

rp_layers rp_layers_begin(rp_folder *folder, const char *noun, rp_place place);

// The member to assign to, which says null if it is new. NULL after reporting a redefinition.
rp_value *rp_layers_define(rp_layers *layers, const char *name, rp_place place);

const rp_value *rp_layers_finish(rp_layers *layers);

#endif
