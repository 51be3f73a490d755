// What a style is played for, and where that is.
#ifndef RP_VIEWER_CUES_INCIDENT_H
#define RP_VIEWER_CUES_INCIDENT_H

#include "cues/element.h"
#include "scene/scene.h"

typedef enum {
    RP_INCIDENT_NONE, // it can be neither ended nor revoked
    RP_INCIDENT_CUE,
    RP_INCIDENT_PROJECTILE,
    RP_INCIDENT_STRIKE,
    RP_INCIDENT_AMBIENCE,
    RP_INCIDENT_TRACK // of a cutscene, which moves it
} rp_incident_kind;

typedef struct {
    rp_incident_kind subject;
    uint32_t key; // among those of its subject
    rp_id tag;
    const char *fallback; // its entry in "defaults", or NULL
    rp_actor_id target;
    rp_actor_id source;
    rp_impact_kind contact;
    vec3s place;
    vec3s start;     // of a line; else the place
    vec3s direction; // of length 1
    vec3s velocity;
    bool has_normal; // then the direction is that of a surface
    float radius;
} rp_incident;

rp_incident rp_incident_of_cue(const rp_scene *scene, const rp_cue_event *cue);
rp_incident rp_incident_of_notify(const rp_scene *scene, const rp_notify_event *notify);
rp_incident rp_incident_of_hit(const rp_scene *scene, const rp_hit_event *hit);
rp_incident rp_incident_of_projectile(const rp_projectile_event *event);
rp_incident rp_incident_of_strike(const rp_scene *scene, const rp_strike_info *strike);

// Moves one that lasts to where its subject is now. False if that is not to be seen.
bool rp_incident_follow(rp_incident *incident, const rp_scene *scene);

// Where an element is. The second point differs only for a trail that has an edge. False if the
// actor that it is mounted on is not to be seen.
bool rp_incident_locate(const rp_incident *incident, const rp_element *element,
                        const rp_scene *scene, vec3s points[2]);

// Moves a point down to the ground, if there is any that near.
bool rp_find_ground(const rp_scene *scene, float metres, vec3s *point, vec3s *normal);

#endif
