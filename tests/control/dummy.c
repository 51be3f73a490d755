#include "control/dummy.h"

#include "base/hash.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    int parent;
    rp_vec3 place;
} joint;

// The limbs' bones are not in depth-first order. The tail is never hit.
static const joint joints[DUMMY_BONES] = {
    {"root", -1, {0, 0, 0}},
    {"hips", 0, {0, 0.95F, 0}},
    {"spine", 1, {0, 1.1F, 0}},
    {"chest", 2, {0, 1.3F, 0}},
    {"neck", 3, {0, 1.5F, 0}},
    {"head", 4, {0, 1.6F, 0}},
    {"left_shoulder", 3, {0.05F, 1.45F, 0}},
    {"right_shoulder", 3, {-0.05F, 1.45F, 0}},
    {"left_upper_arm", 6, {0.2F, 1.45F, 0}},
    {"right_upper_arm", 7, {-0.2F, 1.45F, 0}},
    {"left_forearm", 8, {0.2F, 1.15F, 0}},
    {"right_forearm", 9, {-0.2F, 1.15F, 0}},
    {"left_hand", 10, {0.2F, 1.15F, 0.25F}},
    {"right_hand", 11, {0, 1.15F, 0.15F}},
    {"left_thigh", 1, {0.1F, 0.9F, 0}},
    {"right_thigh", 1, {-0.1F, 0.9F, 0}},
    {"left_shin", 14, {0.1F, 0.5F, 0.08F}},
    {"right_shin", 15, {-0.1F, 0.5F, 0.08F}},
    {"left_foot", 16, {0.1F, ANKLE_HEIGHT, 0}},
    {"right_foot", 17, {-0.1F, ANKLE_HEIGHT, 0}},
    {"left_toe", 18, {0.1F, 0.02F, 0.13F}},
    {"right_toe", 19, {-0.1F, 0.02F, 0.13F}},
    {"tail0", 1, {0, 0.95F, -0.1F}},
    {"tail1", 22, {0, 0.95F, -0.3F}},
    {"tail2", 23, {0, 0.95F, -0.5F}},
    {"tail3", 24, {0, 0.95F, -0.7F}},
    {"tail4", 25, {0, 0.95F, -0.9F}},
    {"tail5", 26, {0, 0.95F, -1.1F}},
    {"tail6", 27, {0, 0.95F, -1.3F}},
};

rp_vec3 random_vector(uint32_t *generator, float reach) {
    rp_vec3 vector;
    vector.x = 2 * rp_random_fraction(generator) - 1;
    vector.y = 2 * rp_random_fraction(generator) - 1;
    vector.z = 2 * rp_random_fraction(generator) - 1;
    return rp_vec3_scale(vector, reach);
}

static const char *with_quotes(dummy *actor, const char *text) {
    char *copy = rp_arena_copy(&actor->arena, text, strlen(text));
    for (char *at = strchr(copy, '\''); at != NULL; at = strchr(at, '\'')) {
        *at = '"';
    }
    return copy;
}

static rp_content content_of(dummy *actor) {
    return (rp_content){.files = &actor->files, .arena = &actor->arena, .report = &actor->report};
}

static const rp_value *list_in_object(dummy *actor, const char *start, const char *entries) {
    const char *text =
        with_quotes(actor, rp_arena_format(&actor->arena, "{%s[\n%s]}", start, entries));
    rp_file file = {"a.json", "a.json", (const uint8_t *)text, strlen(text)};
    rp_content content = content_of(actor);
    return rp_content_json(&content, &file);
}

static void expect_no_errors(dummy *actor) {
    if (actor->report.error_count > 0) {
        fail_msg("%s", rp_report_describe(&actor->report, &actor->report.findings.items[0]));
    }
}

static rp_matrix frame_of(const dummy *actor, dummy_build build, int index) {
    if (index < 0) {
        return actor->rig.placement;
    }
    uint32_t generator = rp_hash_pair(build.seed, (uint32_t)index);
    rp_transform frame = {joints[index].place,
                          rp_quat_from_vector(random_vector(&generator, 2)),
                          {build.is_mirrored ? -0.02F : 0.02F, 0.02F, 0.02F}};
    if (build.has_straight_legs && strstr(joints[index].name, "shin") != NULL) {
        frame.translation.z = 0;
    }
    return rp_matrix_of(&frame);
}

static const char *append_entry(dummy *actor, const char *list, int entry) {
    return rp_arena_format(&actor->arena, "%s%s%d", list, list[0] != '\0' ? "," : "", entry);
}

static const char *node_text(dummy *actor, dummy_build build, int index) {
    rp_matrix parent = frame_of(actor, build, joints[index].parent);
    rp_matrix inverse = rp_matrix_inverse(&parent);
    rp_matrix own = frame_of(actor, build, index);
    own = rp_matrix_multiply(&inverse, &own);
    rp_transform local = rp_matrix_decompose(&own);
    const char *children = "";
    for (int child = 0; child < DUMMY_BONES; child++) {
        children = joints[child].parent == index ? append_entry(actor, children, child) : children;
    }
    return rp_arena_format(&actor->arena,
                           "{'name':'%s','children':[%s],'translation':[%.9g,%.9g,%.9g],"
                           "'rotation':[%.9g,%.9g,%.9g,%.9g],'scale':[%.9g,%.9g,%.9g]}",
                           joints[index].name, children, local.translation.x, local.translation.y,
                           local.translation.z, local.rotation.x, local.rotation.y,
                           local.rotation.z, local.rotation.w, local.scale.x, local.scale.y,
                           local.scale.z);
}

static void load_model(dummy *actor, dummy_build build) {
    const char *nodes = node_text(actor, build, 0);
    const char *indices = "0";
    for (int index = 1; index < DUMMY_BONES; index++) {
        nodes = rp_arena_format(&actor->arena, "%s,%s", nodes, node_text(actor, build, index));
        indices = append_entry(actor, indices, index);
    }
    const char *text = with_quotes(
        actor, rp_arena_format(&actor->arena,
                               "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
                               "'nodes':[%s],'skins':[{'joints':[%s]}]}",
                               nodes, indices));
    rp_files_add(&actor->files, "models/dummy.gltf", NULL, text, strlen(text));
    rp_content content = content_of(actor);
    actor->rig.model = rp_model_load(&content, "models/dummy.gltf", (rp_place){"a.json", 1, 1});
    expect_no_errors(actor);
}

static void define_rig(dummy *actor, dummy_build build) {
    rp_rig *rig = &actor->rig;
    rig->placement =
        rp_matrix_of(&(rp_transform){{0, 0, 0}, rp_quat_about(RP_UP, 2), {0.5F, 0.5F, 0.5F}});
    load_model(actor, build);
    uint16_t *bones = RP_ARENA_NEW(&actor->arena, uint16_t, DUMMY_BONES);
    uint16_t *hit_bones = RP_ARENA_NEW(&actor->arena, uint16_t, DUMMY_BONES);
    for (uint32_t bone = 0; bone < DUMMY_BONES; bone++) {
        const char *name = rig->model->skeleton.bones[bone].name;
        bones[rp_names_add(&rig->bone_names, name)] = (uint16_t)bone;
        rp_names_add(&rig->role_names, name);
        if (!build.is_never_hit && strstr(name, "tail") == NULL) {
            hit_bones[rig->hit_bones.count++] = (uint16_t)bone;
        }
    }
    rig->named_bones = bones;
    rig->role_bones = bones;
    rig->hit_bones.items = hit_bones;
}

dummy *dummy_try(dummy_build build, const char *nodes) {
    dummy *actor = rp_allocate(1, sizeof *actor);
    define_rig(actor, build);
    for (; actor->rules.tag_count < 10; actor->rules.tag_count++) {
        rp_names_add(&actor->rules.tag_names,
                     rp_arena_format(&actor->arena, "T%u", actor->rules.tag_count));
    }
    actor->compiler = (rp_control_compiler){.arena = &actor->arena,
                                            .report = &actor->report,
                                            .rules = &actor->rules,
                                            .rig = &actor->rig};
    actor->control = rp_control_compile(&actor->compiler, list_in_object(actor, "'nodes':", nodes));
    actor->memory = rp_control_memory_create(&actor->arena, actor->control, &actor->rig);
    actor->clip = rp_pose_create(&actor->arena, &actor->rig.model->skeleton);
    actor->pose = rp_pose_create(&actor->arena, &actor->rig.model->skeleton);
    rp_pose_to_model(actor->clip, &actor->rig.placement, actor->rest);
    actor->stance.footing = 1;
    actor->show.leeway = LEEWAY;
    return actor;
}

dummy *dummy_create(dummy_build build, const char *nodes) {
    dummy *actor = dummy_try(build, nodes);
    expect_no_errors(actor);
    return actor;
}

void dummy_destroy(dummy *actor) {
    rp_names_release(&actor->rig.bone_names);
    rp_names_release(&actor->rig.role_names);
    rp_names_release(&actor->rules.tag_names);
    rp_files_release(&actor->files);
    rp_report_release(&actor->report);
    rp_arena_release(&actor->arena);
    free(actor);
}

static float trace(const void *level, rp_vec3 from, rp_vec3 to, float radius) {
    return rp_level_trace(level, from, to, radius);
}

void dummy_set_level(dummy *actor, const char *shapes) {
    const rp_value *asset = list_in_object(actor, "'spawns':[{'at':[0,9,0]}],'shapes':", shapes);
    rp_content content = content_of(actor);
    actor->stance.ground = (rp_ground){rp_level_compile(&content, asset), trace};
    expect_no_errors(actor);
}

void dummy_set_clip(dummy *actor, const char *nodes) {
    const rp_control *control =
        rp_control_compile(&actor->compiler, list_in_object(actor, "'nodes':", nodes));
    rp_pose_rest(actor->clip);
    rp_control_shape(control, &actor->rig, &actor->stance, actor->clip, actor->shaped);
}

static void check_pose(const dummy *actor) {
    rp_matrix expected[DUMMY_BONES];
    rp_pose_to_model(actor->pose, &actor->rig.placement, expected);
    assert_memory_equal(expected, actor->shown, sizeof expected);
    uint16_t hips = dummy_bone(actor, "hips");
    for (uint32_t bone = 0; bone < DUMMY_BONES; bone++) {
        uint16_t parent = actor->rig.model->skeleton.bones[bone].parent;
        if (parent != RP_NO_BONE && bone != hips) {
            assert_near(rp_vec3_distance(actor->shown[bone].origin, actor->shown[parent].origin),
                        rp_vec3_distance(actor->rest[bone].origin, actor->rest[parent].origin),
                        1e-5);
        }
    }
    for (uint32_t index = 0; index < actor->rig.hit_bones.count; index++) {
        uint16_t bone = actor->rig.hit_bones.items[index];
        assert_at(actor->shown[bone].origin, actor->shaped[bone].origin, actor->show.leeway);
    }
}

void dummy_frame(dummy *actor, float elapsed_seconds) {
    rp_pose_copy(actor->pose, actor->clip);
    rp_control_shape(actor->control, &actor->rig, &actor->stance, actor->pose, actor->shaped);
    memcpy(actor->shown, actor->shaped, sizeof actor->shown);
    actor->show.elapsed_seconds = elapsed_seconds;
    actor->show.seconds += elapsed_seconds;
    rp_control_show(actor->control, &actor->rig, &actor->stance, &actor->show, actor->memory,
                    actor->pose, actor->shown);
    actor->show.is_teleported = false;
    check_pose(actor);
}

void dummy_wait(dummy *actor, float seconds, int frame_rate) {
    for (int frame = 0; frame < rp_round(seconds * (float)frame_rate); frame++) {
        dummy_frame(actor, 1 / (float)frame_rate);
    }
}

uint16_t dummy_bone(const dummy *actor, const char *name) {
    uint16_t bone = rp_rig_role(&actor->rig, name);
    assert_int_not_equal(bone, RP_NO_BONE);
    return bone;
}

rp_vec3 dummy_place(const dummy *actor, const char *name) {
    return actor->shown[dummy_bone(actor, name)].origin;
}

rp_vec3 dummy_world_place(const dummy *actor, const char *name) {
    rp_quat facing = rp_quat_about(RP_UP, actor->stance.facing);
    return rp_vec3_add(actor->stance.position, rp_quat_rotate(facing, dummy_place(actor, name)));
}

rp_vec3 dummy_direction(const dummy *actor, const char *name, rp_vec3 at_rest) {
    uint16_t bone = dummy_bone(actor, name);
    rp_matrix inverse = rp_matrix_inverse(&actor->rest[bone]);
    return rp_matrix_direction(&actor->shown[bone], rp_matrix_direction(&inverse, at_rest));
}

rp_vec3 dummy_rest_place(const dummy *actor, const char *name) {
    return actor->rest[dummy_bone(actor, name)].origin;
}

float dummy_difference(const rp_matrix *first, const rp_matrix *second) {
    float furthest = 0;
    for (uint32_t bone = 0; bone < DUMMY_BONES; bone++) {
        furthest = rp_max(furthest, rp_vec3_distance(first[bone].origin, second[bone].origin));
    }
    return furthest;
}
