// The public functions that read and override the face of an actor.
#include "src/face.h"

_Static_assert((int)RP_CHANNEL_COUNT <= (int)RP_MAX_FACE_CHANNELS, "every channel has room");
_Static_assert((int)RP_MOST_MORPHS == (int)RP_MAX_FACE_MORPHS, "the public limit is the reader's");

static rp_gaze gaze_of(rp_eye_angles bearing) {
    return (rp_gaze){.yaw = bearing.yaw, .pitch = bearing.pitch};
}

rp_face_info rp_face_info_of(const rp_visage *face) {
    const rp_face_expression *expression = &face->expression;
    rp_face_info info = {.gaze = gaze_of(face->glance.focus.bearing),
                         .left_eye = gaze_of(face->eyes[0]),
                         .right_eye = gaze_of(face->eyes[1]),
                         .blink = face->blink,
                         .valence = expression->feeling.valence,
                         .arousal = expression->feeling.arousal,
                         .head_pitch = expression->head_pitch,
                         .head_yaw = expression->head_yaw,
                         .head_roll = expression->head_roll,
                         .chest_pitch = expression->chest_pitch,
                         .is_in_saccade = face->glance.is_in_saccade};
    memcpy(info.channels, expression->channels, sizeof expression->channels);
    return info;
}

size_t rp_list_morphs(const rp_face_description *description, const float *channels,
                      rp_morph_weight *morphs, size_t capacity) {
    for (size_t index = 0; index < description->morph_count && index < capacity; index++) {
        const rp_morph *morph = &description->morphs[index];
        morphs[index] =
            (rp_morph_weight){.name = morph->name, .weight = rp_morph_weight_of(morph, channels)};
    }
    return description->morph_count;
}

// NULL after recording why.
static const rp_posed_actor *find_faced(const rp_inner_client *client, rp_actor_id actor) {
    const rp_posed_actor *posed = rp_posed_actor_find(client->play, actor);
    if (posed == NULL || posed->face == NULL || !posed->face->is_posed ||
        posed->face->edition != client->play->stagecraft->faces->edition) {
        rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR,
                       "rp_client_pose has made no face for the actor %u", actor);
        return NULL;
    }
    return posed;
}

rp_result rp_inner_client_face(const rp_inner_client *client, rp_actor_id actor,
                               rp_face_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result != RP_OK) {
        return result;
    }
    const rp_posed_actor *posed = find_faced(client, actor);
    *info = posed != NULL ? rp_face_info_of(&posed->face->shown) : (rp_face_info){0};
    return posed != NULL ? RP_OK : RP_ERROR_NO_SUCH_ACTOR;
}

size_t rp_inner_client_morphs(const rp_inner_client *client, rp_actor_id actor,
                              rp_morph_weight *morphs, size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, morphs, capacity);
    const rp_posed_actor *posed = play != NULL ? find_faced(client, actor) : NULL;
    return posed != NULL ? rp_list_morphs(&rp_rig_face_of(play, posed)->description,
                                          posed->face->shown.expression.channels, morphs, capacity)
                         : 0;
}

rp_result rp_inner_client_override_face(rp_inner_client *client, rp_actor_id actor,
                                        const char *channel, float value, float share) {
    rp_result result = rp_client_check_pointer(client, channel);
    if (result != RP_OK) {
        return result;
    }
    if (!(value >= 0 && value <= 1 && share >= 0 && share <= 1)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "value and share must be from 0 to 1");
    }
    uint32_t number = 0;
    while (number < RP_CHANNEL_COUNT && strcmp(rp_channel_names[number], channel) != 0) {
        number++;
    }
    if (number == RP_CHANNEL_COUNT) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "a face has no channel \"%s\"", channel);
    }
    rp_posed_actor *posed;
    result = rp_find_hinted(client, actor, &posed);
    rp_actor_face *face = posed != NULL ? rp_actor_face_of(client->play, posed) : NULL;
    if (face != NULL) {
        face->overrides[number].value = value;
        face->overrides[number].share = share;
    }
    return result;
}
