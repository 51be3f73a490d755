#include "scene/wardrobe.h"

#include "scene/rig_mesh.h"

#include <stdlib.h>

bool rp_wardrobe_load(rp_wardrobe *wardrobe, rp_client *client, rp_art *art) {
    rp_wardrobe_release(wardrobe);
    rp_client_remove_outfits(client);
    if (art != NULL && client != NULL && rp_client_load_faces(client, art) == RP_ERROR_MEMORY) {
        return false;
    }
    rp_looks_read(&wardrobe->looks, art, client);
    return rp_meshes_open(&wardrobe->meshes, art);
}

void rp_wardrobe_release(rp_wardrobe *wardrobe) {
    for (size_t index = 0; index < wardrobe->count; index++) {
        free(wardrobe->costumes[index].bones);
        free(wardrobe->costumes[index].links);
    }
    rp_meshes_release(&wardrobe->meshes);
    wardrobe->count = 0;
    wardrobe->looks.pawn_count = 0;
}

// The rig's bone of the same name, or -1. The rig's own model may have bones without a name.
static int32_t match_bone(const rp_costume *costume, const rp_art_model *model, int32_t bone,
                          bool is_own) {
    const char *name = model->bones[bone].name;
    if (is_own && (size_t)bone < costume->bone_count &&
        strcmp(costume->bones[bone].name, name) == 0) {
        return bone;
    }
    for (size_t index = 0; name[0] != '\0' && index < costume->bone_count; index++) {
        if (strcmp(costume->bones[index].name, name) == 0) {
            return (int32_t)index;
        }
    }
    return -1;
}

// A bone that the rig lacks stays at rest on the nearest ancestor that it has.
static void bind_bones(const rp_costume *costume, const rp_art_model *model, bool is_own,
                       rp_joint_link *links) {
    for (int32_t index = 0; index < (int32_t)model->bone_count; index++) {
        const rp_art_bone *bone = &model->bones[index];
        int32_t match = match_bone(costume, model, index, is_own);
        links[index] = (rp_joint_link){match, rp_matrix_to_sdk(glms_mat4_identity())};
        if (match >= 0) {
            links[index].offset = rp_matrix_to_sdk(glms_mat4_inv(rp_matrix_from_sdk(&bone->rest)));
        } else if (bone->parent >= 0) {
            links[index] = links[bone->parent];
        }
    }
}

bool rp_costume_link(rp_costume *costume, const rp_art_model *model, bool is_own) {
    rp_joint_link *by_bones = calloc(model->bone_count, sizeof *by_bones);
    costume->links = by_bones != NULL ? calloc(model->joint_count, sizeof *by_bones) : NULL;
    if (costume->links != NULL) {
        bind_bones(costume, model, is_own, by_bones);
        for (size_t index = 0; index < model->joint_count; index++) {
            const rp_joint_link *bone = &by_bones[model->joints[index].bone];
            mat4s offset =
                glms_mat4_mul(rp_matrix_from_sdk(&bone->offset), rp_rest_skinning(model, index));
            costume->links[index] = (rp_joint_link){bone->bone, rp_matrix_to_sdk(offset)};
        }
    }
    free(by_bones);
    return costume->links != NULL;
}

void rp_costume_skin(const rp_costume *costume, const rp_matrix4 *bones, rp_matrix4 *skinning) {
    for (size_t index = 0; index < costume->joint_count; index++) {
        const rp_joint_link *link = &costume->links[index];
        mat4s bone =
            link->bone >= 0 ? rp_matrix_from_sdk(&bones[link->bone]) : glms_mat4_identity();
        skinning[index] = rp_matrix_to_sdk(glms_mat4_mul(bone, rp_matrix_from_sdk(&link->offset)));
    }
}

static void read_bones(rp_costume *costume, const rp_client *client) {
    size_t (*list)(const rp_client *, uint32_t, rp_bone_info *, size_t) =
        costume->outfit != 0 ? rp_client_outfit_bones : rp_client_bones;
    uint32_t owner = costume->outfit != 0 ? costume->outfit : costume->rig;
    size_t count = owner != 0 ? list(client, owner, NULL, 0) : 0;
    free(costume->bones);
    costume->bones = count > 0 ? calloc(count, sizeof *costume->bones) : NULL;
    costume->bone_count = costume->bones != NULL ? list(client, owner, costume->bones, count) : 0;
}

static bool moves_mesh(const rp_art_model *model, const rp_mesh *mesh, const char *bone) {
    for (size_t joint = 0; joint < mesh->joint_count; joint++) {
        if (strcmp(model->bones[model->joints[mesh->joint_sources[joint]].bone].name, bone) == 0) {
            return true;
        }
    }
    return false;
}

// Has the SDK move the model's own bones. False if the viewer must link them to the rig's instead.
static bool add_outfit(rp_costume *costume, rp_client *client, rp_art *art, const rp_look *look,
                       const rp_art_model *model, const rp_mesh *mesh) {
    const rp_datum *named = rp_look_member(look, "secondary");
    if (costume->rig == 0 || (named == NULL && rp_look_member(look, "model") == NULL)) {
        return false;
    }
    if (rp_client_add_outfit(client, costume->rig, model, rp_art_text(art, named, NULL),
                             mesh->nodes, &costume->outfit) != RP_OK) {
        rp_art_complain_of_file(art, model->path, rp_client_error(client));
        return false;
    }
    size_t first_own = costume->bone_count;
    read_bones(costume, client);

    // The skeleton that is shown leaves out the bones of what is not worn.
    for (size_t index = first_own; index < costume->bone_count; index++) {
        rp_bone_info *bone = &costume->bones[index];
        bone->parent = moves_mesh(model, mesh, bone->name) ? bone->parent : -1;
    }
    return true;
}

static size_t make_from_model(rp_wardrobe *wardrobe, rp_client *client, rp_costume *costume,
                              const rp_look *look, const rp_art_model *model, bool is_own) {
    if (model == NULL) {
        return RP_PLACEHOLDER_MESH;
    }
    rp_mesh_recipe recipe = {.model = model,
                             .layer_count = look->layer_count,
                             .is_look = true,
                             .white_is_team_colour = is_own};
    memcpy((void *)recipe.layers, (const void *)look->layers, sizeof recipe.layers);
    size_t number = rp_meshes_add(&wardrobe->meshes, &recipe);
    rp_mesh *mesh = number != RP_MESHES ? wardrobe->meshes.items[number] : NULL;
    rp_art *art = wardrobe->meshes.library.art;
    if (mesh == NULL || !rp_mesh_drop_idle_joints(mesh) ||
        !(add_outfit(costume, client, art, look, model, mesh) ||
          rp_costume_link(costume, model, is_own))) {
        return RP_PLACEHOLDER_MESH;
    }
    costume->joint_count = model->joint_count;
    rp_expressions_read(&costume->expressions, look, mesh, model, art, client);
    return number;
}

// A rig whose file is not among the art is drawn from what the rules have of it.
static size_t make_mesh(rp_wardrobe *wardrobe, rp_client *client, rp_costume *costume) {
    static const rp_look no_look = {0};
    rp_art *art = wardrobe->meshes.library.art;
    const rp_look *look =
        costume->look != RP_NO_LOOK ? &wardrobe->looks.looks[costume->look] : &no_look;
    const rp_datum *named = rp_look_member(look, "model");
    if (named != NULL) {
        const rp_art_model *model = rp_art_open_model(art, rp_art_text(art, named, NULL), named);
        return make_from_model(wardrobe, client, costume, look, model, false);
    }
    if (costume->rig == 0 || rp_client_indices(client, costume->rig, NULL, 0) == 0) {
        return RP_MESHES;
    }
    const char *path = rp_client_rig_model(client, costume->rig);
    if (rp_art_file(art, path, NULL) == NULL) {
        return rp_meshes_add_rig(&wardrobe->meshes, client, costume->rig);
    }
    return make_from_model(wardrobe, client, costume, look, rp_art_open_model(art, path, NULL),
                           true);
}

const rp_costume *rp_wardrobe_dress(rp_wardrobe *wardrobe, rp_client *client,
                                    const rp_actor_info *actor) {
    size_t look = rp_looks_choose(&wardrobe->looks, client, actor);
    for (size_t index = 0; index < wardrobe->count; index++) {
        if (wardrobe->costumes[index].rig == actor->rig && wardrobe->costumes[index].look == look) {
            return &wardrobe->costumes[index];
        }
    }
    if ((actor->rig == 0 && look == RP_NO_LOOK) || wardrobe->meshes.count == 0 ||
        wardrobe->count == RP_COSTUMES) {
        return NULL;
    }
    rp_costume *costume = &wardrobe->costumes[wardrobe->count++];
    *costume = (rp_costume){.rig = actor->rig, .look = look};
    read_bones(costume, client);
    costume->mesh = make_mesh(wardrobe, client, costume);
    return costume;
}
