// The public functions that read rigs, clips and finished poses.
#include "anim/channels.h"
#include "src/matrices.h"
#include "src/stagecraft.h"

// NULL after recording why.
static const rp_rig *rig_for_list(const rp_inner_client *client, rp_id rig, const void *array,
                                  size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, array, capacity);
    if (play == NULL || rp_client_check_id(client, rig, RP_KIND_RIG) != RP_OK) {
        return NULL;
    }
    return &play->wire.game->rigs[rp_id_number(play, rig)];
}

const char *rp_inner_client_rig_model(const rp_inner_client *client, rp_id rig) {
    const rp_rig *found = rig_for_list(client, rig, NULL, 0);
    return found != NULL ? found->model->source->path : "";
}

size_t rp_inner_client_bones(const rp_inner_client *client, rp_id rig, rp_bone_info *bones,
                             size_t capacity) {
    const rp_rig *found = rig_for_list(client, rig, bones, capacity);
    if (found == NULL) {
        return 0;
    }
    const rp_skeleton *skeleton = &found->model->skeleton;
    for (size_t index = 0; index < skeleton->bone_count && index < capacity; index++) {
        bones[index] = rp_bone_info_of(&skeleton->bones[index]);
    }
    for (uint32_t role = found->role_names.list.count; role-- > 0;) {
        if (found->role_bones[role] < capacity && found->role_bones[role] != RP_NO_BONE) {
            bones[found->role_bones[role]].role = found->role_names.list.items[role].text;
        }
    }
    for (uint32_t index = 0; index < found->hit_bones.count; index++) {
        if (found->hit_bones.items[index] < capacity) {
            bones[found->hit_bones.items[index]].is_hit_bone = true;
        }
    }
    return skeleton->bone_count;
}

size_t rp_inner_client_vertices(const rp_inner_client *client, rp_id rig, rp_vertex *vertices,
                                size_t capacity) {
    const rp_rig *found = rig_for_list(client, rig, vertices, capacity);
    size_t count = found != NULL ? found->model->vertex_count : 0;
    for (size_t index = 0; index < count && index < capacity; index++) {
        const rp_model_vertex *from = &found->model->vertices[index];
        rp_vertex *to = &vertices[index];
        to->position = rp_vector_of(from->position);
        to->normal = rp_vector_of(from->normal);
        memcpy(to->colour, from->colour, sizeof to->colour);
        memcpy(to->joints, from->joints, sizeof to->joints);
        memcpy(to->weights, from->weights, sizeof to->weights);
    }
    return count;
}

size_t rp_inner_client_indices(const rp_inner_client *client, rp_id rig, uint32_t *indices,
                               size_t capacity) {
    const rp_rig *found = rig_for_list(client, rig, indices, capacity);
    size_t count = found != NULL ? found->model->index_count : 0;
    for (size_t index = 0; index < count && index < capacity; index++) {
        indices[index] = found->model->indices[index];
    }
    return count;
}

typedef struct {
    rp_playback playback;
    double time;
    rp_clip_info *items;
    size_t count;
    size_t capacity;
    const rp_play *play;
} clip_list;

static void list_segment(clip_list *list, const rp_segment *segment, float share) {
    const rp_rig *rig = list->playback.rig;
    rp_weighted_clip clips[RP_MAX_SEGMENT_CLIPS];
    uint32_t count = rp_segment_clips(&list->playback, segment, list->time, clips);
    for (uint32_t index = 0; index < count; index++) {
        float weight = clips[index].weight * share;
        if (weight > 0 && list->count++ < list->capacity) {
            const rp_clip *clip = clips[index].clip;
            list->items[list->count - 1] = (rp_clip_info){
                .clip = rp_id_of(list->play, RP_KIND_CLIP, (uint32_t)(clip - rig->clips)),
                .animation = clip->animation,
                .layer = rig->layers[segment->layer].name,
                .state = rig->states[segment->state].name,
                .seconds = clips[index].seconds,
                .weight = weight,
                .is_additive = rig->layers[segment->layer].is_additive};
        }
    }
}

// Each segment leaves to those before it the part of its transition that is still to come.
static void list_layer(clip_list *list, uint32_t layer) {
    const rp_playback *playback = &list->playback;
    const rp_segment *segment = rp_timeline_at(playback->timeline, layer, list->time);
    for (float share = 1; segment != NULL && share > 0;) {
        const rp_segment *before = rp_timeline_before(playback->timeline, segment);
        float elapsed = (float)((list->time - segment->start) / playback->tick_rate);
        float seconds = rp_segment_blend_seconds(playback->rig, segment);
        bool is_blending = elapsed < seconds && (before != NULL || layer != 0);
        float left = is_blending ? rp_fade(elapsed / seconds) : 0;
        list_segment(list, segment, share * (1 - left));
        share *= left;
        segment = before;
    }
}

size_t rp_inner_client_clips(const rp_inner_client *client, rp_actor_id actor, rp_clip_info *clips,
                             size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, clips, capacity);
    if (play == NULL) {
        return 0;
    }
    clip_list list = {.play = play, .items = clips, .capacity = capacity};
    if (!rp_shown_playback(play, actor, &list.playback, &list.time)) {
        rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the actor %u is not in view, or has no rig",
                       actor);
        return 0;
    }
    for (uint32_t layer = 0; layer < list.playback.rig->layer_count; layer++) {
        list_layer(&list, layer);
    }
    return list.count;
}

// NULL after recording why.
static const rp_posed_actor *posed_for_list(const rp_inner_client *client, rp_actor_id actor,
                                            const void *array, size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, array, capacity);
    const rp_posed_actor *posed = play != NULL ? rp_posed_actor_find(play, actor) : NULL;
    if (play != NULL && posed == NULL) {
        rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR,
                       "rp_client_pose has made no pose for the actor %u", actor);
    }
    return posed;
}

static size_t bone_count_of(const rp_posed_actor *posed) {
    if (posed == NULL) {
        return 0;
    }
    return posed->wearer != NULL ? posed->wearer->outfit->bone_count
                                 : posed->troupe->rig.model->skeleton.bone_count;
}

size_t rp_inner_client_local_pose(const rp_inner_client *client, rp_actor_id actor,
                                  rp_bone_transform *transforms, size_t capacity) {
    const rp_posed_actor *posed = posed_for_list(client, actor, transforms, capacity);
    size_t count = bone_count_of(posed);
    for (uint32_t bone = 0; bone < count && bone < capacity; bone++) {
        rp_transform local = posed->wearer != NULL
                                 ? rp_wearer_local(posed->wearer, posed->pose, bone)
                                 : rp_pose_get(posed->pose, bone);
        rp_quat turn = local.rotation;
        transforms[bone] = (rp_bone_transform){rp_vector_of(local.translation),
                                               {turn.x, turn.y, turn.z, turn.w},
                                               rp_vector_of(local.scale)};
    }
    return count;
}

size_t rp_inner_client_model_pose(const rp_inner_client *client, rp_actor_id actor,
                                  rp_matrix4 *matrices, size_t capacity) {
    const rp_posed_actor *posed = posed_for_list(client, actor, matrices, capacity);
    size_t count = bone_count_of(posed);
    for (size_t bone = 0; bone < count && bone < capacity; bone++) {
        rp_matrix matrix = posed->wearer != NULL ? rp_wearer_matrix(posed->wearer, (uint32_t)bone)
                                                 : posed->matrices[bone];
        matrices[bone] = rp_matrix4_of(&matrix);
    }
    return count;
}

size_t rp_inner_client_skinning(const rp_inner_client *client, rp_actor_id actor,
                                rp_matrix4 *matrices, size_t capacity) {
    const rp_posed_actor *posed = posed_for_list(client, actor, matrices, capacity);
    if (posed == NULL) {
        return 0;
    }
    if (posed->wearer == NULL) {
        return rp_list_skinning(posed->troupe->rig.model, posed->matrices, matrices, capacity);
    }
    uint32_t count = posed->wearer->outfit->joint_count;
    for (uint32_t joint = 0; joint < count && joint < capacity; joint++) {
        rp_matrix skin = rp_wearer_skinning(posed->wearer, joint);
        matrices[joint] = rp_matrix4_of(&skin);
    }
    return count;
}
