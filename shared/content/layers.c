#include "content/layers.h"

#include "content/build.h"

rp_layers rp_layers_begin(rp_folder *folder, const char *noun, rp_place place) {
    return (rp_layers){.folder = folder,
                       .noun = noun,
                       .object = rp_value_new(folder->arena, RP_VALUE_OBJECT, place)};
}

rp_value *rp_layers_define(rp_layers *layers, const char *name, rp_place place) {
    uint32_t number = rp_names_add(&layers->names, name);
    if (number == layers->members.count) {
        rp_value *member = rp_value_new(layers->folder->arena, RP_VALUE_NULL, place);
        rp_value_put(layers->object, name, place, member);
        *RP_LIST_PUSH(layers->members) = (rp_layered_member){member, layers->layer, place};
        return member;
    }
    rp_layered_member *known = &layers->members.items[number];
    if (known->layer == layers->layer) {
        rp_report_redefinition(layers->folder->report, layers->noun, name, place, known->place);
        return NULL;
    }
    known->layer = layers->layer;
    known->place = place;
    return known->member;
}

const rp_value *rp_layers_finish(rp_layers *layers) {
    rp_names_release(&layers->names);
    rp_free(layers->members.items);
    return layers->object;
}
