// How the crowd and the flocks take the match. It holds nothing for any one spectator or bird.
#ifndef RP_VIEWER_SCENE_AUDIENCE_H
#define RP_VIEWER_SCENE_AUDIENCE_H

#include "scene/scene.h"
#include "stage/stage.h"

// The first is as in shaders/spectator.glsl.
enum { RP_AUDIENCE_RIPPLES = 6, RP_AUDIENCE_FLIGHTS = 8 };

typedef struct {
    rp_view_occasion occasion;
    vec3s place;
    rp_colour side;          // of who did it or won; with an alpha of 0 if there is none
    const rp_client *client; // these two for a cue
    rp_id tag;
} rp_happening;

// A reaction on its way through the stands.
typedef struct {
    size_t reaction;
    vec3s origin;
    rp_colour side;
    float age_seconds;
    float life_seconds;
} rp_ripple;

// Birds that were let loose.
typedef struct {
    size_t flock;
    vec3s origin;
    float age_seconds;
} rp_flight;

// It is ready when zeroed.
typedef struct {
    float excitement; // from 0 to 1; always 0 on a stage without a crowd

    const rp_view_stage *stage;
    uint32_t revision;
    double seconds; // since the stage was read
    float progress; // of the leading side towards the score limit
    float thrill;   // what reactions have added to the excitement
    size_t ripple_count;
    rp_ripple ripples[RP_AUDIENCE_RIPPLES]; // oldest first
    size_t flight_count;
    rp_flight flights[RP_AUDIENCE_FLIGHTS];
} rp_audience;

// Once a frame, before it is drawn. The other functions do nothing until the first call.
void rp_audience_advance(rp_audience *audience, const rp_view_stage *stage, float seconds);

// The audience, or an unmoved one if it is NULL or has yet to see the stage as it now is.
const rp_audience *rp_audience_on(const rp_audience *audience, const rp_view_stage *stage);

void rp_audience_hear(rp_audience *audience, const rp_scene *scene, const rp_event *event);
void rp_audience_witness(rp_audience *audience, const rp_happening *happening);

#endif
