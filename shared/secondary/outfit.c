// Joins a model's bones to a rig's, and reads the top of the file that describes them.
#include "secondary/outfit_reader.h"

enum { FORMAT_VERSION = 1 };

static const rp_shape file_shape = {
    "file of secondary motion", RP_WORDS("$schema", "version", "colliders", "helpers", "physics")};

const rp_shape *const rp_outfit_shapes[] = {
    &file_shape,          &rp_collider_shape,  &rp_helper_shapes[0], &rp_helper_shapes[1],
    &rp_helper_shapes[2], &rp_cloth_shapes[0], &rp_cloth_shapes[1],  NULL,
};

uint16_t rp_find_bone(const rp_bone *bones, uint32_t count, const char *name) {
    for (uint32_t bone = 0; name[0] != '\0' && bone < count; bone++) {
        if (strcmp(bones[bone].name, name) == 0) {
            return (uint16_t)bone;
        }
    }
    return RP_NO_BONE;
}

uint16_t rp_outfit_find_bone(const rp_outfit *outfit, const char *name) {
    return rp_find_bone(outfit->bones, outfit->bone_count, name);
}

// The rig's own model may have bones without a name, or two with one.
uint16_t rp_match_bone(const rp_skeleton *rig, const rp_skeleton *shown, uint32_t bone) {
    const char *name = shown->bones[bone].name;
    bool is_twin = rig->bone_count == shown->bone_count && strcmp(rig->bones[bone].name, name) == 0;
    return is_twin ? (uint16_t)bone : rp_find_bone(rig->bones, rig->bone_count, name);
}

// Gives the outfit's bone for each of the model's.
static const uint16_t *join_bones(rp_outfit_reader *reader) {
    const rp_skeleton *rig = reader->recipe->skeleton;
    const rp_skeleton *shown = &reader->recipe->model->skeleton;
    rp_bone *bones = RP_ARENA_NEW(reader->arena, rp_bone, rig->bone_count + shown->bone_count);
    uint16_t *numbers = RP_ARENA_NEW(&reader->scratch, uint16_t, shown->bone_count);
    memcpy(bones, rig->bones, rig->bone_count * sizeof *bones);
    uint32_t count = rig->bone_count;
    for (uint32_t index = 0; index < shown->bone_count; index++) {
        numbers[index] = rp_match_bone(rig, shown, index);
        if (numbers[index] == RP_NO_BONE) {
            rp_bone bone = shown->bones[index];
            bone.parent = bone.parent != RP_NO_BONE ? numbers[bone.parent] : RP_NO_BONE;
            numbers[index] = (uint16_t)count;
            bones[count++] = bone;
        }
    }
    for (uint32_t bone = 0; bone < count; bone++) {
        bones[bone].name = rp_arena_copy(reader->arena, bones[bone].name, strlen(bones[bone].name));
    }
    reader->outfit->bones = bones;
    reader->outfit->bone_count = count;
    return numbers;
}

static void keep_joints(const rp_outfit_reader *reader, const uint16_t *numbers) {
    const rp_model *model = reader->recipe->model;
    rp_joint *joints = RP_ARENA_NEW(reader->arena, rp_joint, model->joint_count);
    for (uint32_t index = 0; index < model->joint_count; index++) {
        joints[index] = model->joints[index];
        joints[index].bone = numbers[joints[index].bone];
    }
    reader->outfit->joints = joints;
    reader->outfit->joint_count = model->joint_count;
}

static void place_at_rest(const rp_outfit_reader *reader) {
    rp_outfit *outfit = reader->outfit;
    rp_matrix *rest = RP_ARENA_NEW(reader->arena, rp_matrix, outfit->bone_count);
    for (uint32_t index = 0; index < outfit->bone_count; index++) {
        const rp_bone *bone = &outfit->bones[index];
        rp_matrix local = rp_matrix_of(&bone->rest);
        rest[index] = rp_matrix_multiply(
            bone->parent != RP_NO_BONE ? &rest[bone->parent] : &outfit->placement, &local);
    }
    outfit->rest = rest;
}

// Of two bones with one name, the first has it.
static void gather_names(rp_outfit_reader *reader) {
    const rp_outfit *outfit = reader->outfit;
    reader->named_bones = RP_ARENA_NEW(&reader->scratch, uint16_t, outfit->bone_count);
    for (uint32_t bone = outfit->bone_count; bone-- > 0;) {
        const char *name = outfit->bones[bone].name;
        if (name[0] != '\0') {
            reader->named_bones[rp_names_add(&reader->bone_names, name)] = (uint16_t)bone;
        }
    }
    const rp_skeleton *shown = &reader->recipe->model->skeleton;
    for (uint32_t bone = 0; bone < shown->bone_count; bone++) {
        rp_names_add(&reader->node_names, shown->bones[bone].name);
    }
}

static bool is_readable(rp_report *report, const rp_value *file) {
    if (!rp_expect_shape(report, file, &file_shape)) {
        return false;
    }
    const rp_value *value = rp_expect_member(report, file, "version");
    uint32_t version = rp_expect_whole(report, value, 1, UINT16_MAX, FORMAT_VERSION);
    if (version != FORMAT_VERSION) {
        rp_report_error(report, value->place, "this file has version %u, and only %d can be read",
                        version, FORMAT_VERSION);
    }
    return version == FORMAT_VERSION;
}

static void rouse_ancestors(const rp_outfit *outfit, uint16_t bone, rp_bone_work *works) {
    for (; bone != RP_NO_BONE && works[bone] == RP_BONE_IDLE; bone = outfit->bones[bone].parent) {
        works[bone] = RP_BONE_DERIVED;
    }
}

void rp_outfit_rouse(const rp_outfit *outfit, uint16_t bone, rp_bone_work *works) {
    rouse_ancestors(outfit, bone, works);
    bool is_below[2 * RP_MAX_BONES] = {0};
    for (uint32_t other = bone; other < outfit->bone_count; other++) {
        uint16_t parent = outfit->bones[other].parent;
        is_below[other] = other == bone || (parent != RP_NO_BONE && is_below[parent]);
        works[other] = is_below[other] ? RP_BONE_DERIVED : works[other];
    }
}

static void plan_work(const rp_outfit_reader *reader) {
    rp_outfit *outfit = reader->outfit;
    rp_bone_work *works = RP_ARENA_NEW(reader->arena, rp_bone_work, outfit->bone_count);
    memset(works, RP_BONE_COPIED, outfit->rig_bone_count);
    for (uint32_t index = 0; index < outfit->helper_count; index++) {
        rp_outfit_rouse(outfit, outfit->helpers[index].bone, works);
    }
    for (uint32_t index = 0; index < outfit->hanging.count; index++) {
        uint16_t bone = outfit->hanging.items[index];
        rouse_ancestors(outfit, bone, works);
        works[bone] = RP_BONE_DERIVED;
    }
    for (uint32_t index = 0; index < 2 * outfit->collider_count; index++) {
        rouse_ancestors(outfit, outfit->colliders[index / 2].ends[index % 2].bone, works);
    }
    outfit->works = works;
}

static void list_hanging(rp_outfit_reader *reader) {
    rp_outfit *outfit = reader->outfit;
    bool *hangs = RP_ARENA_NEW(&reader->scratch, bool, outfit->bone_count);
    uint16_t *bones = RP_ARENA_NEW(reader->arena, uint16_t, outfit->bone_count);
    for (uint32_t index = 0; index < outfit->particle_count; index++) {
        hangs[outfit->particles[index].point.bone] = true;
    }
    for (uint32_t bone = 0; bone < outfit->bone_count; bone++) {
        uint16_t parent = outfit->bones[bone].parent;
        hangs[bone] |= parent != RP_NO_BONE && hangs[parent];
        if (hangs[bone]) {
            bones[outfit->hanging.count++] = (uint16_t)bone;
        }
    }
    outfit->hanging.items = bones;
}

static rp_joint mounted(const rp_joint *mount, const rp_matrix *inner) {
    return (rp_joint){mount->bone, rp_matrix_multiply(&mount->inverse_bind, inner)};
}

static void mount_idle_bones(const rp_outfit_reader *reader) {
    rp_outfit *outfit = reader->outfit;
    const rp_joint model = {RP_NO_BONE, RP_IDENTITY};
    rp_joint *mounts = RP_ARENA_NEW(reader->arena, rp_joint, outfit->bone_count);
    for (uint32_t index = 0; index < outfit->bone_count; index++) {
        const rp_bone *bone = &outfit->bones[index];
        rp_matrix local = rp_matrix_of(&bone->rest);
        mounts[index] =
            outfit->works[index] != RP_BONE_IDLE
                ? (rp_joint){(uint16_t)index, RP_IDENTITY}
                : mounted(bone->parent != RP_NO_BONE ? &mounts[bone->parent] : &model, &local);
    }
    rp_joint *joints = RP_ARENA_NEW(reader->arena, rp_joint, outfit->joint_count);
    for (uint32_t index = 0; index < outfit->joint_count; index++) {
        const rp_joint *joint = &outfit->joints[index];
        joints[index] = mounted(&mounts[joint->bone], &joint->inverse_bind);
    }
    outfit->mounts = mounts;
    outfit->mounted_joints = joints;
}

const rp_outfit *rp_outfit_compile(rp_arena *arena, rp_report *report,
                                   const rp_outfit_recipe *recipe) {
    rp_outfit *outfit = RP_ARENA_NEW(arena, rp_outfit, 1);
    outfit->placement = recipe->placement;
    outfit->rig_bone_count = recipe->skeleton->bone_count;
    rp_outfit_reader reader = {.arena = arena,
                               .report = report,
                               .recipe = recipe,
                               .outfit = outfit,
                               .earlier_errors = report->error_count};
    keep_joints(&reader, join_bones(&reader));
    place_at_rest(&reader);
    const rp_value *file = recipe->description;
    if (is_readable(report, file)) {
        gather_names(&reader);
        rp_outfit_read_helpers(&reader, rp_expect_list(report, rp_value_member(file, "helpers")));
        rp_outfit_read_physics(&reader, rp_expect_list(report, rp_value_member(file, "physics")),
                               rp_expect_object(report, rp_value_member(file, "colliders")));
    }
    list_hanging(&reader);
    plan_work(&reader);
    mount_idle_bones(&reader);
    rp_names_release(&reader.bone_names);
    rp_names_release(&reader.node_names);
    rp_arena_release(&reader.scratch);
    return outfit;
}
