// Blend shapes as morph targets. Assimp loses those that Maya and ZBrush now write.
#include "fbx/meshes.h"

#include <assimp/cimport.h>
#include <math.h>
#include <string.h>

// Maya puts the deformer's name and a dot first.
static const char *short_name(const rp_fbx_object *deformer, const rp_fbx_object *channel) {
    size_t length = strlen(deformer->name);
    bool has_prefix =
        strncmp(channel->name, deformer->name, length) == 0 && channel->name[length] == '.';
    return channel->name + (has_prefix ? length + 1 : 0);
}

static const rp_fbx_record *shape_of(const rp_fbx_object *channel) {
    return rp_fbx_linked(&channel->inputs, "Geometry", "Shape")->record;
}

// Blender's "FullWeights" say how far each vertex follows. Otherwise it is the percentage at which
// the shape is reached.
static bool has_vertex_weights(rp_fbx_source *source) {
    const rp_fbx_record *creator =
        rp_fbx_child(rp_fbx_child(&source->root, "FBXHeaderExtension"), "Creator");
    return strstr(rp_fbx_field_at(creator, 0).text, "Blender") != NULL;
}

static double full_weight(rp_fbx_source *source, const rp_fbx_object *channel) {
    rp_fbx_array weights = rp_fbx_child_array(source, channel->record, "FullWeights");
    return !has_vertex_weights(source) && weights.count > 0 && weights.items[0] > 0
               ? weights.items[0]
               : 100;
}

// Blender writes it as a record, and others as a property.
static double percent_at_rest(const rp_fbx_object *channel) {
    return rp_fbx_number(channel, "DeformPercent", 0,
                         rp_fbx_field_at(rp_fbx_child(channel->record, "DeformPercent"), 0).number);
}

void rp_fbx_find_morphs(const rp_fbx_mesh *mesh, cJSON *json) {
    rp_fbx_source *source = &mesh->conversion->fbx.source;
    if (rp_fbx_child(mesh->geometry->record, "Shape") != NULL) {
        rp_fbx_refuse(source,
                      "\"%s\" has blend shapes of an old form; export it as FBX 2014 or later",
                      mesh->node->model->name);
    }
    cJSON *names = NULL;
    RP_EACH_LINK (deformer, &mesh->geometry->inputs, "Deformer", "BlendShape") {
        RP_EACH_LINK (channel, &deformer->object->inputs, "Deformer", "BlendShapeChannel") {
            if (rp_fbx_count_linked(&channel->object->inputs, "Geometry", "Shape") != 1) {
                rp_fbx_refuse(source,
                              "the blend shape \"%s\" has in-betweens, or no shape; make each "
                              "shape a target of its own",
                              channel->object->name);
            }
            if (names == NULL) {
                names =
                    cJSON_AddArrayToObject(cJSON_AddObjectToObject(json, "extras"), "targetNames");
            }
            cJSON_AddItemToArray(names,
                                 cJSON_CreateString(short_name(deformer->object, channel->object)));
            float weight =
                (float)(percent_at_rest(channel->object) / full_weight(source, channel->object));
            rp_fbx_check_numbers(mesh->conversion, &weight, 1);
            rp_glb_append_number(json, "weights", (double)weight);
            *RP_LIST_PUSH(mesh->node->morphs) = *channel;
        }
    }
}

// The material of a mesh's part: Assimp makes them in the order of their first polygons.
static double material_of_part(rp_fbx_array materials, uint32_t part) {
    RP_LIST(double) met = {0};
    for (uint32_t polygon = 0; polygon < materials.count && met.count <= part; polygon++) {
        uint32_t index = 0;
        while (index < met.count && met.items[index] != materials.items[polygon]) {
            index++;
        }
        if (index == met.count) {
            *RP_LIST_PUSH(met) = materials.items[polygon];
        }
    }
    double material = met.count > part ? met.items[part] : 0;
    rp_free(met.items);
    return material;
}

// The file's point for each vertex of a part, which are its polygons' corners in order.
static uint32_t *find_points(const rp_fbx_mesh *mesh, const struct aiMesh *part,
                             uint32_t part_number) {
    rp_fbx_source *source = &mesh->conversion->fbx.source;
    const rp_fbx_record *geometry = mesh->geometry->record;
    rp_fbx_array corners = rp_fbx_child_array(source, geometry, "PolygonVertexIndex");
    rp_fbx_array materials =
        rp_fbx_child_array(source, rp_fbx_child(geometry, "LayerElementMaterial"), "Materials");
    double material = material_of_part(materials, part_number);
    uint32_t *points = RP_ARENA_NEW(&source->arena, uint32_t, corners.count);
    uint32_t count = 0;
    for (uint32_t corner = 0, polygon = 0; corner < corners.count; corner++) {
        double index = corners.items[corner];
        if (part->mNumVertices == corners.count ||
            (polygon < materials.count && materials.items[polygon] == material)) {
            points[count++] = (uint32_t)fmin(index < 0 ? -index - 1 : index, UINT32_MAX);
        }
        polygon += index < 0;
    }
    bool is_sound = count == part->mNumVertices;
    for (uint32_t vertex = 0; vertex < count && is_sound; vertex++) {
        double read = (double)part->mVertices[vertex].x;
        is_sound =
            points[vertex] < mesh->points.count / 3 &&
            fabs(mesh->points.items[3 * (size_t)points[vertex]] - read) <= 1e-4 * (1 + fabs(read));
    }
    if (!is_sound) {
        rp_fbx_refuse(
            source,
            "Assimp reorders the vertices of \"%s\", which has blend shapes; give it one material",
            mesh->node->model->name);
    }
    return points;
}

// `base` moved by the shape's "Vertices" or "Normals".
static rp_fbx_vector *apply_shape(const rp_fbx_mesh *mesh, const rp_fbx_object *channel,
                                  const char *name, const rp_fbx_vector *base,
                                  const uint32_t *points, uint32_t count) {
    rp_fbx_source *source = &mesh->conversion->fbx.source;
    rp_fbx_array indices = rp_fbx_child_array(source, shape_of(channel), "Indexes");
    rp_fbx_array given = rp_fbx_child_array(source, shape_of(channel), name);
    rp_fbx_array weights = rp_fbx_child_array(source, channel->record, "FullWeights");
    bool is_weighted = has_vertex_weights(source) && weights.count == indices.count;
    uint32_t point_count = mesh->points.count / 3;
    rp_fbx_vector *offsets = rp_allocate(point_count, sizeof *offsets);
    for (size_t index = 0; index < indices.count && index < given.count / 3; index++) {
        if (!(indices.items[index] >= 0 && indices.items[index] < point_count)) {
            rp_fbx_refuse_damage(source, "a blend shape moves a vertex that is not there");
        }
        const double *numbers = given.items + 3 * index;
        rp_fbx_vector offset = {(float)numbers[0], (float)numbers[1], (float)numbers[2]};
        aiVector3Scale(&offset, is_weighted ? (float)weights.items[index] / 100 : 1);
        aiVector3Add(&offsets[(uint32_t)indices.items[index]], &offset);
    }
    rp_fbx_vector *moved = rp_arena_copy(&source->arena, base, count * sizeof *base);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        aiVector3Add(&moved[vertex], &offsets[points[vertex]]);
    }
    rp_free(offsets);
    return moved;
}

static uint32_t add_difference(const rp_fbx_mesh *mesh, float *shape, const float *base,
                               uint32_t count) {
    for (size_t index = 0; index < 3 * (size_t)count; index++) {
        shape[index] -= base[index];
    }
    return rp_glb_add_offsets(&mesh->conversion->glb, shape, count);
}

void rp_fbx_write_morphs(const rp_fbx_mesh *mesh, const struct aiMesh *part, uint32_t part_number,
                         cJSON *primitive) {
    if (mesh->node->morphs.count == 0) {
        return;
    }
    uint32_t count = part->mNumVertices;
    const uint32_t *points = find_points(mesh, part, part_number);
    const float *positions = rp_fbx_positions(mesh, part->mVertices, count);
    const float *normals =
        part->mNormals != NULL ? rp_fbx_normals(mesh, part->mNormals, count) : NULL;
    for (uint32_t index = 0; index < mesh->node->morphs.count; index++) {
        const rp_fbx_object *channel = mesh->node->morphs.items[index].object;
        cJSON *target = rp_glb_append(primitive, "targets", NULL);
        const rp_fbx_vector *moved =
            apply_shape(mesh, channel, "Vertices", part->mVertices, points, count);
        cJSON_AddNumberToObject(
            target, "POSITION",
            add_difference(mesh, rp_fbx_positions(mesh, moved, count), positions, count));
        if (normals != NULL) {
            moved = apply_shape(mesh, channel, "Normals", part->mNormals, points, count);
            cJSON_AddNumberToObject(
                target, "NORMAL",
                add_difference(mesh, rp_fbx_normals(mesh, moved, count), normals, count));
        }
    }
}

void rp_fbx_animate_morphs(rp_fbx_clip *clip, const rp_fbx_node *node) {
    rp_fbx *fbx = &clip->conversion->fbx;
    uint32_t count = node->morphs.count;
    rp_fbx_curve *curves = RP_ARENA_NEW(&fbx->source.arena, rp_fbx_curve, count);
    rp_fbx_times times = {0};
    for (uint32_t index = 0; index < count; index++) {
        const rp_fbx_object *channel = node->morphs.items[index].object;
        curves[index] =
            rp_fbx_curve_of(fbx, clip->take, channel, "DeformPercent", 0, percent_at_rest(channel));
        rp_fbx_add_times(&times, &curves[index]);
    }
    if (!rp_fbx_plan_samples(clip, node, &times)) {
        return;
    }
    float *weights = RP_ARENA_NEW(&fbx->source.arena, float, (size_t)count *times.count);
    for (uint32_t index = 0; index < count; index++) {
        double full = full_weight(&fbx->source, node->morphs.items[index].object);
        for (size_t key = 0; key < times.count; key++) {
            weights[key * count + index] =
                (float)(rp_fbx_curve_at(&curves[index], times.items[key]) / full);
        }
    }
    rp_fbx_aim_channel(rp_fbx_add_channel(clip, &times, weights, count, 1), node->index, "weights");
}
