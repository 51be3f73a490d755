#include "scene/solids.h"

#include "scene/palette.h"

// As size over distance: about a pixel.
static const float smallest_part = 0.002F;

static float size_of(const rp_hit_box_info *box) {
    return glms_vec3_norm(rp_from_sdk(box->size)) / 2 + box->radius +
           glms_vec3_distance(rp_from_sdk(box->from), rp_from_sdk(box->centre));
}

static void add_box(rp_picture *picture, const rp_hit_box_info *box, rp_colour colour, float glow) {
    if (box->shape == RP_HIT_BOX) {
        rp_vector size = box->size;
        rp_picture_add_block(
            picture, (rp_drawn_block){.centre = rp_from_sdk(box->centre),
                                      .glow = glow,
                                      .axes = {rp_turned(box->rotation, rp_xyz(size.x / 2, 0, 0)),
                                               rp_turned(box->rotation, rp_xyz(0, size.y / 2, 0)),
                                               rp_turned(box->rotation, rp_xyz(0, 0, size.z / 2))},
                                      .colour = colour});
    } else {
        rp_picture_add_capsule(picture, (rp_drawn_capsule){.start = rp_from_sdk(box->from),
                                                           .radius = box->radius,
                                                           .end = rp_from_sdk(box->to),
                                                           .glow = glow,
                                                           .colour = colour});
    }
}

// Shades differ from box to box, and by zone, so that the parts can be told apart.
static rp_colour shade_of(const rp_scene *scene, const rp_hit_box_info *box, size_t index,
                          rp_colour colour) {
    if (box->zone != 0) {
        colour = rp_mixed(colour, rp_palette_named(rp_client_name(scene->client, box->zone)), 0.2F);
    }
    return rp_mixed(colour, rp_rgb(0x1a2030), 0.1F + 0.2F * (float)(index % 3));
}

bool rp_solids_add_body(const rp_scene *scene, const rp_brush *with, const rp_actor_info *actor,
                        rp_colour colour, float glow) {
    rp_hit_box_info boxes[RP_SCENE_BOXES];
    size_t count = rp_scene_boxes(scene, actor, boxes);
    if (count == 0 ||
        (count == 1 && boxes[0].shape == RP_HIT_CAPSULE && boxes[0].radius == actor->radius)) {
        return false;
    }
    float metres = glms_vec3_distance(rp_from_sdk(actor->position), with->camera->eye);
    for (size_t index = 0; index < count; index++) {
        const rp_hit_box_info *box = &boxes[index];
        if (index == 0 || size_of(box) > smallest_part * metres) {
            add_box(with->picture, box, shade_of(scene, box, index, colour), glow);
        }
    }
    return true;
}

// A weapon without a muzzle of its own would be inside its bearer.
static vec3s tip_of(const rp_actor_info *actor, rp_hand hand, vec3s muzzle, float length) {
    if (glms_vec3_distance(muzzle, rp_from_sdk(actor->aim_origin)) > actor->radius / 2) {
        return muzzle;
    }
    float side = hand == RP_HAND_RIGHT ? actor->radius : -actor->radius;
    vec3s grip = rp_moved(rp_raised(muzzle, -length / 3), rp_right_of(actor->yaw), side);
    return rp_moved(grip, rp_heading(actor->yaw, actor->pitch), length);
}

static void add_weapon(rp_picture *picture, const rp_actor_info *actor, vec3s tip, float length,
                       rp_colour colour) {
    vec3s ahead = rp_heading(actor->yaw, actor->pitch);
    vec3s up = rp_heading(actor->yaw, actor->pitch + GLM_PI_2f);
    rp_picture_add_capsule(picture, (rp_drawn_capsule){.start = rp_moved(tip, ahead, -length / 2),
                                                       .radius = 0.04F * length,
                                                       .end = tip,
                                                       .colour = rp_rgb(0x252b38)});
    rp_picture_add_block(
        picture,
        (rp_drawn_block){
            .centre = rp_moved(rp_moved(tip, ahead, -0.65F * length), up, -0.03F * length),
            .axes = {glms_vec3_scale(rp_right_of(actor->yaw), -0.06F * length),
                     glms_vec3_scale(up, 0.1F * length), glms_vec3_scale(ahead, 0.33F * length)},
            .colour = rp_mixed(colour, rp_rgb(0x252b38), 0.55F)});
}

void rp_solids_add_weapons(const rp_scene *scene, const rp_brush *with,
                           const rp_actor_info *actor) {
    float length = 0.38F * actor->height;
    for (rp_hand hand = RP_HAND_RIGHT; hand <= RP_HAND_LEFT; hand++) {
        rp_id weapon = rp_client_held_weapon(scene->client, actor->id, hand);
        rp_vector muzzle;
        if (weapon != 0 && rp_client_muzzle(scene->client, actor->id, hand, &muzzle) == RP_OK) {
            add_weapon(with->picture, actor, tip_of(actor, hand, rp_from_sdk(muzzle), length),
                       length, rp_palette_named(rp_client_name(scene->client, weapon)));
        }
    }
}
