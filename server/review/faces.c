#include "review/faces.h"

#include "anim/gltf.h"
#include "character/game.h"
#include "content/build.h"
#include "content/folder.h"

// Mistakes in a model are told by whatever loads it.
static void add_node_names(const rp_files *files, rp_arena *arena, rp_value *names) {
    for (const rp_file *file = files->list.items; file < files->list.items + files->list.count;
         file++) {
        if (!rp_file_has_extension(file, ".glb") && !rp_file_has_extension(file, ".gltf")) {
            continue;
        }
        rp_report ignored = {0};
        rp_content content = {.arena = &ignored.arena, .report = &ignored};
        rp_gltf gltf = {.content = &content, .file = *file};
        rp_gltf_bytes json = rp_gltf_unwrap(&gltf);
        const rp_file text = {file->path, file->shown_path, json.bytes, json.size};
        RP_EACH_VALUE (
            node,
            rp_value_member(json.size > 0 ? rp_content_json(&content, &text) : NULL, "nodes")) {
            const rp_value *name = rp_value_member(node, "name");
            if (rp_value_is(name, RP_VALUE_TEXT)) {
                rp_value_append(
                    names, rp_value_new_text(arena, name->text, strlen(name->text), names->place));
            }
        }
        rp_gltf_close(&gltf);
        rp_report_release(&ignored);
    }
}

static void review_bone(const rp_value *bone, const rp_value *names, rp_report *report) {
    RP_EACH_VALUE (name, names) {
        if (rp_value_says(bone, name->text)) {
            return;
        }
    }
    if (rp_value_is(bone, RP_VALUE_TEXT)) {
        rp_report_warning(report, bone->place, "no model has a bone \"%s\", so the face skips it",
                          bone->text);
    }
}

void rp_review_faces(const rp_files *art, const rp_files *rules, rp_report *report) {
    rp_arena arena = {0};
    rp_value names = {.kind = RP_VALUE_LIST};
    for (const rp_file *file = art->list.items; file < art->list.items + art->list.count; file++) {
        bool is_face = rp_name_begins_with(file->path, RP_ART_FOLDER "/faces/") &&
                       rp_file_has_extension(file, ".json");
        const rp_value *face =
            is_face ? rp_content_json(&(rp_content){.arena = &arena, .report = report}, file)
                    : NULL;
        const rp_value *in_outfit = rp_value_member(face, "in_outfit");
        if (!rp_value_is(in_outfit, RP_VALUE_FLAG) || !in_outfit->flag) {
            continue;
        }
        if (names.count == 0) {
            add_node_names(art, &arena, &names);
            add_node_names(rules, &arena, &names);
        }
        review_bone(rp_value_member(rp_value_member(face, "eyes"), "left"), &names, report);
        review_bone(rp_value_member(rp_value_member(face, "eyes"), "right"), &names, report);
        review_bone(rp_value_member(rp_value_member(face, "jaw"), "bone"), &names, report);
    }
    rp_arena_release(&arena);
}
