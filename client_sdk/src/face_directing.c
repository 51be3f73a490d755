// The public functions that make a face with no client.
#include "src/art.h"
#include "src/face.h"
#include "src/float_mode.h"

static const double furthest_seconds = 1e6;
static const float furthest_metres = 1e6F;

// A file of the art, as it was first read.
struct rp_opened_face {
    rp_opened_face *next;
    const char *path; // "" for the default
    bool is_track;
    bool is_sound;
    rp_face_description description;
    rp_voice_track track;
};

static const rp_opened_face *open_file(rp_inner_art *art, const char *path, bool is_track) {
    path = path != NULL ? path : "";
    for (const rp_opened_face *known = art->faces; known != NULL; known = known->next) {
        if (known->is_track == is_track && strcmp(known->path, path) == 0) {
            return known;
        }
    }
    rp_opened_face *file = RP_ARENA_NEW(&art->arena, rp_opened_face, 1);
    *file = (rp_opened_face){
        .next = art->faces, .path = rp_arena_format(&art->arena, "%s", path), .is_track = is_track};
    if (path[0] != '\0' && rp_files_find(&art->files, path) == NULL) {
        rp_inner_art_complain_of_file(art, path, "there is no such file");
    }
    const rp_value *root = (const rp_value *)rp_inner_art_json(art, path);
    if (is_track) {
        file->is_sound = rp_voice_track_read(&file->track, &art->arena, &art->report, root);
    } else {
        file->description = rp_face_description_read(&art->arena, &art->report, root);
    }
    art->faces = file;
    return file;
}

typedef struct {
    const rp_face_direction *direction;
    const rp_voice_track *track; // or NULL
    double track_began;
    rp_focus focus;
} scene;

static rp_face_situation recall(const void *context, double seconds) {
    const scene *self = context;
    const rp_face_direction *direction = self->direction;
    rp_talk talk = self->track != NULL
                       ? rp_talk_of_speaker(seconds - self->track_began, self->track->seconds)
                       : RP_TALK_NONE;
    return (rp_face_situation){.eyes = {.target = rp_vec3_length(rp_vec3_of(direction->gaze)) > 0,
                                        .focus = self->focus,
                                        .talk = direction->is_listening ? RP_TALK_LISTENING : talk},
                               .mood = {direction->valence, direction->arousal}};
}

// The voice turns the head, and the eyes turn against that.
static rp_head_axes head_of(const rp_face_expression *voice) {
    rp_quat turn = rp_quat_from_vector(
        (rp_vec3){voice->head_pitch + voice->chest_pitch, voice->head_yaw, voice->head_roll});
    return (rp_head_axes){rp_quat_rotate(turn, RP_LEFT), rp_quat_rotate(turn, RP_UP),
                          rp_quat_rotate(turn, RP_FORWARD)};
}

static rp_visage direct(const rp_face_description *description, const rp_voice_track *track,
                        const rp_face_direction *direction, double track_began) {
    scene self = {direction, track, track_began, rp_focus_of(rp_vec3_of(direction->gaze))};
    rp_face_world world = {&self, recall};
    rp_face_memory memory = {0};
    rp_face_recall(&memory, &world, direction->seed, direction->seconds);
    rp_face_speech speech = {.line = {track, (float)(direction->seconds - track_began)},
                             .seconds_since_change = INFINITY};
    rp_visage face = {.expression =
                          rp_face_express(description, &memory, &speech, direction->seconds)};
    rp_head_axes head = head_of(&face.expression);
    rp_face_look(&face, description, &memory, &head, direction->seconds);
    return face;
}

const rp_face_description *rp_art_face_description(rp_inner_art *art, const char *path) {
    return &open_file(art, path, false)->description;
}

const rp_voice_track *rp_art_voice_track(rp_inner_art *art, const char *path) {
    const rp_opened_face *file = open_file(art, path, true);
    return file->is_sound ? &file->track : NULL;
}

rp_visage rp_art_visage(rp_inner_art *art, const rp_face_direction *direction, double track_began) {
    const rp_face_description *description = rp_art_face_description(art, direction->face);
    const rp_voice_track *track = rp_art_voice_track(art, direction->track);
    rp_float_mode mode;
    rp_float_mode_begin(&mode);
    rp_visage face = direct(description, track, direction, track_began);
    rp_float_mode_end(&mode);
    return face;
}

static bool is_sound(const rp_face_direction *direction) {
    return direction != NULL && direction->size >= sizeof *direction &&
           fabs(direction->seconds) <= furthest_seconds && fabsf(direction->valence) <= 1 &&
           fabsf(direction->arousal) <= 1 &&
           rp_vec3_length(rp_vec3_of(direction->gaze)) <= furthest_metres;
}

rp_result rp_inner_art_face(rp_inner_art *art, const rp_face_direction *direction,
                            rp_face_info *info) {
    if (info != NULL) {
        *info = (rp_face_info){0};
    }
    if (art == NULL || info == NULL || !is_sound(direction)) {
        return RP_ERROR_ARGUMENT;
    }
    rp_visage face = rp_art_visage(art, direction, 0);
    *info = rp_face_info_of(&face);
    return RP_OK;
}

size_t rp_inner_art_face_morphs(rp_inner_art *art, const char *face, const rp_face_info *info,
                                rp_morph_weight *morphs, size_t capacity) {
    if (art == NULL || info == NULL || (morphs == NULL && capacity > 0)) {
        return 0;
    }
    return rp_list_morphs(rp_art_face_description(art, face), info->channels, morphs, capacity);
}
