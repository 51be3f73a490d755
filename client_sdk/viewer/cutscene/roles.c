#include "cutscene/roles.h"

#include "scene/posed_mesh.h"
#include "stage/reading.h"

#include <stdlib.h>

enum { STAND_IN_COLOUR = 0x3b82f6 };

static const rp_datum *setting_of(const rp_cutscene_role *role, const char *key) {
    return rp_datum_member(role->settings, key);
}

static bool alters_mesh(const rp_cutscene_role *role) {
    bool alters = false;
    for (const char *const *key = RP_KEYS("nodes", "without", "materials", "morphs"); *key != NULL;
         key++) {
        alters |= setting_of(role, *key) != NULL;
    }
    return alters;
}

static size_t look_of(const rp_wardrobe *wardrobe, const rp_cutscene_role *role,
                      const rp_role_actor *actor) {
    rp_art *art = wardrobe->meshes.library.art;
    const rp_datum *named = setting_of(role, "look");
    bool keeps_look = rp_art_flag(art, setting_of(role, "keeps_look"), false);
    if (actor->id != 0 && actor->look != RP_NO_LOOK && !keeps_look) {
        return actor->look;
    }
    if (named == NULL && !keeps_look) {
        named = rp_looks_first_of(&wardrobe->looks, role->pawn);
    }
    return rp_looks_find(&wardrobe->looks, art, named);
}

static bool link_bones(rp_role_costume *worn, const rp_art_model *model) {
    rp_costume *costume = &worn->costume;
    costume->bones = calloc(worn->model->bone_count + 1, sizeof *costume->bones);
    if (costume->bones == NULL) {
        return false;
    }
    costume->bone_count = worn->model->bone_count;
    for (size_t index = 0; index < costume->bone_count; index++) {
        costume->bones[index].name = worn->model->bones[index].name;
    }
    costume->joint_count = model->joint_count;
    bool has_links =
        model->joint_count <= RP_PICTURE_JOINTS && rp_costume_link(costume, model, false);
    for (size_t index = 0; has_links && index < model->joint_count; index++) {
        if (costume->links[index].bone >= 0) {
            return true;
        }
    }
    return false;
}

static uint32_t morph_named(const rp_art_model *model, const char *name) {
    for (uint32_t index = 0; name[0] != '\0' && index < model->morph_count; index++) {
        if (strcmp(model->morphs[index].name, name) == 0) {
            return index;
        }
    }
    return UINT32_MAX;
}

static void make_mesh(rp_role_costume *worn, rp_meshes *meshes, const rp_mesh_recipe *recipe) {
    size_t number = rp_meshes_add(meshes, recipe);
    rp_mesh *mesh = number != RP_MESHES ? meshes->items[number] : NULL;
    if (mesh == NULL || !rp_mesh_drop_idle_joints(mesh)) {
        return;
    }
    worn->costume.mesh = number;
    for (size_t slot = 0; slot < mesh->morph_count; slot++) {
        const rp_mesh_morph *morph = &mesh->morphs[slot];
        worn->morph_sources[slot] =
            recipe->model == worn->model ? morph->source : morph_named(worn->model, morph->name);
    }
}

// The role's settings are one more layer of a look that is made from the role's model.
static void make_costume(rp_role_costume *worn, rp_wardrobe *wardrobe,
                         const rp_cutscene_role *role) {
    static const rp_look no_look = {0};
    rp_art *art = wardrobe->meshes.library.art;
    bool is_look = worn->costume.look != RP_NO_LOOK;
    const rp_look *look = is_look ? &wardrobe->looks.looks[worn->costume.look] : &no_look;
    const rp_datum *named = rp_look_member(look, "model");
    rp_mesh_recipe recipe = {
        .model = named != NULL ? rp_art_open_model(art, rp_art_text(art, named, NULL), named)
                               : role->model,
        .layer_count = look->layer_count,
        .is_look = is_look};
    memcpy((void *)recipe.layers, (const void *)look->layers, sizeof recipe.layers);
    recipe.is_role = recipe.model == role->model;
    if (recipe.is_role && alters_mesh(role) && recipe.layer_count < RP_RECIPE_LAYERS) {
        recipe.layers[recipe.layer_count++] = role->settings;
    }
    worn->fits = !look->is_hidden && recipe.model != NULL &&
                 (recipe.is_role || link_bones(worn, recipe.model));
    if (worn->fits) {
        make_mesh(worn, &wardrobe->meshes, &recipe);
    }
    bool streams = worn->costume.mesh != RP_MESHES &&
                   wardrobe->meshes.items[worn->costume.mesh]->stream_count > 0;
    worn->owner = streams || alters_mesh(role) ? role : NULL;
}

// NULL if there is no room.
static const rp_role_costume *costume_in(rp_roles *roles, rp_wardrobe *wardrobe,
                                         const rp_cutscene_role *role, size_t look) {
    for (const rp_role_costume *worn = roles->costumes; worn < roles->costumes + roles->count;
         worn++) {
        if (worn->model == role->model && worn->costume.look == look &&
            (worn->owner == role || (worn->owner == NULL && !alters_mesh(role)))) {
            return worn;
        }
    }
    if (roles->count == RP_COSTUMES) {
        return NULL;
    }
    rp_role_costume *worn = &roles->costumes[roles->count++];
    *worn = (rp_role_costume){.model = role->model, .costume = {.look = look, .mesh = RP_MESHES}};
    make_costume(worn, wardrobe, role);
    return worn;
}

// NULL if there is nothing to draw.
static const rp_role_costume *costume_of(rp_roles *roles, rp_wardrobe *wardrobe,
                                         const rp_cutscene_role *role, const rp_role_actor *actor) {
    if (role->model == NULL || wardrobe->meshes.count == 0) {
        return NULL;
    }
    const rp_role_costume *worn = costume_in(roles, wardrobe, role, look_of(wardrobe, role, actor));
    if (worn != NULL && !worn->fits) {
        worn = costume_in(roles, wardrobe, role, RP_NO_LOOK);
    }
    return worn != NULL && worn->costume.mesh != RP_MESHES ? worn : NULL;
}

void rp_roles_dress(rp_roles *roles, rp_wardrobe *wardrobe, const rp_cutscene_role *role,
                    const rp_role_actor *actor) {
    costume_of(roles, wardrobe, role, actor);
}

// What the cutscene does to a morph is added to what the look does.
static void weigh_morphs(const rp_role_costume *worn, const rp_mesh *mesh,
                         const rp_cutscene_pose *pose, float *weights) {
    for (size_t slot = 0; slot < mesh->morph_count; slot++) {
        uint32_t source = worn->morph_sources[slot];
        weights[slot] = mesh->morphs[slot].weight;
        if (source < pose->morph_count) {
            weights[slot] += pose->morph_weights[source] - worn->model->morphs[source].weight;
        }
    }
}

void rp_roles_draw(rp_roles *roles, rp_wardrobe *wardrobe, const rp_cutscene *cutscene,
                   uint32_t role, const rp_role_actor *actor, const rp_cutscene_pose *pose,
                   rp_picture *picture) {
    const rp_cutscene_role *played = &cutscene->roles[role];
    const rp_role_costume *worn =
        pose->is_visible ? costume_of(roles, wardrobe, played, actor) : NULL;
    if (worn == NULL) {
        return;
    }
    uint32_t colour =
        rp_art_colour(wardrobe->meshes.library.art, setting_of(played, "colour"), STAND_IN_COLOUR);
    rp_drawn_model model = {.mesh = worn->costume.mesh,
                            .colour = actor->has_colour ? actor->colour : rp_rgb(colour),
                            .plays_role = true,
                            .role = (int32_t)role};
    rp_mesh *mesh = wardrobe->meshes.items[model.mesh];
    weigh_morphs(worn, mesh, pose, model.morph_weights);
    rp_mesh_stream_morphs(mesh, pose->morph_weights);
    const rp_matrix4 *skinning = pose->skinning;
    if (worn->costume.links != NULL) {
        rp_costume_skin(&worn->costume, pose->bones, roles->skinning);
        skinning = roles->skinning;
    }
    mat4s placement = rp_matrix_from_sdk(&pose->placement);
    rp_picture_add_character(picture, &wardrobe->meshes, model, &placement, skinning);
}

void rp_roles_release(rp_roles *roles) {
    for (size_t index = 0; index < roles->count; index++) {
        free(roles->costumes[index].costume.bones);
        free(roles->costumes[index].costume.links);
    }
    roles->count = 0;
}
