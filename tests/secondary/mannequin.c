#include "secondary/mannequin.h"

enum { MOST_BONES = 128 };

typedef struct {
    rp_arena *arena;
    rp_bone *bones;
    uint16_t count;
} builder;

static uint16_t add_bone(builder *self, const char *name, uint16_t parent, rp_vec3 offset) {
    self->bones[self->count] =
        (rp_bone){name, self->count, parent, {offset, RP_NO_ROTATION, {1, 1, 1}}};
    return self->count++;
}

static void add_chain(builder *self, const char *stem, uint16_t parent, rp_vec3 start, rp_vec3 step,
                      uint32_t bone_count) {
    for (uint32_t index = 0; index <= bone_count; index++) {
        parent = add_bone(self, rp_arena_format(self->arena, "%s%u", stem, index), parent,
                          index == 0 ? start : step);
    }
}

static void build(mannequin *self, const mannequin_options *options) {
    builder all = {&self->arena, RP_ARENA_NEW(&self->arena, rp_bone, MOST_BONES), 0};
    uint16_t hips = add_bone(&all, "hips", RP_NO_BONE, (rp_vec3){0, 1, 0});
    uint16_t thigh = add_bone(&all, "thigh", hips, (rp_vec3){0.1F, -0.1F, 0});
    add_bone(&all, "shin", thigh, (rp_vec3){0, -0.4F, 0});
    uint16_t arm = add_bone(&all, "arm", hips, (rp_vec3){0.2F, 0.5F, 0});
    uint16_t forearm = add_bone(&all, "forearm", arm, (rp_vec3){0.3F, 0, 0});
    add_bone(&all, "hand", forearm, (rp_vec3){0.3F, 0, 0});
    uint16_t pouch = add_bone(&all, "pouch", hips, (rp_vec3){-0.2F, 0, 0});
    add_bone(&all, "pouch_end", pouch, (rp_vec3){0, -0.2F, 0});
    self->rig = rp_skeleton_create(&self->arena, all.bones, all.count);

    uint16_t hook = add_bone(&all, "hook", hips, (rp_vec3){0, 2, 0});
    add_bone(&all, "wrist", forearm, (rp_vec3){0.15F, 0, 0});
    add_bone(&all, "deltoid", arm, (rp_vec3){0.1F, 0, 0});
    add_bone(&all, "tasset", hips, (rp_vec3){0.1F, 0, 0.15F});
    for (uint32_t chain = 0; chain < 8; chain++) {
        rp_vec3 start = rp_vec3_scale(rp_vec3_facing((float)chain * RP_PI / 4, 0), 0.2F);
        add_chain(&all, rp_arena_format(&self->arena, "coat%u_", chain), hips, start,
                  (rp_vec3){0, -0.2F, 0}, 3);
    }
    add_chain(&all, "rope", hook, (rp_vec3){0}, options->rope_step, options->rope_bones);
    self->model.skeleton = rp_skeleton_create(&self->arena, all.bones, all.count);
}

static const rp_value *parse(mannequin *self, const char *text) {
    char *json = rp_arena_format(&self->arena, "%s", text);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    rp_files files = {0};
    rp_files_add(&files, "art/coat.json", NULL, json, strlen(json));
    rp_content content = {.files = &files, .arena = &self->arena, .report = &self->report};
    const rp_value *value = rp_content_json(&content, files.list.items);
    rp_files_release(&files);
    return value;
}

mannequin *mannequin_open(const mannequin_options *options) {
    static const uint16_t hit_bones[] = {2, 5};
    mannequin *self = rp_allocate(1, sizeof *self);
    build(self, options);
    rp_outfit_recipe recipe = {.skeleton = &self->rig,
                               .placement = RP_IDENTITY,
                               .hit_bones = {.items = hit_bones, .count = RP_COUNT_OF(hit_bones)},
                               .model = &self->model,
                               .description = parse(self, options->file),
                               .nodes = options->nodes};
    self->outfit = rp_outfit_compile(&self->arena, &self->report, &recipe);
    if (self->report.error_count > 0 && !options->has_mistakes) {
        fail_msg("%s", rp_report_describe(&self->report, self->report.findings.items));
    }
    self->wearer = rp_wearer_create(&self->arena, self->outfit);
    self->pose = rp_pose_create(&self->arena, &self->rig);
    self->frame = (rp_swing_frame){.rotation = RP_NO_ROTATION, .ground = -50};
    mannequin_frame(self, 0);
    return self;
}

void mannequin_close(mannequin *self) {
    rp_report_release(&self->report);
    rp_arena_release(&self->arena);
    rp_free(self);
}

void mannequin_frame(mannequin *self, float seconds) {
    rp_matrix matrices[MOST_BONES];
    rp_pose_to_model(self->pose, &RP_IDENTITY, matrices);
    self->frame.seconds = seconds;
    rp_wearer_advance(self->wearer, self->pose, matrices, &self->frame);
}

void mannequin_wait(mannequin *self, float seconds) {
    for (int32_t frame = 0; frame < rp_round(seconds * 60); frame++) {
        mannequin_frame(self, 1.0F / 60);
    }
}

static uint16_t number_of(const mannequin *self, const char *bone) {
    uint16_t number = rp_outfit_find_bone(self->outfit, bone);
    assert_int_not_equal(number, RP_NO_BONE);
    return number;
}

void mannequin_turn(mannequin *self, const char *bone, rp_quat turn) {
    rp_transform transform = rp_pose_get(self->pose, number_of(self, bone));
    transform.rotation = turn;
    rp_pose_set(self->pose, number_of(self, bone), &transform);
}

void mannequin_shift(mannequin *self, const char *bone, rp_vec3 shift) {
    uint16_t number = number_of(self, bone);
    rp_transform transform = rp_pose_get(self->pose, number);
    transform.translation = rp_vec3_add(self->rig.bones[number].rest.translation, shift);
    rp_pose_set(self->pose, number, &transform);
}

rp_matrix matrix_of(const mannequin *self, const char *bone) {
    return rp_wearer_matrix(self->wearer, number_of(self, bone));
}

rp_vec3 place_of(const mannequin *self, const char *bone) {
    return matrix_of(self, bone).origin;
}

rp_vec3 rope_place(const mannequin *self, uint32_t joint) {
    return rp_wearer_matrix(self->wearer, number_of(self, "rope0") + joint).origin;
}

rp_vec3 coat_place(const mannequin *self, uint32_t chain, uint32_t joint) {
    return rp_wearer_matrix(self->wearer, number_of(self, "coat0_0") + chain % 8 * 4 + joint)
        .origin;
}

rp_quat degrees_about(rp_vec3 axis, float degrees) {
    return rp_quat_about(axis, degrees * RP_RADIANS_PER_DEGREE);
}

float degrees_between(rp_vec3 first, rp_vec3 second) {
    return atan2f(rp_vec3_length(rp_vec3_cross(first, second)), rp_vec3_dot(first, second)) /
           RP_RADIANS_PER_DEGREE;
}
