// Reads the faces and the voice tracks of a set of art into a client.
#include "character/speech.h"
#include "src/art.h"
#include "src/face.h"
#include "src/float_mode.h"

enum { COURSE_KEYS_IN_SECOND = 20, MOST_COURSE_KEYS = 256 };

typedef struct {
    const rp_game *game;
    rp_inner_art *art;
    rp_faces *faces;
    rp_arena *arena;
    rp_arena scratch; // for one file
    rp_report report;
} loader;

rp_head_axes rp_axes_in_frame(const rp_matrix *rest) {
    rp_matrix inverse = rp_matrix_inverse(rest);
    return (rp_head_axes){rp_vec3_normalize(inverse.x), rp_vec3_normalize(inverse.y),
                          rp_vec3_normalize(inverse.z)};
}

// It lasts until the next. `file` may be NULL.
static const rp_value *read_json(loader *self, const rp_file *file) {
    rp_arena_release(&self->scratch);
    rp_content content = {
        .files = &self->art->files, .arena = &self->scratch, .report = &self->report};
    return file != NULL ? rp_content_json(&content, file) : NULL;
}

// A rig in some pose.
typedef struct {
    const rp_rig *rig;
    rp_pose *pose;
    rp_matrix *matrices;
} sitter;

static rp_head_course trace_head(loader *self, const sitter *body, const rp_rig_face *face,
                                 const rp_clip *clip) {
    uint32_t count = 2 + (uint32_t)rp_min(clip->seconds * COURSE_KEYS_IN_SECOND, MOST_COURSE_KEYS);
    rp_vec3 *directions = RP_ARENA_NEW(self->arena, rp_vec3, count);
    for (uint32_t key = 0; key < count; key++) {
        rp_clip_sample(body->pose, body->rig, clip,
                       clip->seconds * (float)key / (float)(count - 1));
        rp_pose_to_model(body->pose, &body->rig->placement, body->matrices);
        directions[key] = rp_vec3_normalize(
            rp_matrix_direction(&body->matrices[face->head], face->head_axes.forward));
    }
    return (rp_head_course){directions, count};
}

static bool moves_hit_bone(const rp_rig *rig, uint16_t pivot) {
    const rp_bone *bones = rig->model->skeleton.bones;
    for (uint32_t index = 0; index < rig->hit_bones.count; index++) {
        for (uint16_t bone = rig->hit_bones.items[index]; bone != RP_NO_BONE;) {
            bone = bones[bone].parent;
            if (bone == pivot) {
                return true;
            }
        }
    }
    return false;
}

static rp_face_part bind_part(loader *self, const sitter *body, const rp_value *name,
                              bool is_in_outfit) {
    rp_face_part part = {.bone = RP_NO_BONE};
    if (!rp_expect_kind(&self->report, name, RP_VALUE_TEXT)) {
        return part;
    }
    part.name = rp_arena_format(self->arena, "%s", name->text);
    uint16_t bone = is_in_outfit ? RP_NO_BONE : rp_rig_bone(body->rig, name, &self->report);
    if (bone != RP_NO_BONE && moves_hit_bone(body->rig, bone)) {
        rp_report_error(&self->report, name->place, "\"%s\" would move a hit bone", name->text);
    } else if (bone != RP_NO_BONE) {
        part.bone = bone;
        part.axes = rp_axes_in_frame(&body->matrices[bone]);
    }
    return part;
}

const rp_value *rp_face_part_name(const rp_value *root, uint32_t part) {
    static const char *const keys[RP_FACE_PARTS] = {"left", "right", "bone"};
    return rp_value_member(rp_value_member(root, part == RP_JAW_PART ? "jaw" : "eyes"), keys[part]);
}

static void bind_parts(loader *self, const sitter *body, const rp_value *root, rp_rig_face *face) {
    const rp_value *eyes = rp_value_member(root, "eyes");
    face->is_in_outfit = rp_expect_flag(&self->report, rp_value_member(root, "in_outfit"), false);
    for (uint32_t index = 0; index < RP_FACE_PARTS; index++) {
        face->parts[index] =
            bind_part(self, body, rp_face_part_name(root, index), face->is_in_outfit);
    }
    rp_vec3 place = rp_vec3_add(body->matrices[face->head].origin, RP_USUAL_EYE_OFFSET);
    if (face->parts[0].bone != RP_NO_BONE && face->parts[1].bone != RP_NO_BONE) {
        place = rp_vec3_blend(body->matrices[face->parts[0].bone].origin,
                              body->matrices[face->parts[1].bone].origin, 0.5F);
    }
    face->eye_place = rp_expect_vector(&self->report, rp_value_member(eyes, "place"), place);
}

static void bind(loader *self, const rp_rig *rig, const rp_value *root,
                 const rp_face_description *description) {
    const rp_value *named_head = rp_value_member(root, "head");
    const rp_value usual_head = {.kind = RP_VALUE_TEXT, .text = "head", .place = root->place};
    uint16_t head = rp_rig_bone(rig, named_head != NULL ? named_head : &usual_head, &self->report);
    if (head == RP_NO_BONE) {
        return;
    }
    const rp_skeleton *skeleton = &rig->model->skeleton;
    sitter body = {rig, rp_pose_create(&self->scratch, skeleton),
                   RP_ARENA_NEW(&self->scratch, rp_matrix, skeleton->bone_count)};
    rp_pose_to_model(body.pose, &rig->placement, body.matrices);
    rp_rig_face *face = RP_ARENA_NEW(self->arena, rp_rig_face, 1);
    *face = (rp_rig_face){.description = *description,
                          .head = head,
                          .chest = rp_rig_bone(rig, rp_value_member(root, "chest"), &self->report),
                          .head_axes = rp_axes_in_frame(&body.matrices[head])};
    bind_parts(self, &body, root, face);
    for (uint32_t clip = 0; clip < self->game->clip_names.list.count; clip++) {
        if (rig->clips[clip].rig == rig->number) {
            self->faces->courses[clip] = trace_head(self, &body, face, &rig->clips[clip]);
        }
    }
    self->faces->by_rig[rig->number] = face;
}

static void give_to_rig(loader *self, const rp_value *name, const rp_value *root,
                        const rp_face_description *description) {
    uint32_t rig = rp_expect_name(&self->report, name, &self->game->rig_names, "rig");
    if (rig != RP_NO_NAME && self->faces->by_rig[rig] != NULL) {
        rp_report_error(&self->report, name->place, "the rig \"%s\" has a face already",
                        name->text);
    } else if (rig != RP_NO_NAME) {
        bind(self, &self->game->rigs[rig], root, description);
    }
}

static void load_face(loader *self, const rp_file *file) {
    const char *name = file->path + strlen(RP_FACES_FOLDER);
    const char *extension = strrchr(name, '.');
    bool is_json = extension != NULL && rp_name_compare(extension, ".json") == 0;
    const rp_value *root = rp_expect_object(&self->report, read_json(self, is_json ? file : NULL));
    if (root == NULL) {
        return;
    }
    rp_face_description description = rp_face_description_read(self->arena, &self->report, root);
    const rp_value *rigs = rp_value_member(root, "rigs");
    RP_EACH_VALUE (rig, rp_expect_list(&self->report, rigs)) {
        give_to_rig(self, rig, root, &description);
    }
    if (rigs == NULL) {
        rp_value own = {.kind = RP_VALUE_TEXT,
                        .text = rp_arena_copy(&self->scratch, name, (size_t)(extension - name)),
                        .place = root->place};
        give_to_rig(self, &own, root, &description);
    }
}

static void load_track(loader *self, uint32_t line, const char *path) {
    const rp_value *root = read_json(self, rp_files_find(&self->art->files, path));
    rp_voice_track track;
    if (!rp_voice_track_read(&track, self->arena, &self->report, root)) {
        return;
    }
    track.text = "";
    rp_mood_code emotion = self->game->speech->lines[line].emotion;
    if (rp_mood_code_kind(emotion) != RP_MOOD_NONE) {
        rp_track_key key = {-RP_LINE_MARGIN_SECONDS, rp_mood_code_kind(emotion) - RP_MOOD_JOY,
                            (float)rp_mood_code_level(emotion)};
        track.emotions = (rp_track_keys){rp_arena_copy(self->arena, &key, sizeof key), 1};
    }
    self->faces->tracks[line] = rp_arena_copy(self->arena, &track, sizeof track);
}

static rp_faces *renew_faces(rp_stagecraft *stagecraft, const rp_game *game) {
    uint32_t edition = stagecraft->faces != NULL ? stagecraft->faces->edition : 0;
    rp_arena *arena = &stagecraft->face_arena;
    rp_arena_release(arena);
    rp_faces *faces = RP_ARENA_NEW(arena, rp_faces, 1);
    faces->edition = edition + 1;
    faces->courses = RP_ARENA_NEW(arena, rp_head_course, game->clip_names.list.count);
    faces->tracks = RP_ARENA_NEW(arena, const rp_voice_track *, game->line_names.list.count);
    stagecraft->faces = faces;
    return faces;
}

rp_result rp_inner_client_load_faces(rp_inner_client *client, rp_art *art) {
    rp_result result = rp_client_check_pointer(client, client);
    if (result != RP_OK) {
        return result;
    }
    result = rp_art_status(art);
    if (result != RP_OK) {
        return rp_client_fail(client, result, "the art cannot be read");
    }
    rp_stagecraft *stagecraft = rp_stagecraft_of(client->play);
    loader self = {.game = client->play->wire.game,
                   .art = rp_handle_find(RP_HANDLE_ART, art),
                   .faces = renew_faces(stagecraft, client->play->wire.game),
                   .arena = &stagecraft->face_arena};
    rp_float_mode mode;
    rp_float_mode_begin(&mode);
    for (uint32_t index = 0; index < self.art->files.list.count; index++) {
        const rp_file *file = &self.art->files.list.items[index];
        if (rp_name_begins_with(file->path, RP_FACES_FOLDER)) {
            load_face(&self, file);
        }
    }
    rp_float_mode_end(&mode);
    rp_languages languages = rp_client_languages(client);
    for (uint32_t line = 0; line < self.game->line_names.list.count; line++) {
        rp_line_art found;
        if (rp_art_line(art, self.game->line_names.list.items[line].text, &languages, &found) ==
            RP_OK) {
            load_track(&self, line, found.track);
        }
    }
    bool has_memory = rp_art_take_problems(self.art, &self.report);
    rp_arena_release(&self.scratch);
    rp_report_release(&self.report);
    return has_memory ? RP_OK : rp_client_fail(client, RP_ERROR_MEMORY, "the art cannot be read");
}
