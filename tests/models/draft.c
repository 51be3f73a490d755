#include "models/draft.h"

#include <stdlib.h>

void draft_reset(draft *file) {
    uint64_t random = file->random;
    rp_arena_release(&file->arena);
    rp_files_release(&file->files);
    rp_report_release(&file->report);
    free(file->binary.items);
    free(file->views.items);
    free(file->accessors.items);
    *file =
        (draft){.content = {.files = &file->files, .arena = &file->arena, .report = &file->report},
                .random = random};
}

int draft_set_up(void **state) {
    *state = rp_allocate(1, sizeof(draft));
    draft_reset(*state);
    return 0;
}

int draft_tear_down(void **state) {
    draft_reset(*state);
    free(*state);
    return 0;
}

float draft_random(draft *file, float low, float high) {
    return low + (high - low) * (float)(rp_scramble(++file->random) >> 40) / (1 << 24);
}

uint32_t draft_view(draft *file, const void *bytes, size_t size, const char *more) {
    rp_text_add(&file->views,
                rp_arena_format(&file->arena, "%s{`buffer`:0,`byteOffset`:%u,`byteLength`:%zu%s}",
                                file->view_count > 0 ? "," : "", file->binary.count, size, more));
    rp_text_add_bytes(&file->binary, bytes, size);
    rp_text_add_bytes(&file->binary, "\0\0\0", (0 - size) % 4);
    return file->view_count++;
}

uint32_t draft_accessor(draft *file, const char *members) {
    rp_text_add(&file->accessors, rp_arena_format(&file->arena, "%s{%s}",
                                                  file->accessor_count > 0 ? "," : "", members));
    return file->accessor_count++;
}

uint32_t draft_data(draft *file, const void *bytes, size_t size, uint32_t component_type,
                    uint32_t width, const char *more) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    size_t component_size = (size_t)1 << ((component_type - 5120) / 2 - (component_type == 5126));
    return draft_accessor(
        file, rp_arena_format(&file->arena,
                              "`bufferView`:%u,`componentType`:%u,`count`:%zu,`type`:`%s`%s",
                              draft_view(file, bytes, size, ""), component_type,
                              size / component_size / width, types[width], more));
}

static char *quoted(draft *file, const char *text) {
    char *json = rp_arena_copy(&file->arena, text, strlen(text));
    for (char *mark = strchr(json, '`'); mark != NULL; mark = strchr(mark, '`')) {
        *mark = '"';
    }
    return json;
}

void draft_add_text(draft *file, const char *path, const char *text) {
    rp_files_add(&file->files, path, NULL, quoted(file, text), strlen(text));
}

static void add_word(rp_text *bytes, size_t word) {
    rp_text_add_bytes(bytes, (const char *)&(uint32_t){(uint32_t)word}, 4);
}

static const char *text_of(const rp_text *text) {
    return text->count > 0 ? text->items : "";
}

void draft_add_glb(draft *file, const char *path, const char *members) {
    const char *json =
        quoted(file, rp_arena_format(&file->arena,
                                     "{`asset`:{`version`:`2.0`},`buffers`:[{`byteLength`:%u}],"
                                     "`bufferViews`:[%s],`accessors`:[%s],%s}   ",
                                     file->binary.count, text_of(&file->views),
                                     text_of(&file->accessors), members));
    size_t json_size = strlen(json) / 4 * 4;
    rp_text bytes = {0};
    rp_text_add(&bytes, "glTF");
    add_word(&bytes, 2);
    add_word(&bytes, 28 + json_size + file->binary.count);
    add_word(&bytes, json_size);
    rp_text_add(&bytes, "JSON");
    rp_text_add_bytes(&bytes, json, json_size);
    add_word(&bytes, file->binary.count);
    rp_text_add_bytes(&bytes, "BIN", 4);
    rp_text_add_bytes(&bytes, text_of(&file->binary), file->binary.count);
    rp_files_add(&file->files, path, NULL, bytes.items, bytes.count);
    free(bytes.items);
}

static void assert_no_findings(draft *file) {
    if (file->report.findings.count > 0) {
        fail_msg("%s", rp_report_describe(&file->report, file->report.findings.items));
    }
}

const rp_model *draft_load(draft *file, const char *members) {
    draft_add_glb(file, DRAFT_PATH, members);
    const rp_model *model = rp_model_load(&file->content, DRAFT_PATH, DRAFT_PLACE);
    assert_no_findings(file);
    assert_non_null(model);
    return model;
}

const char *draft_error(draft *file) {
    assert_int_equal(file->report.error_count, 1);
    return rp_report_describe(&file->report, file->report.findings.items);
}

const rp_matrix *draft_pose(draft *file, const rp_model *model, uint32_t animation, float seconds) {
    const rp_skeleton *skeleton = &model->skeleton;
    const rp_keys *keys = rp_model_bake(&file->content, model, animation, skeleton, DRAFT_PLACE);
    assert_no_findings(file);
    rp_pose *pose = rp_pose_create(&file->arena, skeleton);
    rp_pose_sample(pose, keys, seconds);
    rp_matrix *by_bone = RP_ARENA_NEW(&file->arena, rp_matrix, skeleton->bone_count);
    rp_matrix *by_node = RP_ARENA_NEW(&file->arena, rp_matrix, skeleton->bone_count);
    rp_pose_to_model(pose, &RP_IDENTITY, by_bone);
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        assert_true(skeleton->bones[bone].node < skeleton->bone_count);
        by_node[skeleton->bones[bone].node] = by_bone[bone];
    }
    return by_node;
}
