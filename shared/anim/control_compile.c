// Compiles a control rig's list of nodes, and the keys that every node has.
#include "anim/control_node.h"

static const rp_shape control_shape = {"control rig", RP_WORDS("nodes")};

static const rp_node_kind *const kinds[] = {
    &rp_aim_node,      &rp_point_node,   &rp_stance_node,    &rp_two_bone_node, &rp_fabrik_node,
    &rp_foot_ik_node,  &rp_look_at_node, &rp_foot_lock_node, &rp_balance_node,  &rp_lean_node,
    &rp_reaction_node, &rp_spline_node,  &rp_prop_node,
};

const rp_shape *const rp_control_shapes[] = {
    &control_shape,         &rp_aim_node.shape,      &rp_point_node.shape,
    &rp_stance_node.shape,  &rp_two_bone_node.shape, &rp_fabrik_node.shape,
    &rp_foot_ik_node.shape, &rp_look_at_node.shape,  &rp_foot_lock_node.shape,
    &rp_balance_node.shape, &rp_lean_node.shape,     &rp_reaction_node.shape,
    &rp_spline_node.shape,  &rp_prop_node.shape,     NULL,
};

static uint32_t read_switch(rp_control_compiler *compiler, const rp_value *name) {
    if (!rp_expect_kind(compiler->report, name, RP_VALUE_TEXT) ||
        rp_names_resolve(&compiler->rules->tag_names, name->text, "tag", name->place,
                         compiler->report) == RP_NO_NAME) {
        return RP_NO_SWITCH;
    }
    uint16_t tag = rp_rules_find_tag(compiler->rules, name->text);
    for (uint32_t index = 0; index < compiler->switch_count; index++) {
        if (compiler->switch_tags[index] == tag) {
            return index;
        }
    }
    if (compiler->is_closed) {
        rp_report_error(compiler->report, name->place,
                        "the server's control rig does not depend on the tag \"%s\", so a reload "
                        "cannot",
                        name->text);
        return RP_NO_SWITCH;
    }
    if (compiler->switch_count == RP_MAX_SWITCHES) {
        rp_report_error(compiler->report, name->place,
                        "too many tags: a control rig may depend on at most %d", RP_MAX_SWITCHES);
        return RP_NO_SWITCH;
    }
    compiler->switch_tags[compiler->switch_count] = tag;
    return compiler->switch_count++;
}

static const rp_node_kind *read_kind(rp_report *report, const rp_value *node) {
    const char *types[RP_COUNT_OF(kinds) + 1] = {0};
    for (size_t index = 0; index < RP_COUNT_OF(kinds); index++) {
        types[index] = kinds[index]->type;
    }
    const rp_value *type = rp_expect_member(report, rp_expect_object(report, node), "type");
    uint32_t choice = rp_expect_choice(report, type, types, RP_NO_NAME);
    return choice != RP_NO_NAME ? kinds[choice] : NULL;
}

static bool read_node(const rp_node_reader *reader, rp_node *node) {
    uint32_t earlier_errors = reader->report->error_count;
    node->kind = read_kind(reader->report, reader->node);
    if (node->kind == NULL) {
        return false;
    }
    rp_expect_shape(reader->report, reader->node, &node->kind->shape);
    node->weight = rp_read_amount(reader, "weight", 0, 1, 1);
    node->on_switch = read_switch(reader->compiler, rp_value_member(reader->node, "tag"));
    node->off_switch = read_switch(reader->compiler, rp_value_member(reader->node, "unless"));
    void *settings = rp_arena_take(reader->compiler->arena, node->kind->settings_bytes);
    if (RP_HAS_DISPLAY || !node->kind->is_for_show) {
        node->kind->read(reader, settings);
    }
    node->settings = settings;
    return reader->report->error_count == earlier_errors;
}

// The node is already in its place, after the last.
static void count_node(const rp_node_reader *reader, rp_control *control) {
    const rp_node *node = &control->nodes[control->node_count];
    bool shapes = !node->kind->is_for_show;
    if (shapes && control->shaping_count < control->node_count) {
        rp_report_error(reader->report, reader->node->place,
                        "\"%s\" shapes the pose that is hit, so it must come before \"%s\", which "
                        "is for show",
                        node->kind->type, control->nodes[control->shaping_count].kind->type);
        return;
    }
    control->shaping_count += shapes;
    control->node_count++;
    if (node->kind == &rp_foot_ik_node) {
        control->foot_ik = node;
    }
}

static const rp_matrix *rest_matrices(rp_arena *arena, const rp_rig *rig) {
    const rp_skeleton *skeleton = &rig->model->skeleton;
    rp_matrix *matrices = RP_ARENA_NEW(arena, rp_matrix, skeleton->bone_count);
    rp_pose_to_model(rp_pose_create(arena, skeleton), &rig->placement, matrices);
    return matrices;
}

static void read_nodes(rp_control_compiler *compiler, const rp_value *list, rp_control *control) {
    rp_arena scratch = {0};
    rp_node *nodes = RP_ARENA_NEW(compiler->arena, rp_node, list->count);
    control->nodes = nodes;
    control->subtrees = rp_subtrees_of(compiler->arena, &compiler->rig->model->skeleton);
    rp_node_reader reader = {.compiler = compiler,
                             .report = compiler->report,
                             .rig = compiler->rig,
                             .subtrees = control->subtrees,
                             .rest = rest_matrices(&scratch, compiler->rig)};
    RP_EACH_VALUE (node, list) {
        reader.node = node;
        if (read_node(&reader, &nodes[control->node_count])) {
            count_node(&reader, control);
        }
    }
    rp_arena_release(&scratch);
}

const rp_control *rp_control_compile(rp_control_compiler *compiler, const rp_value *asset) {
    rp_control *control = RP_ARENA_NEW(compiler->arena, rp_control, 1);
    rp_report *report = compiler->report;
    if (!rp_expect_shape(report, asset, &control_shape)) {
        return control;
    }
    const rp_value *list = rp_expect_list(report, rp_expect_member(report, asset, "nodes"));
    if (list != NULL) {
        read_nodes(compiler, list, control);
    }
    return control;
}
