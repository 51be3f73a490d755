#include "scene/mesh.h"

#include "scene/mesh_making.h"
#include "scene/shapes.h"
#include "stage/reading.h"

#include <stdlib.h>

bool rp_meshes_open(rp_meshes *meshes, rp_art *art) {
    rp_meshes_release(meshes);
    rp_material_library_open(&meshes->library, art);
    return rp_meshes_add_shape(meshes, (rp_mesh_recipe){.is_placeholder = true}, RP_PROP_BOX,
                               glms_vec3_one(), "") == RP_PLACEHOLDER_MESH;
}

static void destroy(rp_mesh *mesh) {
    if (mesh != NULL) {
        free(mesh->vertices);
        free(mesh->indices);
        free(mesh->offsets);
        free(mesh->streams);
        free(mesh->joint_bounds);
        free(mesh->joint_sources);
        free((void *)mesh->nodes);
        free(mesh);
    }
}

void rp_meshes_release(rp_meshes *meshes) {
    for (size_t index = 0; index < meshes->count; index++) {
        destroy(meshes->items[index]);
    }
    rp_material_library_release(&meshes->library);
    *meshes = (rp_meshes){.revision = meshes->revision + 1};
}

static void read_rest_weights(rp_mesh *mesh, rp_art *art, const rp_mesh_recipe *recipe) {
    float weights[RP_MESH_MORPHS] = {0};
    for (size_t index = 0; index < mesh->morph_count; index++) {
        weights[index] = mesh->morphs[index].weight;
    }
    for (size_t layer = 0; layer < recipe->layer_count; layer++) {
        rp_mesh_read_weights(mesh, recipe->model, art,
                             rp_datum_member(recipe->layers[layer], "morphs"), weights);
    }
    for (size_t index = 0; index < mesh->morph_count; index++) {
        mesh->morphs[index].weight = weights[index];
    }
}

static const char *make(rp_mesh_making *making) {
    if (making->mesh == NULL) {
        return RP_NO_MESH_MEMORY;
    }
    if (making->meshes->count == RP_MESHES) {
        return "there are too many meshes";
    }
    making->mesh->is_look = making->recipe->is_look;
    const char *fault = rp_mesh_choose(making);
    fault = fault != NULL ? fault : rp_mesh_fill(making);
    fault = fault != NULL ? fault : rp_mesh_bake_colours(making);
    return fault != NULL ? fault : rp_mesh_simplify(making);
}

size_t rp_meshes_add(rp_meshes *meshes, const rp_mesh_recipe *recipe) {
    rp_art *art = meshes->library.art;
    rp_mesh_making making = {
        .meshes = meshes, .recipe = recipe, .mesh = calloc(1, sizeof(rp_mesh))};
    const char *fault = make(&making);
    if (fault == NULL) {
        read_rest_weights(making.mesh, art, recipe);
        meshes->items[meshes->count] = making.mesh;
        return meshes->count++;
    }
    if (recipe->layer_count > 0) {
        rp_art_complain(art, recipe->layers[recipe->layer_count - 1], fault);
    } else {
        rp_art_complain_of_file(art, recipe->model->path, fault);
    }
    destroy(making.mesh);
    return RP_MESHES;
}

// One that only hidden nodes have is no mistake.
static void set_weight(const rp_mesh *mesh, const rp_art_model *model, rp_art *art,
                       const rp_datum *place, const char *name, float weight, float *weights) {
    bool is_known = false;
    for (size_t index = 0; index < model->morph_count; index++) {
        is_known |= strcmp(model->morphs[index].name, name) == 0;
    }
    if (!is_known) {
        rp_art_complain_of_name(art, place, "the model has no morph target", name);
    }
    for (size_t index = 0; index < mesh->morph_count; index++) {
        weights[index] = strcmp(mesh->morphs[index].name, name) == 0 ? weight : weights[index];
    }
}

void rp_mesh_read_weights(const rp_mesh *mesh, const rp_art_model *model, rp_art *art,
                          const rp_datum *object, float weights[RP_MESH_MORPHS]) {
    const rp_datum *named =
        rp_art_at_most(art, rp_art_object(art, object, NULL, NULL), RP_MESH_MORPHS, "morphs");
    RP_EACH_DATUM(entry, named) {
        set_weight(mesh, model, art, entry, rp_datum_key(entry),
                   rp_art_number(art, entry, -1, 1, 0), weights);
    }
}

void rp_mesh_read_morph(const rp_mesh *mesh, const rp_art_model *model, rp_art *art,
                        const rp_datum *name, float weights[RP_MESH_MORPHS]) {
    const char *text = rp_art_text(art, name, NULL);
    if (text != NULL) {
        set_weight(mesh, model, art, name, text, 1, weights);
    }
}

static vec3s moved_by(const rp_drawn_joint *joint, vec3s point) {
    vec4s whole = glms_vec4(point, 1);
    return rp_xyz(glms_vec4_dot(joint->rows[0], whole), glms_vec4_dot(joint->rows[1], whole),
                  glms_vec4_dot(joint->rows[2], whole));
}

// A skinned vertex lies between the places where its joints alone would put it.
void rp_mesh_bound(const rp_mesh *mesh, const rp_drawn_joint *joints, rp_drawn_model *model) {
    rp_bounds all = rp_no_bounds();
    for (size_t index = 0; index < mesh->joint_count; index++) {
        const rp_bounds *bounds = &mesh->joint_bounds[index];
        if (bounds->low.x > bounds->high.x) {
            continue;
        }
        vec3s centre = glms_vec3_center(bounds->low, bounds->high);
        vec3s half = glms_vec3_sub(bounds->high, centre);
        vec3s reach;
        for (size_t axis = 0; axis < 3; axis++) {
            reach.raw[axis] =
                glms_vec3_dot(glms_vec3_abs(glms_vec3(joints[index].rows[axis])), half);
        }
        centre = moved_by(&joints[index], centre);
        all.low = glms_vec3_minv(all.low, glms_vec3_sub(centre, reach));
        all.high = glms_vec3_maxv(all.high, glms_vec3_add(centre, reach));
    }
    model->centre = glms_vec3_center(all.low, all.high);
    model->half_size = glms_vec3_sub(all.high, model->centre);
    model->reach = glms_vec3_norm(model->half_size);
}

vec3s rp_mesh_place(const rp_mesh *mesh, const rp_drawn_model *model, const rp_drawn_joint *joints,
                    size_t vertex) {
    const rp_mesh_vertex *from = &mesh->vertices[vertex];
    const rp_mesh_offset *offsets = mesh->offsets + (size_t)from->first_offset;
    vec3s point = from->position;
    for (size_t index = 0; index < (size_t)from->offset_count; index++) {
        point = rp_moved(point, offsets[index].position,
                         model->morph_weights[(size_t)offsets[index].morph]);
    }
    vec3s place = glms_vec3_zero();
    for (size_t slot = 0; slot < 4; slot++) {
        place = rp_moved(place, moved_by(&joints[from->joints[slot]], point), from->weights[slot]);
    }
    return place;
}
