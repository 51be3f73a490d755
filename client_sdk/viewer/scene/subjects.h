// Whom a focus or a second camera can follow.
#ifndef RP_VIEWER_SCENE_SUBJECTS_H
#define RP_VIEWER_SCENE_SUBJECTS_H

#include "scene/lens.h"
#include "scene/scene.h"

typedef enum {
    RP_SUBJECT_NOBODY,
    RP_SUBJECT_PLAYER, // the player's own body, or the one that a spectator follows
    RP_SUBJECT_LEADER, // of the best placed player whose living body is known
    RP_SUBJECT_KINDS
} rp_subject_kind;

typedef struct {
    rp_actor_id actor; // 0 if there is none
    vec3s middle;
} rp_subject;

void rp_subjects_find(rp_subject subjects[RP_SUBJECT_KINDS], const rp_scene *scene);

// How far ahead of the eye it is, or 0 if there is none.
float rp_subject_depth(const rp_subject *subject, const rp_lens *lens);

#endif
