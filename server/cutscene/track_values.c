#include "cutscene/track_values.h"

#include "cutscene/cutscene.h"

const rp_value *rp_last_track(const rp_value *tracks, const char *kind, const char *target) {
    const rp_value *found = NULL;
    RP_EACH_VALUE (track, tracks) {
        const rp_value *named = rp_value_member(track, "target");
        bool has_target = target == NULL || (rp_value_is(named, RP_VALUE_TEXT) &&
                                             rp_name_compare(named->text, target) == 0);
        found = has_target && rp_value_says(rp_value_member(track, "kind"), kind) ? track : found;
    }
    return found;
}

rp_value *rp_add_track(rp_arena *arena, rp_value *tracks, const char *kind, const char *target) {
    rp_value *track = rp_add_value(arena, tracks, NULL, RP_VALUE_OBJECT);
    rp_add_text(arena, track, "kind", kind);
    if (target != NULL) {
        rp_add_text(arena, track, "target", target);
    }
    return track;
}

static const rp_value *track_like(const rp_document *file, const rp_value *track) {
    const rp_value *target = rp_value_member(track, "target");
    return rp_last_track(rp_value_member(file->root, "tracks"),
                         rp_value_member(track, "kind")->text,
                         target != NULL ? target->text : NULL);
}

static void append_track(rp_document *file, const rp_value *track) {
    rp_arena *arena = &file->transaction->arena;
    if (file->root->count == 0) {
        rp_document_set(file, file->root, "version",
                        rp_add_number(arena, NULL, NULL, RP_SCREENPLAY_VERSION));
    }
    if (rp_value_member(file->root, "tracks") == NULL) {
        rp_document_set(file, file->root, "tracks", rp_add_value(arena, NULL, NULL, RP_VALUE_LIST));
    }
    const rp_value *tracks =
        rp_expect_list(file->transaction->report, rp_value_member(file->root, "tracks"));
    if (tracks != NULL) {
        rp_document_append(file, tracks, track);
    }
}

void rp_document_put_track(rp_document *file, const rp_value *track,
                           const char *const *dropped_keys) {
    if (file->root == NULL) {
        return;
    }
    if (track_like(file, track) == NULL) {
        append_track(file, track);
        return;
    }
    for (const char *const *key = dropped_keys; *key != NULL; key++) {
        const rp_value *old = rp_value_member(track_like(file, track), *key);
        if (old != NULL && rp_value_member(track, *key) == NULL) {
            rp_document_remove(file, old);
        }
    }
    RP_EACH_VALUE (member, track) {
        if (strcmp(member->key, "target") != 0) {
            rp_document_set(file, track_like(file, track), member->key, member);
        }
    }
}
