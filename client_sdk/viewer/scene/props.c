#include "scene/props.h"

#include "scene/shapes.h"

enum { MOST_MODEL_MORPHS = 4096 };

#define PLACEMENT_KEYS "at", "yaw", "pitch", "roll", "scale"

static mat4s read_placement(rp_view_form form) {
    mat4s placement = glms_translate_make(rp_view_form_vector(form, "at", glms_vec3_zero()));
    placement = glms_rotate_y(placement, rp_view_form_angle(form, "yaw", -360, 360, 0));
    placement = glms_rotate_x(placement, -rp_view_form_angle(form, "pitch", -360, 360, 0));
    placement = glms_rotate_z(placement, rp_view_form_angle(form, "roll", -360, 360, 0));
    return glms_scale(placement,
                      glms_vec3_fill(rp_view_form_number(form, "scale", 1e-4F, 1e4F, 1)));
}

static size_t read_shape(rp_meshes *meshes, rp_view_form form) {
    rp_prop_shape kind = rp_view_form_choice(form, "shape", RP_KEYS("box", "ball", "quad"), 0);
    const rp_datum *material = rp_datum_member(form.object, "material");
    bool is_named = rp_datum_kind_of(material) == RP_DATUM_TEXT;
    const char *name = is_named ? rp_art_text(form.art, material, "") : "";
    if (is_named && !rp_material_is_known(&meshes->library, name)) {
        rp_art_complain_of_name(form.art, material, "there is no material or preset", name);
        return RP_MESHES;
    }
    rp_mesh_recipe recipe = {
        .layer_count = 1, .layers = {form.object}, .material = is_named ? NULL : material};
    return rp_meshes_add_shape(meshes, recipe, kind,
                               rp_view_form_vector(form, "size", glms_vec3_one()), name);
}

static size_t read_model(rp_props *props, rp_view_form form, rp_prop *prop) {
    const rp_datum *path = rp_art_require(form.art, form.object, "model");
    const rp_art_model *model =
        rp_art_open_model(form.art, rp_art_text(form.art, path, NULL), path);
    if (model == NULL) {
        return RP_MESHES;
    }
    size_t room = RP_PROPS_JOINTS - RP_STAGE_PROPS;
    if (model->joint_count > RP_PROP_JOINTS || props->joint_count + model->joint_count > room) {
        rp_art_complain(form.art, path, "with this model the props would have too many joints");
        return RP_MESHES;
    }
    const char *clip = rp_view_form_text(form, "clip", NULL);
    prop->model = model;
    prop->clip = rp_art_find_clip(model, clip);
    prop->speed = rp_view_form_number(form, "speed", 0, 100, 1);
    if (clip != NULL && prop->clip == RP_AT_REST) {
        rp_art_complain_of_name(form.art, rp_datum_member(form.object, "clip"),
                                "the model has no clip", clip);
    }
    return rp_meshes_add(
        &props->meshes,
        &(rp_mesh_recipe){.model = model, .layer_count = 1, .layers = {form.object}});
}

// A morph that the clip leaves at the model's own weight keeps the prop's.
static void pose_morphs(const rp_prop *prop, const rp_mesh *mesh, float seconds, float *weights) {
    float played[MOST_MODEL_MORPHS];
    rp_art_morph_weights(prop->model, prop->clip, seconds, played, MOST_MODEL_MORPHS);
    for (size_t index = 0; index < mesh->morph_count; index++) {
        const rp_mesh_morph *morph = &mesh->morphs[index];
        weights[index] =
            morph->weight + played[morph->source] - prop->model->morphs[morph->source].weight;
    }
}

static void pose(rp_props *props, size_t index, float seconds) {
    const rp_prop *prop = &props->props[index];
    rp_drawn_model *model = &props->models[index];
    const rp_mesh *mesh = props->meshes.items[model->mesh];
    rp_drawn_joint *joints = props->joints + model->first_joint;
    if (prop->model == NULL) {
        joints[0] = rp_joint_of(prop->placement);
    } else {
        rp_matrix4 skinning[RP_PROP_JOINTS];
        rp_art_skinning(prop->model, prop->clip, seconds, skinning, RP_PROP_JOINTS);
        for (size_t joint = 0; joint < mesh->joint_count; joint++) {
            joints[joint] =
                rp_joint_of(glms_mat4_mul(prop->placement, rp_matrix_from_sdk(&skinning[joint])));
        }
        pose_morphs(prop, mesh, seconds, model->morph_weights);
    }
    rp_mesh_bound(mesh, joints, model);
}

static void read_prop(rp_props *props, rp_art *art, const rp_datum *entry) {
    bool is_shape = rp_datum_member(entry, "shape") != NULL;
    rp_view_form form =
        rp_view_form_open(art, entry, "prop",
                          is_shape ? RP_KEYS("shape", "size", "material", PLACEMENT_KEYS)
                                   : RP_KEYS("model", "nodes", "without", "materials", "morphs",
                                             "clip", "speed", PLACEMENT_KEYS));
    if (form.object == NULL) {
        return;
    }
    rp_prop *prop = &props->props[props->count];
    *prop = (rp_prop){.clip = RP_AT_REST, .placement = read_placement(form)};
    size_t mesh = is_shape ? read_shape(&props->meshes, form) : read_model(props, form, prop);
    if (mesh == RP_MESHES) {
        vec3s place = rp_raised(glms_vec3(prop->placement.col[3]), is_shape ? 0 : 0.5F);
        *prop = (rp_prop){.clip = RP_AT_REST, .placement = glms_translate_make(place)};
        mesh = RP_PLACEHOLDER_MESH;
    }
    props->models[props->count] = (rp_drawn_model){.mesh = mesh,
                                                   .first_joint = props->joint_count,
                                                   .colour = rp_rgb(0xffffff),
                                                   .is_still = prop->clip == RP_AT_REST};
    props->joint_count += props->meshes.items[mesh]->joint_count;
    pose(props, props->count++, 0);
}

void rp_props_read(rp_props *props, rp_art *art, const rp_datum *list) {
    rp_props_release(props);
    if (list == NULL || !rp_meshes_open(&props->meshes, art)) {
        return;
    }
    RP_EACH_DATUM(entry, list) {
        if (!rp_art_has_room(art, entry, props->count, RP_STAGE_PROPS, "props")) {
            return;
        }
        read_prop(props, art, entry);
    }
}

void rp_props_advance(rp_props *props, float seconds) {
    for (size_t index = 0; index < props->count; index++) {
        const rp_prop *prop = &props->props[index];
        if (prop->clip != RP_AT_REST) {
            float length = prop->model->clips[prop->clip].seconds;
            pose(props, index, length > 0 ? fmodf(seconds * prop->speed, length) : 0);
        }
    }
}

void rp_props_release(rp_props *props) {
    rp_meshes_release(&props->meshes);
    props->count = 0;
    props->joint_count = 0;
}
