#include "trace/gathering.h"

enum { CAPSULE_SIDES = 16, CAPSULE_RINGS = CAPSULE_SIDES / 2 + 2 };

// As in shaders/surface.glsl.
enum { PBR = 1, TOON = 2 };

static rp_facet_finish plain_finish(float model, vec3s albedo, float glow) {
    vec3s shadow = glms_vec3_mul(albedo, rp_xyz(0.46F, 0.42F, 0.56F));
    return (rp_facet_finish){.albedo = albedo,
                             .model = model,
                             .tint = model == PBR ? albedo : shadow,
                             .glow = 1.5F * glow,
                             .roughness = 0.8F,
                             .lighting = 1};
}

void rp_gather_level(rp_facets *facets, const rp_triangle *triangles, size_t count) {
    for (const rp_triangle *triangle = triangles; triangle < triangles + count; triangle++) {
        const vec3s corners[] = {rp_from_sdk(triangle->corners[0]),
                                 rp_from_sdk(triangle->corners[1]),
                                 rp_from_sdk(triangle->corners[2])};
        rp_facet_finish finish = plain_finish(PBR, rp_linear(rp_rgb(triangle->colour)), 0);
        rp_facets_add(facets, corners, NULL, &finish);
    }
}

void rp_gather_ruins(rp_facets *facets, const rp_ruins *ruins) {
    for (size_t index = 0; index < ruins->site_count + ruins->slot_count; index++) {
        const rp_part_mesh *mesh = &ruins->meshes[index];
        const rp_corner_list *list = &mesh->layers[RP_LAYER_OPAQUE];
        for (size_t first = 0; first < list->count; first += 3) {
            vec3s corners[3];
            for (size_t corner = 0; corner < 3; corner++) {
                corners[corner] =
                    glms_mat4_mulv3(mesh->placement, list->corners[first + corner].position, 1);
            }
            vec3s colour = list->corners[first].colour;
            rp_facet_finish finish = plain_finish(PBR, glms_vec3_mul(colour, colour), 0);
            rp_facets_add(facets, corners, NULL, &finish);
        }
    }
}

// The corners go round it.
static void add_quad(rp_facets *facets, const vec3s corners[4], const vec3s normals[4],
                     const rp_facet_finish *finish) {
    rp_facets_add(facets, corners, normals, finish);
    rp_facets_add(facets, (const vec3s[]){corners[0], corners[2], corners[3]},
                  (const vec3s[]){normals[0], normals[2], normals[3]}, finish);
}

static void gather_block(rp_facets *facets, const rp_drawn_block *block) {
    static const float sides[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    rp_facet_finish finish = plain_finish(PBR, rp_linear(block->colour), block->glow);
    for (size_t face = 0; face < 6; face++) {
        vec3s outward = glms_vec3_scale(block->axes[face % 3], face < 3 ? 1 : -1);
        vec3s corners[4];
        for (size_t corner = 0; corner < 4; corner++) {
            vec3s edge = rp_moved(outward, block->axes[(face + 1) % 3], sides[corner][0]);
            corners[corner] = glms_vec3_add(
                block->centre, rp_moved(edge, block->axes[(face + 2) % 3], sides[corner][1]));
        }
        add_quad(facets, corners, (const vec3s[]){outward, outward, outward, outward}, &finish);
    }
}

static void gather_capsule(rp_facets *facets, const rp_drawn_capsule *capsule) {
    static const int steps[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    rp_facet_finish finish = plain_finish(TOON, rp_linear(capsule->colour), capsule->glow);
    vec3s axis = glms_vec3_sub(capsule->end, capsule->start);
    vec3s up = rp_xyz(0, 1, 0);
    versors turn =
        glms_quat_from_vecs(up, glms_vec3_norm2(axis) > 0 ? glms_vec3_normalize(axis) : up);
    for (int quad = 0; quad < (CAPSULE_RINGS - 1) * CAPSULE_SIDES; quad++) {
        vec3s corners[4];
        vec3s normals[4];
        for (size_t corner = 0; corner < 4; corner++) {
            int ring = quad / CAPSULE_SIDES + steps[corner][0];
            int half = ring >= CAPSULE_RINGS / 2;
            float yaw = 2 * GLM_PIf * (float)(quad + steps[corner][1]) / CAPSULE_SIDES;
            float pitch = GLM_PIf * ((float)(ring - half) / (CAPSULE_RINGS - 2) - 0.5F);
            normals[corner] = glms_quat_rotatev(turn, rp_heading(yaw, pitch));
            corners[corner] =
                rp_moved(half ? capsule->end : capsule->start, normals[corner], capsule->radius);
        }
        add_quad(facets, corners, normals, &finish);
    }
}

void rp_gather_shapes(rp_facets *facets, const rp_picture *picture) {
    for (size_t index = 0; index < picture->block_count; index++) {
        gather_block(facets, &picture->blocks[index]);
    }
    for (size_t index = 0; index < picture->capsule_count; index++) {
        gather_capsule(facets, &picture->capsules[index]);
    }
}

// By the joint that it follows most, which is near enough for a reflection.
static vec3s normal_of(const rp_mesh_vertex *vertex, const rp_drawn_joint *joints) {
    size_t heaviest = 0;
    for (size_t index = 1; index < 4; index++) {
        heaviest = vertex->weights[index] > vertex->weights[heaviest] ? index : heaviest;
    }
    const vec4s *rows = joints[vertex->joints[heaviest]].rows;
    vec4s normal = glms_vec4(vertex->normal, 0);
    return glms_vec3_normalize(rp_xyz(glms_vec4_dot(rows[0], normal),
                                      glms_vec4_dot(rows[1], normal),
                                      glms_vec4_dot(rows[2], normal)));
}

// Its texture counts as its mean at the corners.
static rp_facet_finish finish_of(const rp_mesh *mesh, const rp_drawn_model *model,
                                 const uint32_t indices[3]) {
    const rp_mesh_material *material = &mesh->materials[mesh->vertices[indices[0]].material];
    vec3s paint = glms_vec3_zero();
    for (size_t corner = 0; corner < 3; corner++) {
        const rp_mesh_vertex *vertex = &mesh->vertices[indices[corner]];
        const uint8_t *bytes = vertex->far_colour;
        vec3s colour = rp_linear(rp_rgb((uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2])));
        if (vertex->takes_team_colour) {
            colour = glms_vec3_mul(colour, rp_linear(model->colour));
        }
        paint = rp_moved(paint, colour, 1.0F / 3);
    }
    vec3s albedo = glms_vec3_mul(material->colour, paint);
    vec3s glow_colour = material->has_glow_colour ? material->glow_colour : albedo;
    return (rp_facet_finish){.albedo = albedo,
                             .model = (float)(PBR + material->shading),
                             .tint = material->shading == RP_SHADING_PBR
                                         ? glow_colour
                                         : glms_vec3_mul(albedo, material->shadow_colour),
                             .glow = material->glow,
                             .metal = material->metal,
                             .roughness = material->roughness,
                             .shadow_mask = material->shadow_mask,
                             .lighting = material->lighting};
}

void rp_gather_model(rp_facets *facets, const rp_mesh *mesh, const rp_drawn_model *model,
                     const rp_drawn_joint *joints) {
    for (const rp_batch *batch = mesh->batches; batch < mesh->batches + mesh->batch_count;
         batch++) {
        rp_span span = batch->kind != RP_BATCH_TRANSLUCENT ? batch->levels[0] : (rp_span){0};
        for (uint32_t first = span.first; first < span.first + span.count; first += 3) {
            const uint32_t *indices = &mesh->indices[first];
            vec3s corners[3];
            vec3s normals[3];
            for (size_t corner = 0; corner < 3; corner++) {
                corners[corner] = rp_mesh_place(mesh, model, joints, indices[corner]);
                normals[corner] = normal_of(&mesh->vertices[indices[corner]], joints);
            }
            rp_facet_finish finish = finish_of(mesh, model, indices);
            rp_facets_add(facets, corners, normals, &finish);
        }
    }
}
