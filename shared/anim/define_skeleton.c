// A rig's model, and the names by which its bones are known.
#include "anim/library.h"

uint16_t rp_rig_role(const rp_rig *rig, const char *role) {
    uint32_t number = rp_names_find(&rig->role_names, role);
    return number != RP_NO_NAME ? rig->role_bones[number] : RP_NO_BONE;
}

static uint16_t bone_named(const rp_rig *rig, const rp_value *name, rp_report *report) {
    uint32_t number = rp_expect_name(report, name, &rig->bone_names, "bone");
    return number != RP_NO_NAME ? rig->named_bones[number] : RP_NO_BONE;
}

uint16_t rp_rig_bone(const rp_rig *rig, const rp_value *name, rp_report *report) {
    if (rp_value_is(name, RP_VALUE_TEXT) &&
        rp_names_find(&rig->role_names, name->text) != RP_NO_NAME) {
        return rp_rig_role(rig, name->text);
    }
    return bone_named(rig, name, report);
}

// Of two bones with one name, the first has it.
static void name_bones(rp_arena *arena, rp_rig *rig) {
    const rp_skeleton *skeleton = &rig->model->skeleton;
    uint16_t *bones = RP_ARENA_NEW(arena, uint16_t, skeleton->bone_count);
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        const char *name = skeleton->bones[bone].name;
        if (name[0] != '\0' && rp_names_find(&rig->bone_names, name) == RP_NO_NAME) {
            bones[rp_names_add(&rig->bone_names, name)] = (uint16_t)bone;
        }
    }
    rig->named_bones = bones;
}

static void define_roles(rp_compiler *compiler, rp_rig *rig, const rp_value *value) {
    const rp_value *roles = rp_expect_object(compiler->report, value);
    uint16_t *bones = RP_ARENA_NEW(compiler->arena, uint16_t, rp_value_count(roles));
    rig->role_bones = bones;
    RP_EACH_VALUE (role, roles) {
        bones[rp_names_add(&rig->role_names, role->key)] = bone_named(rig, role, compiler->report);
    }
}

static void define_hit_bones(rp_compiler *compiler, rp_rig *rig, const rp_value *value) {
    const rp_skeleton *skeleton = &rig->model->skeleton;
    bool is_hit[RP_MAX_BONES] = {0};
    RP_EACH_VALUE (name, rp_expect_list(compiler->report, value)) {
        uint16_t bone = rp_rig_bone(rig, name, compiler->report);
        if (bone != RP_NO_BONE) {
            is_hit[bone] = true;
        }
    }
    for (uint32_t role = 0; value == NULL && role < rig->role_names.list.count; role++) {
        for (uint16_t bone = rig->role_bones[role]; bone != RP_NO_BONE;
             bone = skeleton->bones[bone].parent) {
            is_hit[bone] = true;
        }
    }
    uint16_t *bones = RP_ARENA_NEW(compiler->arena, uint16_t, skeleton->bone_count);
    rig->hit_bones.items = bones;
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        if (is_hit[bone]) {
            bones[rig->hit_bones.count++] = (uint16_t)bone;
        }
    }
}

static void find_root(rp_rig *rig) {
    const rp_bone *bones = rig->model->skeleton.bones;
    rig->root = rp_rig_role(rig, "root");
    rig->root = rig->root != RP_NO_BONE ? rig->root : rp_rig_role(rig, "hips");
    rp_matrix parent = RP_IDENTITY;
    for (uint16_t bone = rig->root != RP_NO_BONE ? bones[rig->root].parent : RP_NO_BONE;
         bone != RP_NO_BONE; bone = bones[bone].parent) {
        rp_matrix local = rp_matrix_of(&bones[bone].rest);
        parent = rp_matrix_multiply(&local, &parent);
    }
    rig->root_parent = rp_matrix_multiply(&rig->placement, &parent);
    rig->root_parent_inverse = rp_matrix_inverse(&rig->root_parent);
}

void rp_define_skeleton(rp_library *library, rp_rig *rig, const rp_value *value) {
    rp_compiler *compiler = library->compiler;
    rp_report *report = compiler->report;
    float scale = rp_expect_number(report, rp_value_member(value, "scale"), 1e-6F, 1e6F, 1);
    float yaw = rp_expect_number(report, rp_value_member(value, "yaw"), -360, 360, 0);
    rig->placement = rp_matrix_of(
        &(rp_transform){.rotation = rp_quat_about((rp_vec3){0, 1, 0}, yaw * RP_RADIANS_PER_DEGREE),
                        .scale = {scale, scale, scale}});
    rig->model = rp_library_model(library, rp_expect_member(report, value, "model"));
    if (rig->model == NULL) {
        return;
    }
    name_bones(compiler->arena, rig);
    define_roles(compiler, rig, rp_value_member(value, "roles"));
    define_hit_bones(compiler, rig, rp_value_member(value, "hit_bones"));
    find_root(rig);
}
