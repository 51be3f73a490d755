// The objects of an FBX file, with their properties and connections.
#ifndef RP_FBX_OBJECTS_H
#define RP_FBX_OBJECTS_H

#include "fbx/records.h"

typedef struct rp_fbx_object rp_fbx_object;

typedef struct {
    rp_fbx_object *object;
    const char *property; // of the one that is connected to; "" for the object itself
} rp_fbx_link;

typedef RP_LIST(rp_fbx_link) rp_fbx_links;

struct rp_fbx_object {
    int64_t id;
    const char *kind; // "Model"
    const char *type; // "LimbNode"
    const char *name;
    const rp_fbx_record *record;
    const rp_fbx_record *defaults; // its template, or NULL
    rp_fbx_links inputs;           // what is connected to it, in the file's order
    rp_fbx_links outputs;
    uint32_t node; // of a model: its place among the nodes plus one, or 0
};

typedef struct {
    rp_fbx_source source;
    int64_t version;
    double ticks_per_second;
    double rate; // frames a second
    rp_fbx_object settings;
    RP_LIST(rp_fbx_object) objects; // in the file's order; the first is the scene's root
} rp_fbx;

// Reads `source.file`.
void rp_fbx_open(rp_fbx *fbx);

// `type` may be NULL, for any.
bool rp_fbx_is(const rp_fbx_object *object, const char *kind, const char *type);

// The link at or after *cursor that leads to such an object, or NULL. It moves the cursor past it.
const rp_fbx_link *rp_fbx_next(const rp_fbx_links *links, uint32_t *cursor, const char *kind,
                               const char *type);

#define RP_EACH_LINK(link, links, kind, type)                                       \
    for (uint32_t link##_cursor = 0, link##_once = 1; link##_once; link##_once = 0) \
        for (const rp_fbx_link *(link);                                             \
             ((link) = rp_fbx_next(links, &link##_cursor, kind, type)) != NULL;)

// The first such object, or NULL.
rp_fbx_object *rp_fbx_linked(const rp_fbx_links *links, const char *kind, const char *type);
uint32_t rp_fbx_count_linked(const rp_fbx_links *links, const char *kind, const char *type);

// One number of a property, from the object or its template.
double rp_fbx_number(const rp_fbx_object *object, const char *property, uint32_t component,
                     double otherwise);

#endif
