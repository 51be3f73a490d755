// The faces of a cutscene's roles: blinks, eyes and lip sync.
#include "src/cutscene.h"

// How long a face goes on with a line that has ended.
static const double settling_seconds = 1;

static rp_face_part bind_part(rp_report *report, const rp_performer *performer,
                              const rp_value *name, const char *usual_name) {
    uint16_t bone = rp_value_is(name, RP_VALUE_TEXT)
                        ? rp_performer_need_bone(report, performer, name->text, name->place)
                        : rp_performer_bone(performer, usual_name);
    return (rp_face_part){
        .bone = bone,
        .axes = rp_axes_in_frame(bone != RP_NO_BONE ? &performer->rest[bone] : &RP_IDENTITY)};
}

static const uint32_t *match_morphs(rp_arena *arena, const rp_art_model *model,
                                    const rp_face_description *description) {
    uint32_t *morphs = RP_ARENA_NEW(arena, uint32_t, model->morph_count);
    for (uint32_t index = 0; index < model->morph_count; index++) {
        morphs[index] = RP_NO_NAME;
        for (uint32_t morph = 0; morph < description->morph_count; morph++) {
            bool is_same = strcmp(description->morphs[morph].name, model->morphs[index].name) == 0;
            morphs[index] = is_same ? morph : morphs[index];
        }
    }
    return morphs;
}

void rp_performer_bind_face(rp_inner_art *art, rp_performer *performer) {
    rp_role_face *face = &performer->face;
    const char *path = performer->role->face;
    const rp_value *root = (const rp_value *)rp_inner_art_json(art, path);
    const rp_value *eyes = rp_value_member(root, "eyes");
    face->is_given = path[0] != '\0';
    face->description = rp_art_face_description(art, path);
    face->morphs = match_morphs(&art->arena, &performer->opened->shown, face->description);
    face->head = bind_part(&art->report, performer, rp_value_member(root, "head"), "head");
    for (uint32_t index = 0; index < RP_FACE_PARTS; index++) {
        face->parts[index] = bind_part(&art->report, performer, rp_face_part_name(root, index), "");
    }
    rp_vec3 place = {0};
    if (face->parts[0].bone != RP_NO_BONE && face->parts[1].bone != RP_NO_BONE) {
        place = rp_vec3_blend(performer->rest[face->parts[0].bone].origin,
                              performer->rest[face->parts[1].bone].origin, 0.5F);
    } else if (face->head.bone != RP_NO_BONE) {
        place = rp_vec3_add(performer->rest[face->head.bone].origin, RP_USUAL_EYE_OFFSET);
    }
    face->eye_place = rp_expect_vector(&art->report, rp_value_member(eyes, "place"), place);
}

rp_line_art rp_track_line_art(rp_inner_art *art, const rp_cutscene_track *track,
                              const rp_languages *languages) {
    const char *line = rp_track_text(track, RP_SET_LINE);
    rp_line_art found;
    rp_inner_art_line(art, line[0] != '\0' ? line : NULL, languages, &found);
    return found;
}

static bool moves_a_face(const rp_screenplay *screenplay, const rp_screenplay_span *span,
                         double from_frame, double to_frame) {
    return span->track->kind == RP_TRACK_LINE && span->frame <= to_frame &&
           span->end_frame + settling_seconds * screenplay->rate > from_frame;
}

void rp_cut_read_lines(rp_opened_cutscene *cutscene, const rp_screenplay_cut *cut,
                       const rp_languages *languages) {
    const rp_screenplay *screenplay = cutscene->screenplay;
    rp_art_voice_track(cutscene->art, NULL);
    for (uint32_t index = 0; index < screenplay->span_count; index++) {
        const rp_screenplay_span *span = &screenplay->spans[index];
        if (moves_a_face(screenplay, span, cut->first_frame, cut->first_frame + cut->frame_count)) {
            rp_art_voice_track(cutscene->art,
                               rp_track_line_art(cutscene->art, span->track, languages).track);
        }
    }
}

// The last that it has begun, or NULL.
static const rp_screenplay_span *line_of(const rp_cutscene_moment *moment, uint32_t role) {
    const rp_screenplay *screenplay = moment->cutscene->screenplay;
    const rp_screenplay_span *latest = NULL;
    for (uint32_t index = 0; index < screenplay->span_count; index++) {
        const rp_screenplay_span *span = &screenplay->spans[index];
        if (moves_a_face(screenplay, span, moment->frame, moment->frame) &&
            rp_track_named_role(span->track) == role &&
            (latest == NULL || span->frame >= latest->frame)) {
            latest = span;
        }
    }
    return latest;
}

// From the model's space at rest to the world, for what goes with the head.
static rp_matrix head_space(const rp_performer *performer) {
    uint16_t head = performer->face.head.bone;
    if (performer->opened == NULL || head == RP_NO_BONE) {
        return performer->placement;
    }
    rp_matrix from_rest = rp_matrix_inverse(&performer->rest[head]);
    rp_matrix moved = rp_matrix_multiply(&performer->matrices[head], &from_rest);
    return rp_matrix_multiply(&performer->placement, &moved);
}

// From between the eyes, with the head facing +z. Zero is far ahead.
static rp_vec3 gaze_of(const rp_cutscene_moment *moment, const rp_performer *performer,
                       const rp_cutscene_track *track) {
    uint32_t other = rp_track_named_role(track);
    bool has_point = rp_track_find(track, RP_SET_TOWARDS) != NULL;
    if (other == RP_NO_NAME && !has_point) {
        return (rp_vec3){0};
    }
    rp_matrix space = rp_moment_carrier(moment, track);
    rp_vec3 point = rp_moment_vector(moment, track, RP_SET_TOWARDS);
    if (!has_point && track->settings[RP_SET_BONE] == NULL) {
        const rp_performer *watched = rp_moment_performer(moment, other);
        space = head_space(watched);
        point = watched->face.eye_place;
    }
    rp_matrix head = head_space(performer);
    rp_matrix into_head = rp_matrix_inverse(&head);
    point = rp_matrix_point(&into_head, rp_matrix_point(&space, point));
    point = rp_vec3_subtract(point, performer->face.eye_place);
    return rp_vec3_length(point) < 1e6F ? point : (rp_vec3){0};
}

static void turn_bone(rp_pose *pose, uint16_t bone, rp_quat turn) {
    if (bone != RP_NO_BONE) {
        rp_transform transform = rp_pose_get(pose, bone);
        transform.rotation = rp_quat_multiply(transform.rotation, turn);
        rp_pose_set(pose, bone, &transform);
    }
}

static void wear(rp_performer *performer, const rp_visage *visage) {
    const rp_role_face *face = &performer->face;
    const rp_face_expression *voice = &visage->expression;
    const rp_head_axes *axes = &face->head.axes;
    rp_vec3 nod = rp_matrix_direction(
        &(rp_matrix){axes->left, axes->up, axes->forward, {0, 0, 0}},
        (rp_vec3){voice->head_pitch + voice->chest_pitch, voice->head_yaw, voice->head_roll});
    turn_bone(performer->pose, face->head.bone, rp_quat_from_vector(nod));
    for (uint32_t index = 0; index < RP_FACE_PARTS; index++) {
        turn_bone(performer->pose, face->parts[index].bone,
                  rp_face_part_turn(face->description, visage, face->parts, index));
    }
    for (uint32_t morph = 0; morph < performer->opened->shown.morph_count; morph++) {
        if (face->morphs[morph] != RP_NO_NAME) {
            float added = rp_morph_weight_of(&face->description->morphs[face->morphs[morph]],
                                             voice->channels);
            performer->weights[morph] = rp_min(performer->weights[morph] + added, 1);
        }
    }
}

void rp_moment_face(const rp_cutscene_moment *moment, uint32_t role) {
    rp_opened_cutscene *cutscene = moment->cutscene;
    rp_performer *performer = &cutscene->performers[role];
    const rp_cutscene_track *track = moment->loaded->parts[role].tracks[RP_TRACK_FACE];
    if (!performer->face.is_given && track == NULL) {
        return;
    }
    const rp_screenplay_span *line = line_of(moment, role);
    double rate = cutscene->screenplay->rate;
    rp_face_direction direction = {
        .face = performer->role->face,
        .track = line != NULL
                     ? rp_track_line_art(cutscene->art, line->track, &moment->languages).track
                     : NULL,
        .seconds = moment->frame / rate,
        .seed = role + 1,
        .gaze = rp_vector_of(gaze_of(moment, performer, track)),
        .valence = rp_moment_number(moment, track, RP_SET_VALENCE),
        .arousal = rp_moment_number(moment, track, RP_SET_AROUSAL)};
    rp_visage visage =
        rp_art_visage(cutscene->art, &direction, line != NULL ? line->frame / rate : 0);
    wear(performer, &visage);
}
