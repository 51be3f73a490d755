// Takes in one delivered motion or camera again.
#include "cutscene/curve.h"
#include "cutscene/cut_list_edit.h"
#include "cutscene/edit.h"
#include "cutscene/motion_files.h"

static const char *stem_of(rp_edit *edit, const char *who, const char *scene, const char *cut) {
    return rp_arena_format(edit->arena, "%s_%s_%s", who, scene, cut);
}

// `role` is NULL for the camera. NULL if there is none.
static rp_delivery *find_delivery(rp_edit *edit, rp_deliveries *deliveries, const char *role,
                                  const char *scene, const char *cut) {
    const char *const *cameras = RP_WORDS("camera", "cam", edit->lists.camera_name);
    const char *const *roles = RP_WORDS(role);
    rp_delivery *found = NULL;
    for (const char *const *who = role != NULL ? roles : cameras; found == NULL && *who != NULL;
         who++) {
        found = rp_delivery_find(deliveries, stem_of(edit, *who, scene, cut));
    }
    return found;
}

uint32_t rp_edit_camera_frames(rp_edit *edit, const char *scene, const char *cut) {
    rp_deliveries deliveries;
    rp_deliveries_open(&deliveries, edit->transaction, NULL);
    rp_delivery *delivery = find_delivery(edit, &deliveries, NULL, scene, cut);
    const char *path = delivery != NULL ? rp_delivery_take(&deliveries, delivery) : NULL;
    rp_delivered_camera camera;
    bool has_keys = path != NULL && rp_delivered_camera_read(&camera, edit->transaction, path) &&
                    camera.keys.has_keys;
    rp_deliveries_close(&deliveries, false);
    if (!has_keys) {
        return 0;
    }
    double frames = (camera.keys.last_seconds - camera.keys.first_seconds) * rp_edit_rate(edit);
    return (uint32_t)fmin(round(frames) + 1, RP_MAX_CUTSCENE_FRAMES);
}

// The delivery's other form, as FBX or as glTF, goes too: it would be read in the new one's place.
static void replace_delivery(rp_edit *edit, const rp_delivery *old, const char *stem,
                             const char *file) {
    const char *source = rp_motion_locate(edit->transaction, file);
    if (source == NULL) {
        return;
    }
    const char *usual = rp_arena_format(edit->arena, "%s.", stem);
    const char *path =
        rp_with_extension(edit->arena, old->path != NULL ? old->path : usual, strrchr(source, '.'));
    if (old->path != NULL && rp_path_has_extension(old->path, ".gltf")) {
        rp_transaction_remove(edit->transaction, rp_with_extension(edit->arena, old->path, ".bin"));
    }
    rp_motion_copy(edit->transaction, source, path);
    const char *const forms[] = {old->path, old->rival};
    for (size_t index = 0; index < RP_COUNT_OF(forms); index++) {
        if (forms[index] != NULL && strcmp(forms[index], path) != 0) {
            rp_transaction_remove(edit->transaction, forms[index]);
        }
    }
}

// A new motion goes beside its cut's camera.
static const char *stem_beside(rp_edit *edit, const rp_delivery *camera, const char *stem) {
    return camera != NULL ? rp_path_join(edit->arena, rp_folder_of(edit->arena, camera->path), stem)
                          : stem;
}

static void deliver(rp_edit *edit, const rp_edited_cut *cut, const char *role, const char *file) {
    const char *scene = rp_edit_scene(edit, cut->index);
    const char *stem = stem_of(edit, role != NULL ? role : "camera", scene, cut->name);
    rp_deliveries deliveries;
    rp_deliveries_open(&deliveries, edit->transaction, NULL);
    const rp_delivery *old = find_delivery(edit, &deliveries, role, scene, cut->name);
    if (file != NULL) {
        const rp_delivery *camera = find_delivery(edit, &deliveries, NULL, scene, cut->name);
        replace_delivery(edit, old != NULL ? old : &(rp_delivery){0},
                         stem_beside(edit, camera, stem), file);
    } else if (old == NULL) {
        rp_report_error(edit->report, edit->lists.cuts[cut->index].row->place,
                        "there is no %s.glb, .gltf or .fbx; name the file to import", stem);
    } else {
        edit->options.reimported = old->path;
    }
    rp_deliveries_close(&deliveries, false);
}

static void warn_if_overridden(rp_edit *edit, const rp_edited_cut *cut, const char *role) {
    rp_document file;
    const rp_value *track = rp_edit_find_track(edit, &file, cut->name, RP_CUT_FILE,
                                               role != NULL ? "animation" : "camera", role);
    const rp_value *key = rp_value_member(track, role != NULL ? "motion" : "position");
    if (key != NULL) {
        rp_report_warning(edit->report, key->key_place,
                          "this is kept, and takes the place of what is delivered");
    }
}

static void follow_camera(rp_edit *edit, const rp_edited_cut *cut, const rp_reimport *reimport) {
    uint32_t frames = rp_edit_camera_frames(edit, rp_edit_scene(edit, cut->index), cut->name);
    rp_document file;
    rp_document_open(&file, edit->transaction, rp_edit_cut_path(edit, cut->name, RP_CUT_FILE));
    const rp_value *lock = rp_generated(&file, "locked");
    bool is_as_before = frames == rp_member_number(rp_generated(&file, "sources"), "camera_frames");
    if (frames == 0 || frames == cut->frames || (is_as_before && !reimport->accepts_length)) {
        return;
    }
    if (reimport->accepts_length || (lock != NULL && !lock->flag)) {
        rp_new_length length = reimport->length;
        length.frames = frames;
        rp_edit_set_length(edit, cut, &length);
    } else {
        rp_report_error(edit->report, lock != NULL ? lock->key_place : cut->entry->place,
                        "cut %s is locked at %u frames, but this camera has %u; accept that with "
                        "--accept-length",
                        cut->name, cut->frames, frames);
    }
}

void rp_edit_reimport(rp_edit *edit, const rp_edited_cut *cut, const rp_reimport *reimport) {
    bool is_camera = rp_edit_is_camera(edit, reimport->role);
    uint32_t asset = is_camera ? RP_NO_NAME : rp_edit_find_role(edit, reimport->role);
    if (!is_camera && asset == RP_NO_NAME) {
        return;
    }
    const char *role = is_camera ? NULL : edit->lists.assets[asset].name;
    deliver(edit, cut, role, reimport->file);
    warn_if_overridden(edit, cut, role);
    if (!is_camera) {
        rp_cut_list_cast(edit->transaction, &edit->lists, cut->index, asset);
    } else if (edit->report->error_count == 0) {
        follow_camera(edit, cut, reimport);
    }
}
