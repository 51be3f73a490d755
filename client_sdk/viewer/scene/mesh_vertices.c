// A mesh's vertices, and how its morphs move them.
#include "scene/mesh_making.h"

#include <stdlib.h>

static bool is_shown(const rp_mesh_making *making, size_t part) {
    return making->part_materials[part] != RP_HIDDEN_PART;
}

// A look moves all the morphs of one name together. RP_MESH_MORPHS if there is no room.
static size_t slot_of(rp_mesh *mesh, const rp_art_model *model, uint32_t source) {
    static const rp_art_morph streamed = {.name = "", .weight = 1};
    const rp_art_morph *morph = source != RP_STREAMED_MORPH ? &model->morphs[source] : &streamed;
    bool goes_by_name = mesh->is_look && morph->name[0] != '\0';
    for (size_t slot = 0; slot < mesh->morph_count; slot++) {
        if (mesh->morphs[slot].source == source ||
            (goes_by_name && strcmp(mesh->morphs[slot].name, morph->name) == 0)) {
            return slot;
        }
    }
    if (mesh->morph_count == RP_MESH_MORPHS) {
        return RP_MESH_MORPHS;
    }
    mesh->morphs[mesh->morph_count] = (rp_mesh_morph){morph->name, source, morph->weight};
    return mesh->morph_count++;
}

// A look's face stays with the GPU, so that many can share its mesh.
static bool is_streamed(const rp_mesh_making *making, const rp_art_part *part) {
    const rp_mesh_recipe *recipe = making->recipe;
    return recipe->is_role && part->morph_count > (recipe->is_look ? RP_MESH_MORPHS : 0);
}

static bool moves(const rp_art_offset *offset) {
    return glms_vec3_norm2(rp_from_sdk(offset->position)) > 0 ||
           glms_vec3_norm2(rp_from_sdk(offset->normal)) > 0;
}

// The work counts against the limits, whether or not the mesh is made in the end.
static const char *count_part(rp_mesh_making *making, const rp_art_part *part, rp_mesh *counts) {
    rp_meshes *meshes = making->meshes;
    bool streams = is_streamed(making, part);
    size_t offset_count = (size_t)(streams ? 1 : part->morph_count) * part->vertex_count;
    if (meshes->vertex_count + part->vertex_count > RP_MESHES_VERTICES ||
        meshes->triangle_count + part->index_count / 3 > RP_MESHES_TRIANGLES ||
        meshes->offset_count + offset_count > RP_MESHES_OFFSETS) {
        return "with this model there would be too many vertices, triangles or morph targets";
    }
    meshes->vertex_count += part->vertex_count;
    meshes->triangle_count += part->index_count / 3;
    meshes->offset_count += offset_count;
    counts->vertex_count += part->vertex_count;
    counts->index_count += part->index_count;
    for (size_t index = 0; index < offset_count; index++) {
        counts->offset_count += streams || moves(&part->offsets[index]);
    }
    return NULL;
}

static const char *allocate(rp_mesh_making *making) {
    const rp_art_model *model = making->recipe->model;
    rp_mesh *mesh = making->mesh;
    for (size_t part = 0; part < model->part_count; part++) {
        const char *fault =
            is_shown(making, part) ? count_part(making, &model->parts[part], mesh) : NULL;
        if (fault != NULL) {
            return fault;
        }
    }
    mesh->joint_count = model->joint_count;
    mesh->vertices = calloc(mesh->vertex_count + 1, sizeof *mesh->vertices);
    mesh->indices = calloc((RP_MESH_LEVELS + 1) * mesh->index_count + 1, sizeof *mesh->indices);
    mesh->offsets = calloc(mesh->offset_count + 1, sizeof *mesh->offsets);
    mesh->joint_bounds = calloc(mesh->joint_count + 1, sizeof *mesh->joint_bounds);
    mesh->nodes = (const char **)calloc(model->part_count + 1, sizeof *mesh->nodes);
    mesh->streams = calloc(model->part_count + 1, sizeof *mesh->streams);
    mesh->vertex_count = 0;
    mesh->index_count = 0;
    mesh->offset_count = 0;
    return mesh->vertices == NULL || mesh->indices == NULL || mesh->offsets == NULL ||
                   mesh->joint_bounds == NULL || mesh->nodes == NULL || mesh->streams == NULL
               ? RP_NO_MESH_MEMORY
               : NULL;
}

static void map_vertex(const rp_mesh_material *material, const rp_art_vertex *from, float *uvs) {
    for (size_t index = 0; index < 4; index++) {
        const rp_mapping *mapping = &material->mappings[index / 2];
        const float *uv = from->uvs[mapping->uv_set];
        const float *row = mapping->transform[index % 2];
        uvs[index] = material->tiling * (row[0] * uv[0] + row[1] * uv[1] + row[2]);
    }
}

static void paint_vertex(const rp_mesh_making *making, const rp_mesh_material *material,
                         const rp_art_vertex *from, rp_mesh_vertex *to) {
    bool is_white = material->maps[RP_MAP_COLOUR].bitmap == RP_NO_BITMAP &&
                    glms_vec3_min(material->colour) > 0.99F;
    for (size_t channel = 0; channel < 4; channel++) {
        float level = material->is_broken ? 1 : glm_clamp_zo(from->colour[channel]);
        to->colour[channel] = (uint8_t)roundf(255 * (channel < 3 ? rp_srgb_of(level) : level));
        is_white &= channel == 3 || to->colour[channel] == 255;
    }
    to->takes_team_colour =
        material->takes_team_colour || (making->recipe->white_is_team_colour && is_white);
}

// Gives how far the vertex can move.
static float add_offsets(rp_mesh *mesh, const rp_art_part *part, const size_t *slots,
                         size_t vertex) {
    float reach = 0;
    for (size_t morph = 0; morph < part->morph_count; morph++) {
        const rp_art_offset *offset = &part->offsets[morph * part->vertex_count + vertex];
        if (moves(offset)) {
            mesh->offsets[mesh->offset_count++] =
                (rp_mesh_offset){.position = rp_from_sdk(offset->position),
                                 .morph = (float)slots[morph],
                                 .normal = rp_from_sdk(offset->normal)};
            reach += glms_vec3_norm(rp_from_sdk(offset->position));
        }
    }
    return reach;
}

// Likewise.
static float add_streamed_offset(rp_mesh *mesh, const rp_art_part *part, size_t slot,
                                 size_t vertex) {
    float reach = 0;
    for (size_t morph = 0; morph < part->morph_count; morph++) {
        reach += glms_vec3_norm(
            rp_from_sdk(part->offsets[morph * part->vertex_count + vertex].position));
    }
    mesh->offsets[mesh->offset_count++] = (rp_mesh_offset){.morph = (float)slot};
    return reach;
}

static void add_weighted(rp_mesh_offset *sums, const rp_art_offset *offsets, size_t count,
                         float weight) {
    for (size_t index = 0; weight != 0 && index < count; index++) {
        sums[index].position =
            rp_moved(sums[index].position, rp_from_sdk(offsets[index].position), weight);
        sums[index].normal =
            rp_moved(sums[index].normal, rp_from_sdk(offsets[index].normal), weight);
    }
}

void rp_mesh_stream_morphs(rp_mesh *mesh, const float *weights) {
    for (size_t stream = 0; stream < mesh->stream_count; stream++) {
        const rp_art_part *part = mesh->streams[stream].part;
        rp_mesh_offset *sums = mesh->offsets + mesh->streams[stream].first_offset;
        for (size_t index = 0; index < part->vertex_count; index++) {
            sums[index] = (rp_mesh_offset){.morph = sums[index].morph};
        }
        for (size_t morph = 0; morph < part->morph_count; morph++) {
            add_weighted(sums, part->offsets + morph * part->vertex_count, part->vertex_count,
                         weights[part->first_morph + morph]);
        }
    }
}

static void widen_bounds(rp_mesh *mesh, const rp_mesh_vertex *vertex, float reach) {
    for (size_t slot = 0; slot < 4; slot++) {
        if (vertex->weights[slot] > 0) {
            rp_bounds *bounds = &mesh->joint_bounds[vertex->joints[slot]];
            bounds->low = glms_vec3_minv(bounds->low, glms_vec3_subs(vertex->position, reach));
            bounds->high = glms_vec3_maxv(bounds->high, glms_vec3_adds(vertex->position, reach));
        }
    }
}

static void add_vertices(const rp_mesh_making *making, const rp_art_part *part, uint8_t material,
                         const size_t *slots) {
    rp_mesh *mesh = making->mesh;
    const rp_mesh_material *painted = &mesh->materials[material];
    for (size_t index = 0; index < part->vertex_count; index++) {
        const rp_art_vertex *from = &making->recipe->model->vertices[part->first_vertex + index];
        rp_mesh_vertex *to = &mesh->vertices[mesh->vertex_count++];
        *to = (rp_mesh_vertex){.position = rp_from_sdk(from->position),
                               .normal = rp_from_sdk(from->normal),
                               .material = material,
                               .depth_offset = painted->depth_offset,
                               .first_offset = (float)mesh->offset_count};
        memcpy(to->joints, from->joints, sizeof to->joints);
        memcpy(to->weights, from->weights, sizeof to->weights);
        map_vertex(painted, from, to->uvs);
        paint_vertex(making, painted, from, to);
        widen_bounds(mesh, to,
                     is_streamed(making, part) ? add_streamed_offset(mesh, part, slots[0], index)
                                               : add_offsets(mesh, part, slots, index));
        to->offset_count = (float)mesh->offset_count - to->first_offset;
    }
}

static bool add_part(const rp_mesh_making *making, const rp_art_part *part, uint8_t material) {
    const rp_art_model *model = making->recipe->model;
    rp_mesh *mesh = making->mesh;
    size_t slots[RP_MESH_MORPHS] = {0};
    bool streams = is_streamed(making, part);
    if (streams) {
        mesh->streams[mesh->stream_count++] = (rp_mesh_stream){part, mesh->offset_count};
    }
    for (uint32_t morph = 0; morph < (streams ? 1 : part->morph_count); morph++) {
        size_t slot = slot_of(mesh, model, streams ? RP_STREAMED_MORPH : part->first_morph + morph);
        if (morph == RP_MESH_MORPHS || slot == RP_MESH_MORPHS) {
            return false;
        }
        slots[morph] = slot;
    }
    for (size_t index = 0; index < part->index_count; index++) {
        mesh->indices[mesh->index_count++] = model->indices[part->first_index + index] -
                                             part->first_vertex + (uint32_t)mesh->vertex_count;
    }
    add_vertices(making, part, material, slots);
    return true;
}

// The parts of a node lie together.
static void list_nodes(const rp_mesh_making *making) {
    const rp_art_model *model = making->recipe->model;
    const char **nodes = making->mesh->nodes;
    size_t count = 0;
    for (size_t part = 0; part < model->part_count; part++) {
        const char *node = model->parts[part].node;
        if (is_shown(making, part) && (count == 0 || strcmp(nodes[count - 1], node) != 0)) {
            nodes[count++] = node;
        }
    }
}

const char *rp_mesh_fill(rp_mesh_making *making) {
    const rp_art_model *model = making->recipe->model;
    rp_mesh *mesh = making->mesh;
    const char *fault = allocate(making);
    if (fault != NULL) {
        return fault;
    }
    list_nodes(making);
    for (size_t joint = 0; joint < mesh->joint_count; joint++) {
        mesh->joint_bounds[joint] = rp_no_bounds();
    }
    for (uint8_t material = 0; material < (uint8_t)mesh->material_count; material++) {
        uint32_t first_vertex = (uint32_t)mesh->vertex_count;
        uint32_t first_index = (uint32_t)mesh->index_count;
        for (size_t part = 0; part < model->part_count; part++) {
            if (making->part_materials[part] == material &&
                !add_part(making, &model->parts[part], material)) {
                return "the nodes that are shown may have at most 64 morph targets";
            }
        }
        making->material_vertices[material] =
            (rp_span){first_vertex, (uint32_t)mesh->vertex_count - first_vertex};
        making->material_indices[material] =
            (rp_span){first_index, (uint32_t)mesh->index_count - first_index};
    }
    return NULL;
}
