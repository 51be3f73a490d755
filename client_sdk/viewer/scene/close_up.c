#include "scene/close_up.h"

#include "scene/mesh.h"

enum { MOST_BONES = 256 };

static const float field_of_view = 0.5F;

// As shares of the actor's height. The eye is from the face, with z the way that the actor faces.
static const float face_above_neck = 0.045F;
static const vec3s eye_from_face = {{0.1F, 0.01F, 0.52F}};

const rp_actor_info *rp_close_up_subject(rp_close_up kind, const rp_scene *scene,
                                         const rp_talk *talk, rp_actor_id former) {
    const rp_actor_info *subject = NULL;
    if (kind == RP_CLOSE_UP_SPEAKER) {
        subject = talk->count > 0 ? talk->utterances[0].actor : rp_scene_actor(scene, former);
        for (size_t index = 1; index < talk->count; index++) {
            const rp_actor_info *speaker = talk->utterances[index].actor;
            subject = speaker->id == former ? speaker : subject;
        }
    }
    return subject != NULL || kind == RP_NO_CLOSE_UP ? subject : rp_scene_watched_body(scene);
}

static vec3s face_of(const rp_scene *scene, const rp_actor_info *actor) {
    rp_bone_info bones[MOST_BONES];
    rp_matrix4 pose[MOST_BONES];
    size_t count = rp_at_most(rp_client_model_pose(scene->client, actor->id, pose, MOST_BONES),
                              rp_client_bones(scene->client, actor->rig, bones, MOST_BONES));
    for (size_t index = 0; index < rp_at_most(count, MOST_BONES); index++) {
        if (strcmp(bones[index].role, "head") == 0) {
            vec3s neck = glms_vec3(rp_matrix_from_sdk(&pose[index]).col[3]);
            vec3s face = rp_raised(neck, face_above_neck * actor->height);
            return glms_vec3_add(rp_from_sdk(actor->position), rp_turned(actor->rotation, face));
        }
    }
    return rp_actor_face(actor);
}

void rp_close_up_hold(rp_camera *camera, const rp_scene *scene, const rp_actor_info *subject,
                      float aspect) {
    vec3s back = rp_turned(subject->rotation, glms_vec3_scale(eye_from_face, subject->height));
    rp_lens lens = rp_lens_at(glms_vec3_add(face_of(scene, subject), back), glms_vec3_negate(back),
                              rp_turned(subject->rotation, rp_xyz(0, 1, 0)), field_of_view, aspect);
    rp_camera_take_lens(camera, &lens);
    camera->close_up = subject->id;
}
