// Which of a model's parts a mesh has, and in what materials.
#include "scene/mesh_making.h"
#include "stage/reading.h"

enum { MOST_NAMES = 256 };

static const rp_datum *names_in(rp_art *art, const rp_datum *layer, const char *key) {
    return rp_art_at_most(art, rp_art_list(art, rp_datum_member(layer, key)), MOST_NAMES, "nodes");
}

static const rp_datum *changes_in(rp_art *art, const rp_datum *layer) {
    return rp_art_at_most(art, rp_art_object(art, rp_datum_member(layer, "materials"), NULL, NULL),
                          MOST_NAMES, "materials");
}

static void mark_nodes(rp_mesh_making *making, const rp_datum *names, uint8_t mark) {
    rp_art *art = making->meshes->library.art;
    const rp_art_model *model = making->recipe->model;
    RP_EACH_DATUM(entry, names) {
        const char *name = rp_art_text(art, entry, NULL);
        bool is_found = false;
        for (size_t part = 0; name != NULL && part < model->part_count; part++) {
            if (strcmp(model->parts[part].node, name) == 0) {
                making->part_materials[part] = mark;
                is_found = true;
            }
        }
        if (name != NULL && !is_found) {
            rp_art_complain_of_name(art, entry, "the model has no mesh in a node", name);
        }
    }
}

static void choose_parts(rp_mesh_making *making) {
    rp_art *art = making->meshes->library.art;
    const rp_mesh_recipe *recipe = making->recipe;
    bool lists_nodes = false;
    for (size_t layer = 0; layer < recipe->layer_count; layer++) {
        lists_nodes |= names_in(art, recipe->layers[layer], "nodes") != NULL;
    }
    memset(making->part_materials, lists_nodes ? RP_HIDDEN_PART : 0, RP_MESH_PARTS);
    for (size_t layer = 0; layer < recipe->layer_count; layer++) {
        mark_nodes(making, names_in(art, recipe->layers[layer], "nodes"), 0);
        mark_nodes(making, names_in(art, recipe->layers[layer], "without"), RP_HIDDEN_PART);
    }
}

static void check_changes(rp_art *art, const rp_art_model *model, const rp_datum *changes) {
    RP_EACH_DATUM(entry, changes) {
        size_t index = 0;
        while (index < model->material_count &&
               strcmp(model->materials[index].name, rp_datum_key(entry)) != 0) {
            index++;
        }
        if (index == model->material_count) {
            rp_art_complain_of_name(art, entry, "the model has no material", rp_datum_key(entry));
        }
    }
}

static rp_mesh_material make_material(const rp_mesh_making *making, const rp_art_material *source) {
    rp_material_library *library = &making->meshes->library;
    const rp_mesh_recipe *recipe = making->recipe;
    rp_mesh_material material =
        rp_material_make(library, source, recipe->is_look ? RP_SHADING_TOON : RP_SHADING_PBR);
    for (size_t layer = 0; layer < recipe->layer_count; layer++) {
        const rp_datum *changes = changes_in(library->art, recipe->layers[layer]);
        rp_material_change(library, &material, rp_datum_member(changes, source->name));
    }
    rp_material_change(library, &material, recipe->material);
    material.is_broken = recipe->is_placeholder;
    rp_material_finish(&material);
    material.name = source->name;
    return material;
}

static rp_batch_kind kind_of(const rp_mesh_material *material) {
    if (material->blend == RP_BLEND_OPAQUE) {
        return RP_BATCH_SOLID;
    }
    return material->blend == RP_BLEND_TRANSLUCENT ? RP_BATCH_TRANSLUCENT : RP_BATCH_CUT;
}

// Zero if they can be drawn together.
static int compare_materials(const rp_mesh_material *first, const rp_mesh_material *second) {
    int difference = (int)kind_of(first) - (int)kind_of(second);
    return difference != 0 ? difference : memcmp(first->maps, second->maps, sizeof first->maps);
}

// Keeps them sorted. `sources` has the model's number for each.
static void insert_material(rp_mesh_making *making, uint32_t *sources, uint32_t source) {
    rp_mesh *mesh = making->mesh;
    rp_mesh_material material = make_material(making, &making->recipe->model->materials[source]);
    size_t index = mesh->material_count++;
    for (; index > 0 && compare_materials(&mesh->materials[index - 1], &material) > 0; index--) {
        mesh->materials[index] = mesh->materials[index - 1];
        sources[index] = sources[index - 1];
    }
    mesh->materials[index] = material;
    sources[index] = source;
}

static size_t index_among(const uint32_t *sources, size_t count, uint32_t source) {
    size_t index = 0;
    while (index < count && sources[index] != source) {
        index++;
    }
    return index;
}

static const char *make_materials(rp_mesh_making *making) {
    const rp_art_model *model = making->recipe->model;
    const rp_mesh *mesh = making->mesh;
    uint32_t sources[RP_MESH_MATERIALS] = {0};
    for (size_t part = 0; part < model->part_count; part++) {
        uint32_t source = model->parts[part].material;
        if (making->part_materials[part] == RP_HIDDEN_PART ||
            index_among(sources, mesh->material_count, source) < mesh->material_count) {
            continue;
        }
        if (mesh->material_count == RP_MESH_MATERIALS) {
            return "the nodes that are shown may have at most 64 materials";
        }
        insert_material(making, sources, source);
    }
    for (size_t part = 0; part < model->part_count; part++) {
        if (making->part_materials[part] != RP_HIDDEN_PART) {
            making->part_materials[part] =
                (uint8_t)index_among(sources, mesh->material_count, model->parts[part].material);
        }
    }
    return mesh->material_count == 0 ? "nothing of this model is shown" : NULL;
}

static void make_batches(rp_mesh *mesh) {
    for (uint32_t index = 0; index < mesh->material_count; index++) {
        const rp_mesh_material *material = &mesh->materials[index];
        if (index == 0 || compare_materials(material - 1, material) != 0) {
            mesh->batches[mesh->batch_count++] =
                (rp_batch){.kind = kind_of(material), .materials.first = index};
        }
        rp_batch *batch = &mesh->batches[mesh->batch_count - 1];
        batch->materials.count++;
        batch->is_double_sided |= material->is_double_sided;
        mesh->has_outline |= material->outline > 0;
    }
    mesh->has_blood = rp_materials_have_blood(mesh->materials, mesh->material_count);
}

const char *rp_mesh_choose(rp_mesh_making *making) {
    rp_art *art = making->meshes->library.art;
    const rp_mesh_recipe *recipe = making->recipe;
    if (recipe->model->part_count > RP_MESH_PARTS ||
        recipe->model->material_count > RP_MESH_PARTS ||
        recipe->model->morph_count > RP_MESH_PARTS) {
        return "a model may have at most 4096 primitives, materials and morph targets";
    }
    for (size_t layer = 0; layer < recipe->layer_count; layer++) {
        check_changes(art, recipe->model, changes_in(art, recipe->layers[layer]));
    }
    choose_parts(making);
    const char *fault = make_materials(making);
    make_batches(making->mesh);
    return fault;
}
