#include "scene/subjects.h"

static rp_subject subject_of(const rp_actor_info *actor) {
    return actor != NULL ? (rp_subject){actor->id, rp_actor_middle(actor)} : (rp_subject){0};
}

// The scene's players are in the order of their scores.
static const rp_actor_info *find_leader(const rp_scene *scene) {
    for (size_t rank = 0; rank < scene->player_count; rank++) {
        for (size_t index = 0; index < scene->actor_count; index++) {
            const rp_actor_info *actor = &scene->actors[index];
            if (actor->player == scene->players[rank].id && !actor->is_dead && !actor->is_stowed) {
                return actor;
            }
        }
    }
    return NULL;
}

void rp_subjects_find(rp_subject subjects[RP_SUBJECT_KINDS], const rp_scene *scene) {
    subjects[RP_SUBJECT_NOBODY] = subject_of(NULL);
    subjects[RP_SUBJECT_PLAYER] = subject_of(rp_scene_watched_body(scene));
    subjects[RP_SUBJECT_LEADER] = subject_of(find_leader(scene));
}

float rp_subject_depth(const rp_subject *subject, const rp_lens *lens) {
    float depth = glms_vec3_dot(glms_vec3_sub(subject->middle, lens->eye), lens->ahead);
    return subject->actor != 0 ? fmaxf(depth, 0) : 0;
}
