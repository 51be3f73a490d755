#include "debug/ghosts.h"

#include <string.h>

static const float edge_metres = 0.04F;

// Further off, hit boxes are not worth posing.
static const float detail_metres = 40;

// From where an actor is shown to where the server has it.
typedef struct {
    vec3s shown;
    vec3s told;
    versors turn;
    rp_colour colour;
} haunting;

static rp_ghost_shape shape_of(const rp_hit_box_info *box) {
    rp_ghost_shape shape = {.centre = rp_from_sdk(box->centre), .radius = box->radius};
    versors rotation = glms_quat_identity();
    if (box->shape == RP_HIT_BOX) {
        vec3s core = glms_vec3_subs(glms_vec3_scale(rp_from_sdk(box->size), 0.5F), edge_metres);
        shape.half_size = glms_vec3_maxv(core, glms_vec3_zero());
        shape.radius = edge_metres;
        rotation = rp_rotation(box->rotation);
    } else {
        vec3s axis = glms_vec3_sub(rp_from_sdk(box->to), rp_from_sdk(box->from));
        shape.half_size.y = glms_vec3_norm(axis) / 2;
        if (shape.half_size.y > 1e-4F) {
            rotation = glms_quat_from_vecs(rp_xyz(0, 1, 0), glms_vec3_normalize(axis));
        }
    }
    memcpy(shape.rotation, rotation.raw, sizeof shape.rotation);
    return shape;
}

static rp_ghost_shape capsule_of(const rp_actor_info *actor) {
    rp_ghost_shape shape = {.centre = rp_actor_middle(actor),
                            .radius = actor->radius,
                            .half_size.y = fmaxf(actor->height / 2 - actor->radius, 0)};
    memcpy(shape.rotation, actor->rotation, sizeof shape.rotation);
    return shape;
}

static void add_shape(rp_inspection *inspection, const haunting *move, rp_ghost_shape shape) {
    vec3s offset = glms_quat_rotatev(move->turn, glms_vec3_sub(shape.centre, move->shown));
    versors rotation = glms_quat_mul(move->turn, rp_rotation(shape.rotation));
    shape.centre = glms_vec3_add(move->told, offset);
    shape.colour = move->colour;
    memcpy(shape.rotation, rotation.raw, sizeof shape.rotation);
    if (inspection->shape_count < RP_GHOST_SHAPES) {
        inspection->shapes[inspection->shape_count++] = shape;
    }
}

static void add_ghost(rp_inspection *inspection, const rp_scene *scene, const rp_camera *camera,
                      const rp_actor_info *actor) {
    rp_server_place place;
    if (actor->is_stowed || rp_client_server_place(scene->client, actor->id, &place) != RP_OK ||
        !rp_is_within(camera->planes, rp_from_sdk(place.position), rp_actor_reach(actor))) {
        return;
    }
    haunting move = {.shown = rp_from_sdk(actor->position),
                     .told = rp_from_sdk(place.position),
                     .turn = glms_quat_mul(rp_rotation(place.rotation),
                                           glms_quat_conjugate(rp_rotation(actor->rotation))),
                     .colour = rp_rgb(actor->is_own ? 0x2fe0ff : 0xff4fd0)};
    rp_hit_box_info boxes[RP_SCENE_BOXES];
    bool is_near = glms_vec3_distance(move.told, camera->eye) < detail_metres;
    size_t count = is_near ? rp_scene_boxes(scene, actor, boxes) : 0;
    for (size_t index = 0; index < count; index++) {
        add_shape(inspection, &move, shape_of(&boxes[index]));
    }
    if (count == 0) {
        add_shape(inspection, &move, capsule_of(actor));
    }
}

void rp_ghosts_add(rp_inspection *inspection, const rp_scene *scene, const rp_camera *camera) {
    for (size_t index = 0; index < scene->actor_count; index++) {
        add_ghost(inspection, scene, camera, &scene->actors[index]);
    }
}
