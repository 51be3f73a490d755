#include "anim/library.h"

#include "anim/control.h"

static const rp_shape rig_shape = {"rig",
                                   RP_WORDS("model", "scale", "yaw", "roles", "hit_bones",
                                            "control", "packs", "layers", "states", "ragdoll")};

const rp_shape *const rp_rig_shapes[] = {&rig_shape,     &rp_state_shape,   &rp_layer_shape,
                                         &rp_pack_shape, &rp_resting_shape, NULL};

void rp_library_declare(rp_library *library) {
    const rp_content *content = library->compiler->content;
    library->rig_assets = rp_content_assets(content, "rigs", "rig");
    library->clip_assets = rp_content_assets(content, "clips", "clip");
    library->control_assets = rp_content_assets(content, "controls", "control rig");
    rp_content_declare(content, &library->rig_assets, library->rig_names, &rig_shape, RP_MAX_RIGS);
    rp_content_declare(content, &library->clip_assets, library->clip_names, rp_clip_shapes[0],
                       RP_MAX_CLIPS);
    library->rigs = RP_ARENA_NEW(content->arena, rp_rig, library->rig_assets.count);
    library->clips = RP_ARENA_NEW(content->arena, rp_clip, library->clip_assets.count);
}

const rp_model *rp_library_model(rp_library *library, const rp_value *path) {
    const char *text = rp_expect_text(library->compiler->report, path, NULL);
    return text != NULL ? rp_model_load(library->compiler->content, text, path->place) : NULL;
}

uint16_t rp_library_clip(const rp_library *library, const rp_value *name) {
    return (uint16_t)rp_expect_name(library->compiler->report, name, library->clip_names, "clip");
}

static const rp_value *find_control(const rp_library *library, const rp_value *name) {
    rp_assets assets = library->control_assets;
    rp_names names = {0};
    for (uint32_t index = 0; index < assets.count; index++) {
        rp_names_add(&names, assets.items[index].name);
    }
    uint32_t number = rp_expect_name(library->compiler->report, name, &names, "control rig");
    rp_names_release(&names);
    return number != RP_NO_NAME ? assets.items[number].value : NULL;
}

static void define_control(rp_library *library, rp_rig *rig, const rp_value *value) {
    rp_compiler *compiler = library->compiler;
    const rp_value *name = rp_value_member(value, "control");
    const rp_value *asset = find_control(library, name);
    if (asset == NULL) {
        return;
    }
    rp_control_compiler control = {
        .arena = compiler->arena, .report = compiler->report, .rules = compiler->rules, .rig = rig};
    rig->control = rp_control_compile(&control, asset);
    rig->switch_count = control.switch_count;
    for (uint32_t index = 0; index < control.switch_count; index++) {
        rig->switch_tags[index] = control.switch_tags[index];
        rp_value tag = {.kind = RP_VALUE_TEXT,
                        .text = compiler->rules->tags[control.switch_tags[index]].name,
                        .place = asset->place};
        rp_compile_tag(compiler, &tag, RP_MENTION_TAG_TESTED);
    }
}

static void begin_rigs(rp_library *library) {
    for (uint32_t number = 0; number < library->rig_assets.count; number++) {
        const rp_asset *asset = &library->rig_assets.items[number];
        rp_rig *rig = &library->rigs[number];
        *rig = (rp_rig){.name = asset->name,
                        .number = (uint16_t)number,
                        .clips = library->clips,
                        .resolved = asset->value};
        if (rp_expect_shape(library->compiler->report, asset->value, &rig_shape)) {
            rp_define_skeleton(library, rig, asset->value);
        }
        if (rig->model != NULL) {
            rp_define_states(library, rig, asset->value);
            rig->ragdoll_source = rp_value_member(asset->value, "ragdoll");
        }
    }
}

static void finish_rigs(rp_library *library) {
    for (uint32_t number = 0; number < library->rig_assets.count; number++) {
        rp_rig *rig = &library->rigs[number];
        if (rig->model != NULL) {
            rp_define_packs(library, rig, library->rig_assets.items[number].value);
            define_control(library, rig, library->rig_assets.items[number].value);
            rp_bake_entries(library, rig);
        }
    }
}

void rp_library_compile(rp_library *library) {
    begin_rigs(library);
    for (uint32_t number = 0; number < library->clip_assets.count; number++) {
        const rp_asset *asset = &library->clip_assets.items[number];
        library->clips[number] = (rp_clip){
            .name = asset->name, .place = asset->place, .rig = RP_NONE, .resolved = asset->value};
        rp_define_clip(library, &library->clips[number], asset->value);
    }
    finish_rigs(library);
}

void rp_rig_release(rp_rig *rig) {
    rp_names_release(&rig->role_names);
    rp_names_release(&rig->bone_names);
    rp_names_release(&rig->state_names);
    rp_names_release(&rig->layer_names);
}
