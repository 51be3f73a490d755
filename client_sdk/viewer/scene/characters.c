#include "scene/characters.h"

#include "scene/posed_mesh.h"

static const float blow_speed = 2;
static const float noticed_metres = 7;
static const float posing_budget_seconds = 0.004F;
static const float unseen_significance = 0.25F;

// Beyond this, neither a glance nor a bone can be made out.
static const float detail_metres = 30;

void rp_characters_hear(rp_client *client, const rp_scene *scene, const rp_event *event) {
    const rp_hit_event *hit = &event->hit;
    if (event->kind == RP_EVENT_HIT && hit->outcome == RP_HIT_HURT) {
        rp_client_push(client, hit->victim, hit->place,
                       rp_to_sdk(glms_vec3_scale(rp_from_sdk(hit->direction), blow_speed)));
    }
    const rp_cue_event *cue = &event->cue;
    if (event->kind != RP_EVENT_CUE || cue->phase != RP_CUE_EXECUTED ||
        cue->source == cue->target) {
        return;
    }
    const rp_actor_info *source = rp_scene_actor(scene, cue->source);
    const rp_actor_info *target = rp_scene_actor(scene, cue->target);
    if (source != NULL && target != NULL) {
        vec3s away = glms_vec3_sub(rp_from_sdk(target->position), rp_from_sdk(source->position));
        rp_client_push(client, target->id, cue->place,
                       rp_to_sdk(glms_vec3_scale_as(away, blow_speed)));
    }
}

// NULL if nobody is near and in front of it.
static const rp_actor_info *noticed_by(const rp_scene *scene, const rp_actor_info *actor) {
    const rp_actor_info *nearest = NULL;
    float least_metres = noticed_metres;
    vec3s ahead = rp_heading(actor->facing, 0);
    for (size_t index = 0; index < scene->actor_count; index++) {
        const rp_actor_info *other = &scene->actors[index];
        vec3s offset = glms_vec3_sub(rp_from_sdk(other->position), rp_from_sdk(actor->position));
        float metres = glms_vec3_norm(offset);
        if (!other->is_dead && !other->is_stowed && metres < least_metres &&
            glms_vec3_dot(offset, ahead) > 0) {
            nearest = other;
            least_metres = metres;
        }
    }
    return nearest;
}

static void give_hints(rp_client *client, const rp_scene *scene, const rp_camera *camera,
                       const rp_actor_info *actor) {
    vec3s offset = glms_vec3_sub(rp_from_sdk(actor->position), camera->eye);
    bool is_behind = glms_vec3_dot(offset, rp_heading(camera->yaw, camera->pitch)) < -actor->height;
    rp_client_set_significance(client, actor->id, is_behind ? unseen_significance : 1);

    // One that is armed looks where it aims, and the rules have the first say.
    rp_speech_info speech;
    rp_client_speech(client, NULL, actor->id, &speech);
    bool looks = !actor->is_dead && speech.looks_at == 0 && !rp_actor_has_turret(actor) &&
                 rp_client_held_weapon(client, actor->id, RP_HAND_RIGHT) == 0 &&
                 glms_vec3_norm(offset) < detail_metres;
    const rp_actor_info *other = looks ? noticed_by(scene, actor) : NULL;
    rp_vector face = {0};
    if (other != NULL) {
        face = rp_to_sdk(rp_actor_face(other));
    }
    rp_client_look_at(client, actor->id, other != NULL ? &face : NULL);
}

void rp_characters_pose(rp_characters *characters, const rp_scene *scene, const rp_camera *camera) {
    rp_client *client = scene->client;
    for (size_t index = 0; index < scene->actor_count; index++) {
        const rp_actor_info *actor = &scene->actors[index];
        if (actor->rig != 0) {
            const rp_costume *costume = rp_wardrobe_dress(&characters->wardrobe, client, actor);
            rp_client_wear(client, actor->id, costume != NULL ? costume->outfit : 0);
            give_hints(client, scene, camera, actor);
        }
    }
    rp_posing_options options = {.size = sizeof options,
                                 .camera = rp_to_sdk(camera->eye),
                                 .budget_seconds = posing_budget_seconds};
    rp_workers_lend(scene->workers, &options);
    rp_client_pose(client, &options, NULL);
}

static mat4s in_world(const mat4s *placement, const rp_matrix4 *matrix) {
    return glms_mat4_mul(*placement, rp_matrix_from_sdk(matrix));
}

static void add_bone(rp_picture *picture, vec3s eye, vec3s from, vec3s to, rp_colour colour) {
    vec3s centre = glms_vec3_center(from, to);
    vec3s along = glms_vec3_sub(to, centre);
    vec3s across = glms_vec3_scale_as(glms_vec3_cross(along, glms_vec3_sub(centre, eye)), 0.022F);
    rp_picture_add_guide(
        picture, (rp_sprite){centre, RP_SPRITE_DISC, across, glms_vec3_scale(along, 1.2F), colour});
}

static void add_skeleton(rp_characters *characters, const rp_client *client,
                         const rp_costume *costume, rp_actor_id actor, const mat4s *placement,
                         vec3s eye, rp_picture *picture) {
    const rp_matrix4 *matrices = characters->matrices;
    size_t count = rp_client_model_pose(client, actor, characters->matrices, RP_PICTURE_JOINTS);
    for (size_t index = 0; index < count && index < costume->bone_count; index++) {
        const rp_bone_info *bone = &costume->bones[index];
        if (bone->parent >= 0) {
            vec3s from = glms_vec3(in_world(placement, &matrices[bone->parent]).col[3]);
            vec3s to = glms_vec3(in_world(placement, &matrices[index]).col[3]);
            add_bone(picture, eye, from, to, rp_rgb(bone->is_hit_bone ? 0xffe14d : 0x4dfff0));
        }
    }
}

// Each of these two fills the skinning, and tells whether the actor has been posed.
static bool skin_by_links(rp_characters *characters, const rp_client *client,
                          const rp_costume *costume, rp_actor_id actor) {
    rp_matrix4 *bones = characters->matrices;
    if (costume->rig != 0 && rp_client_model_pose(client, actor, bones, costume->bone_count) == 0) {
        return false;
    }
    rp_costume_skin(costume, bones, characters->skinning);
    return true;
}

static bool skin(rp_characters *characters, const rp_client *client, const rp_costume *costume,
                 const rp_actor_info *actor) {
    if (costume->mesh == RP_PLACEHOLDER_MESH) {
        vec3s size = rp_xyz(2 * actor->radius, actor->height, 2 * actor->radius);
        mat4s raised = glms_translate_make(rp_xyz(0, actor->height / 2, 0));
        characters->skinning[0] = rp_matrix_to_sdk(glms_scale(raised, size));
        return true;
    }
    if (costume->links != NULL) {
        return skin_by_links(characters, client, costume, actor->id);
    }
    const rp_mesh *mesh = characters->wardrobe.meshes.items[costume->mesh];
    size_t count = costume->joint_count > 0 ? costume->joint_count : mesh->joint_count;
    return rp_client_skinning(client, actor->id, characters->skinning, count) >= count;
}

static void add_mesh(rp_characters *characters, const rp_scene *scene, const rp_costume *costume,
                     const rp_actor_info *actor, const mat4s *placement, rp_drawn_model model,
                     rp_picture *picture) {
    if (!skin(characters, scene->client, costume, actor)) {
        return;
    }
    const rp_meshes *meshes = &characters->wardrobe.meshes;
    rp_countenance *countenance = &characters->countenances[actor->id % RP_COUNTENANCES];
    rp_countenance_update(countenance, &costume->expressions, scene, actor, model.glow > 0);
    rp_morph_weight face[RP_MAX_FACE_MORPHS];
    size_t face_count = rp_client_morphs(scene->client, actor->id, face, RP_MAX_FACE_MORPHS);
    rp_countenance_show(countenance, &costume->expressions, meshes->items[model.mesh], face,
                        face_count, model.morph_weights);
    rp_picture_add_character(picture, meshes, model, placement, characters->skinning);
}

bool rp_characters_add(rp_characters *characters, const rp_scene *scene, const rp_camera *camera,
                       const rp_actor_info *actor, rp_colour colour, float glow,
                       rp_picture *picture) {
    const rp_costume *costume = rp_wardrobe_dress(&characters->wardrobe, scene->client, actor);
    if (costume == NULL) {
        return false;
    }
    vec3s feet = rp_from_sdk(actor->position);
    mat4s placement = glms_quat_rotate(glms_translate_make(feet), rp_rotation(actor->rotation));
    bool has_skeleton = characters->shows_skeletons && actor->rig != 0 &&
                        glms_vec3_distance(feet, camera->eye) < detail_metres;
    if (has_skeleton) {
        add_skeleton(characters, scene->client, costume, actor->id, &placement, camera->eye,
                     picture);
    }
    bool has_mesh = costume->mesh != RP_MESHES;
    if (has_mesh) {
        add_mesh(characters, scene, costume, actor, &placement,
                 (rp_drawn_model){.mesh = costume->mesh, .colour = colour, .glow = glow}, picture);
    }
    return has_skeleton || has_mesh;
}
