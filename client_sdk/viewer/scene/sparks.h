// What cues, projectiles and explosions look like. A name's hash picks the colour and the style.
#ifndef RP_VIEWER_SCENE_SPARKS_H
#define RP_VIEWER_SCENE_SPARKS_H

#include "scene/brush.h"

enum { RP_SPARKS = 1024 };

typedef enum {
    RP_SPARK_BURST,
    RP_SPARK_LASTING,
    RP_SPARK_IMPACT,
    RP_SPARK_BLAST,
    RP_SPARK_PUFF // a material's cue. A collapse gives hundreds, which must not hide it
} rp_spark_kind;

// It is drawn from its age alone, so taking one back leaves nothing behind.
typedef struct {
    rp_spark_kind kind;
    uint32_t key;
    uint32_t style;
    rp_actor_id target;
    vec3s place;
    float radius; // of a blast
    rp_colour colour;
    double start_seconds;
} rp_spark;

typedef struct {
    size_t count;
    rp_spark sparks[RP_SPARKS];
} rp_sparks;

void rp_sparks_hear(rp_sparks *sparks, const rp_scene *scene, const rp_event *event);
void rp_sparks_draw(rp_sparks *sparks, const rp_scene *scene, const rp_brush *with);

#endif
