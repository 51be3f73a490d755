#include "ragdoll/model.h"

#include "anim/solver_math.h"
#include "base/display.h"
#include "character/attitude.h"

const rp_shape rp_ragdoll_model_shape = {"ragdoll", RP_WORDS("bodies", "get_up")};
const rp_shape rp_ragdoll_body_shape = {
    "ragdoll body", RP_WORDS("bone", "to", "radius", "mass", "axis", "hinge", "swing", "twist")};
const rp_shape rp_get_up_shape = {"get-up", RP_WORDS("face_up", "face_down", "max_turn", "blend")};

static const float shortest_body = 0.01F;

typedef struct {
    rp_compiler *compiler;
    rp_report *report;
    const rp_rig *rig;
    rp_ragdoll_model *model;
    rp_pose *pose;
    rp_matrix *bones;
} workshop;

rp_quat rp_ragdoll_body_rotation(const rp_ragdoll_body *body, const rp_matrix *bone) {
    rp_matrix from_rest = rp_matrix_inverse(&body->rest);
    rp_matrix moved = rp_matrix_multiply(bone, &from_rest);
    return rp_matrix_decompose(&moved).rotation;
}

rp_hips rp_ragdoll_clip_hips(const rp_ragdoll_model *model, uint16_t clip, double position) {
    float place = rp_clamp((float)(position / RP_WHOLE_CLIP), 0, 1) * (RP_HIPS_KEYS - 1);
    uint32_t key = rp_min_u32((uint32_t)place, RP_HIPS_KEYS - 2);
    const rp_hips *pair = &model->hips_keys[clip][key];
    float fraction = place - (float)key;
    return (rp_hips){rp_vec3_blend(pair[0].offset, pair[1].offset, fraction),
                     rp_rotation_blend(pair[0].rotation, pair[1].rotation, fraction)};
}

static float angle_of(rp_report *report, const rp_value *value, float least, float fallback) {
    return rp_expect_number(report, value, least, 180, fallback) * RP_RADIANS_PER_DEGREE;
}

static void read_hinge(rp_report *report, const rp_value *range, rp_ragdoll_joint *joint) {
    if (rp_value_count(rp_expect_list(report, range)) != 2) {
        rp_report_error(report, range->place, "\"hinge\" is a list of two angles");
        return;
    }
    float angles[2] = {0};
    uint32_t count = 0;
    RP_EACH_VALUE (angle, range) {
        angles[count++] = angle_of(report, angle, -180, 0);
    }
    joint->least = angles[0];
    joint->most = angles[1];
    if (joint->least > joint->most) {
        rp_report_error(report, range->place, "\"hinge\" needs its lesser angle first");
    }
}

static rp_ragdoll_joint read_joint(rp_report *report, const rp_value *value, rp_vec3 along) {
    const rp_value *hinge = rp_value_member(value, "hinge");
    const rp_value *axis = rp_value_member(value, "axis");
    const rp_value *swing = rp_value_member(value, "swing");
    const rp_value *twist = rp_value_member(value, "twist");
    rp_ragdoll_joint joint = {
        .is_hinge = hinge != NULL,
        .axis = rp_vec3_normalize(rp_expect_vector(report, axis, hinge != NULL ? RP_LEFT : along))};
    if (axis != NULL && rp_vec3_length(joint.axis) == 0) {
        rp_report_error(report, axis->place, "\"axis\" needs a direction");
    }
    if (hinge == NULL) {
        joint.swing = angle_of(report, swing, 1, 45);
        joint.twist = angle_of(report, twist, 0, 20);
    } else if (swing != NULL || twist != NULL) {
        rp_report_error(report, hinge->place, "a hinge has neither \"swing\" nor \"twist\"");
    } else {
        read_hinge(report, hinge, &joint);
    }
    return joint;
}

static uint16_t body_on(const rp_ragdoll_model *model, uint16_t bone) {
    for (uint32_t index = 0; index < model->body_count; index++) {
        if (model->bodies[index].bone == bone) {
            return (uint16_t)index;
        }
    }
    return RP_NONE;
}

static uint16_t body_above(const workshop *shop, uint16_t bone) {
    const rp_bone *bones = shop->rig->model->skeleton.bones;
    uint16_t body = RP_NONE;
    for (bone = bones[bone].parent; bone != RP_NO_BONE && body == RP_NONE;
         bone = bones[bone].parent) {
        body = body_on(shop->model, bone);
    }
    return body;
}

static rp_vec3 read_end(const workshop *shop, const rp_value *to, rp_vec3 from) {
    if (!rp_value_is(to, RP_VALUE_TEXT)) {
        return rp_vec3_add(from, rp_expect_vector(shop->report, to, RP_UP));
    }
    uint16_t bone = rp_rig_bone(shop->rig, to, shop->report);
    return bone != RP_NO_BONE ? shop->bones[bone].origin : rp_vec3_add(from, RP_UP);
}

static void add_body(const workshop *shop, const rp_value *value) {
    rp_report *report = shop->report;
    rp_ragdoll_model *model = shop->model;
    uint16_t bone = rp_rig_bone(shop->rig, rp_expect_member(report, value, "bone"), report);
    if (bone == RP_NO_BONE) {
        return;
    }
    rp_ragdoll_body body = {
        .bone = bone,
        .parent = body_above(shop, bone),
        .rest = shop->bones[bone],
        .from = shop->bones[bone].origin,
        .radius = rp_expect_number(report, rp_expect_member(report, value, "radius"), 0.02F, 5, 1),
        .mass_share = rp_expect_number(report, rp_value_member(value, "mass"), 0.001F, 1000, 1)};
    body.to = read_end(shop, rp_expect_member(report, value, "to"), body.from);
    if (RP_HAS_DISPLAY) {
        body.joint = read_joint(report, value, rp_vec3_subtract(body.to, body.from));
    }
    if (rp_vec3_distance(body.from, body.to) < shortest_body) {
        rp_report_error(report, value->place, "\"to\" must be at least 1 cm from the bone");
    } else if (body_on(model, bone) != RP_NONE) {
        rp_report_error(report, value->place, "this bone has a body already");
    } else if (model->body_count > 0 && body.parent == RP_NONE) {
        rp_report_error(report, value->place,
                        "this bone must lie below the first body's, which is the hips");
    }
    model->bodies[model->body_count++] = body;
}

static void read_bodies(const workshop *shop, const rp_value *list) {
    rp_ragdoll_model *model = shop->model;
    if (list == NULL) {
        return;
    }
    if (list->count < 1 || list->count > RP_MAX_RAGDOLL_BODIES) {
        rp_report_error(shop->report, list->place, "a ragdoll has from 1 to %d bodies",
                        RP_MAX_RAGDOLL_BODIES);
        return;
    }
    RP_EACH_VALUE (value, list) {
        if (rp_expect_shape(shop->report, value, &rp_ragdoll_body_shape)) {
            add_body(shop, value);
        }
    }
    float mass = 0;
    for (uint32_t index = 0; index < model->body_count; index++) {
        mass += model->bodies[index].mass_share;
        if (body_above(shop, model->bodies[index].bone) != model->bodies[index].parent) {
            rp_report_error(shop->report, list->place,
                            "each body must come after the one that it hangs from");
        }
    }
    for (uint32_t index = 0; index < model->body_count; index++) {
        model->bodies[index].mass_share /= mass;
    }
}

static void bake_hips(const workshop *shop) {
    const rp_rig *rig = shop->rig;
    const rp_ragdoll_body *hips = &shop->model->bodies[0];
    uint32_t clip_count = rp_builder_of(shop->compiler)->game->clip_names.list.count;
    rp_hips(*keys)[RP_HIPS_KEYS] = rp_arena_take(shop->compiler->arena, clip_count * sizeof *keys);
    for (uint32_t number = 0; number < clip_count; number++) {
        const rp_clip *clip = &rig->clips[number];
        bool is_playable = clip->rig == rig->number && clip->keys != NULL;
        for (uint32_t key = 0; is_playable && key < RP_HIPS_KEYS; key++) {
            rp_clip_sample(shop->pose, rig, clip, clip->seconds * (float)key / (RP_HIPS_KEYS - 1));
            rp_pose_to_model(shop->pose, &rig->placement, shop->bones);
            const rp_matrix *bone = &shop->bones[hips->bone];
            keys[number][key] = (rp_hips){bone->origin, rp_ragdoll_body_rotation(hips, bone)};
        }
    }
    shop->model->hips_keys = (const rp_hips(*)[RP_HIPS_KEYS])keys;
}

uint16_t rp_ragdoll_read_clip(rp_compiler *compiler, const rp_rig *rig, const rp_value *name) {
    const rp_game *game = rp_builder_of(compiler)->game;
    uint32_t number = rp_expect_name(compiler->report, name, &game->clip_names, "clip");
    if (number == RP_NO_NAME || game->clips[number].keys == NULL) {
        return RP_NONE;
    }
    const rp_clip *clip = &game->clips[number];
    rig = rig != NULL ? rig : &game->rigs[clip->rig];
    if (clip->rig != rig->number || rig->states[clip->state].layer != 0 || clip->loops ||
        clip->section_count > 0) {
        rp_report_error(compiler->report, name->place,
                        "the clip \"%s\" must be for the body layer of the rig \"%s\", with "
                        "neither a loop nor sections",
                        clip->name, rig->name);
        return RP_NONE;
    }
    return (uint16_t)number;
}

static void add_get_up(const workshop *shop, rp_get_ups *ways, const rp_value *name) {
    uint16_t clip = rp_ragdoll_read_clip(shop->compiler, shop->rig, name);
    if (clip != RP_NONE) {
        ways->clips[ways->count++] = clip;
    }
}

static rp_get_ups read_get_ups(const workshop *shop, const rp_value *value) {
    rp_get_ups ways = {0};
    if (!rp_value_is(value, RP_VALUE_LIST)) {
        add_get_up(shop, &ways, value);
    } else if (value->count < 1 || value->count > RP_MAX_GET_UPS) {
        rp_report_error(shop->report, value->place, "\"%s\" has from 1 to %d clips", value->key,
                        RP_MAX_GET_UPS);
    } else {
        RP_EACH_VALUE (name, value) {
            add_get_up(shop, &ways, name);
        }
    }
    return ways;
}

static void read_get_up(const workshop *shop, const rp_value *value) {
    rp_report *report = shop->report;
    rp_ragdoll_model *model = shop->model;
    if (rp_expect_shape(report, value, &rp_get_up_shape)) {
        model->face_up = read_get_ups(shop, rp_expect_member(report, value, "face_up"));
        model->face_down = read_get_ups(shop, rp_expect_member(report, value, "face_down"));
        model->max_turn = angle_of(report, rp_value_member(value, "max_turn"), 0, 30);
        model->blend_seconds =
            rp_expect_number(report, rp_value_member(value, "blend"), 0.05F, 1, 0.3F);
    }
}

const rp_ragdoll_model *rp_ragdoll_model_compile(rp_compiler *compiler, const rp_rig *rig,
                                                 const rp_value *value) {
    rp_report *report = compiler->report;
    if (!rp_expect_shape(report, value, &rp_ragdoll_model_shape)) {
        return NULL;
    }
    uint32_t earlier_errors = report->error_count;
    const rp_skeleton *skeleton = &rig->model->skeleton;
    rp_arena scratch = {0};
    workshop shop = {.compiler = compiler,
                     .report = report,
                     .rig = rig,
                     .model = RP_ARENA_NEW(compiler->arena, rp_ragdoll_model, 1),
                     .pose = rp_pose_create(&scratch, skeleton),
                     .bones = RP_ARENA_NEW(&scratch, rp_matrix, skeleton->bone_count)};
    rp_pose_to_model(shop.pose, &rig->placement, shop.bones);
    read_bodies(&shop, rp_expect_list(report, rp_expect_member(report, value, "bodies")));
    read_get_up(&shop, rp_expect_member(report, value, "get_up"));
    bool is_whole = report->error_count == earlier_errors && shop.model->body_count > 0;
    if (is_whole) {
        bake_hips(&shop);
    }
    rp_arena_release(&scratch);
    return is_whole ? shop.model : NULL;
}
