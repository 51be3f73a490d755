#include "scene/wardrobe.h"

#include "scene/rig_mesh.h"

#include <stdlib.h>

bool rp_wardrobe_load(rp_wardrobe *wardrobe, const rp_client *client, rp_art *art) {
    rp_wardrobe_release(wardrobe);
    rp_looks_read(&wardrobe->looks, art, client);
    return rp_meshes_open(&wardrobe->meshes, art);
}

void rp_wardrobe_release(rp_wardrobe *wardrobe) {
    for (size_t index = 0; index < wardrobe->count; index++) {
        free(wardrobe->costumes[index].bones);
        free(wardrobe->costumes[index].links);
        free(wardrobe->costumes[index].sources);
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

static bool bind_joints(rp_costume *costume, const rp_art_model *model, bool is_own,
                        rp_mesh *mesh) {
    rp_joint_link *by_bones = calloc(model->bone_count, sizeof *by_bones);
    costume->sources = calloc(model->joint_count, sizeof *costume->sources);
    costume->links = calloc(model->joint_count, sizeof *costume->links);
    bool has_memory = by_bones != NULL && costume->sources != NULL && costume->links != NULL &&
                      rp_mesh_drop_idle_joints(mesh, costume->sources);
    if (has_memory) {
        bind_bones(costume, model, is_own, by_bones);
        for (size_t index = 0; index < mesh->joint_count; index++) {
            size_t source = costume->sources[index];
            const rp_joint_link *bone = &by_bones[model->joints[source].bone];
            mat4s offset =
                glms_mat4_mul(rp_matrix_from_sdk(&bone->offset), rp_rest_skinning(model, source));
            costume->links[index] = (rp_joint_link){bone->bone, rp_matrix_to_sdk(offset)};
        }
    }
    free(by_bones);
    return has_memory;
}

static size_t make_from_model(rp_wardrobe *wardrobe, const rp_client *client, rp_costume *costume,
                              const rp_look *look, const rp_art_model *model, bool is_own) {
    if (model == NULL) {
        return RP_PLACEHOLDER_MESH;
    }
    rp_mesh_recipe recipe = {.model = model,
                             .layer_count = look->layer_count,
                             .is_look = true,
                             .white_is_team_colour = is_own};
    memcpy((void *)recipe.layers, (const void *)look->layers, sizeof recipe.layers);
    size_t mesh = rp_meshes_add(&wardrobe->meshes, &recipe);
    if (mesh == RP_MESHES || !bind_joints(costume, model, is_own, wardrobe->meshes.items[mesh])) {
        return RP_PLACEHOLDER_MESH;
    }
    rp_expressions_read(&costume->expressions, look, wardrobe->meshes.items[mesh], model,
                        wardrobe->meshes.library.art, client);
    return mesh;
}

// A rig whose file is not among the art is drawn from what the rules have of it.
static size_t make_mesh(rp_wardrobe *wardrobe, const rp_client *client, rp_costume *costume) {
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

static void read_bones(rp_costume *costume, const rp_client *client) {
    size_t count = costume->rig != 0 ? rp_client_bones(client, costume->rig, NULL, 0) : 0;
    costume->bones = count > 0 ? calloc(count, sizeof *costume->bones) : NULL;
    if (costume->bones != NULL) {
        costume->bone_count = rp_client_bones(client, costume->rig, costume->bones, count);
    }
}

const rp_costume *rp_wardrobe_dress(rp_wardrobe *wardrobe, const rp_client *client,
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
