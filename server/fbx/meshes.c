#include "fbx/meshes.h"

#include "content/text.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <string.h>

float *rp_fbx_positions(const rp_fbx_mesh *mesh, const rp_fbx_vector *given, uint32_t count) {
    float *numbers = RP_ARENA_NEW(&mesh->conversion->fbx.source.arena, float, 3 * (size_t)count);
    for (size_t index = 0; index < count; index++) {
        rp_fbx_vector position = given[index];
        aiTransformVecByMatrix4(&position, &mesh->to_node);
        memcpy(numbers + 3 * index, &position, sizeof position);
    }
    rp_fbx_check_numbers(mesh->conversion, numbers, 3 * (size_t)count);
    return numbers;
}

float *rp_fbx_normals(const rp_fbx_mesh *mesh, const rp_fbx_vector *given, uint32_t count) {
    float *numbers = RP_ARENA_NEW(&mesh->conversion->fbx.source.arena, float, 3 * (size_t)count);
    for (size_t index = 0; index < count; index++) {
        rp_fbx_vector normal = given[index];
        aiTransformVecByMatrix3(&normal, &mesh->normal_to_node);
        float length = aiVector3Length(&normal);
        if (isnormal(length)) {
            aiVector3Scale(&normal, 1 / length);
        } else {
            normal = (rp_fbx_vector){.y = 1};
        }
        memcpy(numbers + 3 * index, &normal, sizeof normal);
    }
    return numbers;
}

static void write_vertices(rp_fbx_mesh *mesh, const struct aiMesh *part, cJSON *attributes) {
    rp_glb *glb = &mesh->conversion->glb;
    uint32_t count = part->mNumVertices;
    cJSON_AddNumberToObject(
        attributes, "POSITION",
        rp_glb_add_floats(glb, rp_fbx_positions(mesh, part->mVertices, count), count, 3));
    if (part->mNormals != NULL) {
        cJSON_AddNumberToObject(
            attributes, "NORMAL",
            rp_glb_add_floats(glb, rp_fbx_normals(mesh, part->mNormals, count), count, 3));
    }
    if (part->mTextureCoords[0] != NULL) {
        float *places = RP_ARENA_NEW(&mesh->conversion->fbx.source.arena, float, 2 * (size_t)count);
        for (size_t index = 0; index < count; index++) {
            places[2 * index] = part->mTextureCoords[0][index].x;
            places[2 * index + 1] = 1 - part->mTextureCoords[0][index].y;
        }
        rp_fbx_check_numbers(mesh->conversion, places, 2 * (size_t)count);
        cJSON_AddNumberToObject(attributes, "TEXCOORD_0", rp_glb_add_floats(glb, places, count, 2));
    }
    if (mesh->clusters.count > 0) {
        rp_fbx_write_weights(mesh, part, attributes);
    }
}

static void write_part(rp_fbx_mesh *mesh, const struct aiMesh *part, uint32_t number, cJSON *json) {
    uint32_t *indices =
        RP_ARENA_NEW(&mesh->conversion->fbx.source.arena, uint32_t, 3 * (size_t)part->mNumFaces);
    uint32_t count = 0;
    bool is_mirrored = aiMatrix3Determinant(&mesh->normal_to_node) < 0;
    for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces; face++) {
        for (int corner = 0; corner < 3 && face->mNumIndices == 3; corner++) {
            indices[count++] = face->mIndices[is_mirrored ? 2 - corner : corner];
        }
    }
    cJSON *primitive = rp_glb_append(json, "primitives", NULL);
    cJSON_AddNumberToObject(primitive, "indices",
                            rp_glb_add_indices(&mesh->conversion->glb, indices, count));
    cJSON_AddNumberToObject(primitive, "material", part->mMaterialIndex);
    write_vertices(mesh, part, cJSON_AddObjectToObject(primitive, "attributes"));
    rp_fbx_write_morphs(mesh, part, number, primitive);
}

static bool has_triangles(const struct aiMesh *part) {
    return (part->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) != 0;
}

static rp_fbx_mesh open_mesh(rp_fbx_conversion *self, rp_fbx_node *node,
                             const rp_fbx_object *geometry) {
    rp_fbx_mesh mesh = {.conversion = self, .node = node, .geometry = geometry};
    struct aiMatrix4x4 geometric = rp_fbx_geometric_matrix(node->model);
    aiMatrix4Scaling(&mesh.to_node, &(rp_fbx_vector){self->metres, self->metres, self->metres});
    aiMultiplyMatrix4(&mesh.to_node, &geometric);
    aiMatrix3FromMatrix4(&mesh.normal_to_node, &geometric);
    aiMatrix3Inverse(&mesh.normal_to_node);
    aiTransposeMatrix3(&mesh.normal_to_node);
    mesh.points = rp_fbx_child_array(&self->fbx.source, geometry->record, "Vertices");
    for (uint32_t index = 0; index < mesh.points.count; index++) {
        rp_fbx_check_numbers(self, &(float){(float)mesh.points.items[index]}, 1);
    }
    rp_fbx_find_joints(&mesh);
    return mesh;
}

// A negative index ends a polygon.
static size_t count_triangles(rp_fbx_source *source, const rp_fbx_object *geometry) {
    rp_fbx_array indices = rp_fbx_child_array(source, geometry->record, "PolygonVertexIndex");
    size_t count = 0;
    uint32_t corners = 0;
    for (uint32_t index = 0; index < indices.count; index++) {
        count += ++corners > 2;
        corners = indices.items[index] < 0 ? 0 : corners;
    }
    return count;
}

static size_t count_read_triangles(const struct aiScene *scene, const struct aiNode *read) {
    size_t count = 0;
    for (uint32_t index = 0; index < read->mNumMeshes; index++) {
        const struct aiMesh *part = scene->mMeshes[read->mMeshes[index]];
        for (uint32_t face = 0; face < part->mNumFaces; face++) {
            count += part->mFaces[face].mNumIndices == 3;
        }
    }
    return count;
}

static void write_mesh(rp_fbx_conversion *self, const struct aiScene *scene,
                       const struct aiNode *read, rp_fbx_node *node) {
    const rp_fbx_object *geometry = rp_fbx_linked(&node->model->inputs, "Geometry", "Mesh");
    if (geometry == NULL) {
        return;
    }
    size_t count = count_triangles(&self->fbx.source, geometry);
    if (count != count_read_triangles(scene, read)) {
        rp_fbx_refuse(
            &self->fbx.source,
            "Assimp loses faces of \"%s\"; clean the mesh up, and export with \"Triangulate\"",
            node->model->name);
    }
    if (count == 0) {
        return;
    }
    rp_fbx_mesh mesh = open_mesh(self, node, geometry);
    uint32_t number = 0;
    cJSON *json = rp_glb_append(self->glb.root, "meshes", &number);
    cJSON_AddStringToObject(json, "name", node->model->name);
    cJSON_AddNumberToObject(node->json, "mesh", number);
    rp_fbx_find_morphs(&mesh, json);
    for (uint32_t index = 0; index < read->mNumMeshes; index++) {
        if (has_triangles(scene->mMeshes[read->mMeshes[index]])) {
            write_part(&mesh, scene->mMeshes[read->mMeshes[index]], index, json);
        }
    }
    if (mesh.clusters.count > 0) {
        rp_fbx_write_skin(&mesh);
    }
}

// Without its pivots, Assimp's tree has the same nodes in the same order as ours.
static void write_below(rp_fbx_conversion *self, const struct aiScene *scene,
                        const struct aiNode *read, const rp_fbx_node *parent, uint32_t *next) {
    for (uint32_t index = 0; index < read->mNumChildren && *next < self->node_count; index++) {
        rp_fbx_node *node = &self->nodes[*next];
        if (node->parent == parent) {
            ++*next;
            write_mesh(self, scene, read->mChildren[index], node);
            write_below(self, scene, read->mChildren[index], node, next);
        }
    }
}

static void write_texture(rp_fbx_conversion *self, const struct aiScene *scene, const char *path,
                          cJSON *surface) {
    for (uint32_t index = 0; index < scene->mNumTextures; index++) {
        const struct aiTexture *texture = scene->mTextures[index];
        if (strcmp(texture->mFilename.data, path) == 0 && texture->mHeight == 0 &&
            rp_glb_image_type(texture->pcData, texture->mWidth) != NULL) {
            uint32_t number = 0;
            uint32_t image =
                rp_glb_add_image(&self->glb, rp_text_mend(&self->fbx.source.arena, path),
                                 texture->pcData, texture->mWidth);
            cJSON_AddNumberToObject(rp_glb_append(self->glb.root, "textures", &number), "source",
                                    image);
            cJSON_AddNumberToObject(cJSON_AddObjectToObject(surface, "baseColorTexture"), "index",
                                    number);
            return;
        }
    }
}

static void write_material(rp_fbx_conversion *self, const struct aiScene *scene,
                           const struct aiMaterial *material) {
    struct aiString text = {0};
    cJSON *json = rp_glb_append(self->glb.root, "materials", NULL);
    aiGetMaterialString(material, AI_MATKEY_NAME, &text);
    cJSON_AddStringToObject(json, "name", rp_text_mend(&self->fbx.source.arena, text.data));
    cJSON *surface = cJSON_AddObjectToObject(json, "pbrMetallicRoughness");
    cJSON_AddNumberToObject(surface, "metallicFactor", 0);
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &text) == aiReturn_SUCCESS) {
        write_texture(self, scene, text.data, surface);
    }
    struct aiColor4D colour = {1, 1, 1, 1};
    if (!cJSON_HasObjectItem(surface, "baseColorTexture")) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &colour);
    }
    const float channels[] = {colour.r, colour.g, colour.b, 1};
    for (int channel = 0; channel < 4; channel++) {
        rp_glb_append_number(surface, "baseColorFactor",
                             fmin(fmax((double)channels[channel], 0), 1));
    }
}

static const struct aiScene *import(rp_fbx_source *source) {
    static const char *const unwanted[] = {
        AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS,
        AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
        AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    for (size_t index = 0; index < RP_COUNT_OF(unwanted); index++) {
        aiSetImportPropertyInteger(settings, unwanted[index], 0);
    }
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        (const char *)source->file.bytes, (unsigned)source->file.size, aiProcess_Triangulate, "fbx",
        settings);
    if (scene == NULL) {
        rp_fbx_refuse(source,
                      "Assimp cannot read its meshes (%s); export it again, without meshes if it "
                      "is only a motion",
                      aiGetErrorString());
    }
    return scene;
}

void rp_fbx_write_meshes(rp_fbx_conversion *conversion) {
    bool has_meshes = false;
    for (uint32_t index = 0; index < conversion->node_count; index++) {
        has_meshes = has_meshes || rp_fbx_linked(&conversion->nodes[index].model->inputs,
                                                 "Geometry", "Mesh") != NULL;
    }
    if (!has_meshes) {
        return;
    }
    const struct aiScene *scene = import(&conversion->fbx.source);
    for (uint32_t index = 0; index < scene->mNumMaterials; index++) {
        write_material(conversion, scene, scene->mMaterials[index]);
    }
    uint32_t matched = 0;
    write_below(conversion, scene, scene->mRootNode, NULL, &matched);
    if (matched < conversion->node_count) {
        rp_fbx_refuse(&conversion->fbx.source, "Assimp loses the node \"%s\"; export it again",
                      conversion->nodes[matched].model->name);
    }
}
