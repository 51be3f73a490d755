#include "scene/brush.h"

enum { CIRCLE_SIDES = 32, MOST_PIECES = 24 };

// Anything thinner would flicker between the pixels.
static const float thinnest_radians = 0.003F;

static float metres_to(const rp_brush *with, vec3s point) {
    return glms_vec3_distance(with->camera->eye, point);
}

// What comes right up to the camera would blind the player.
static void paint(const rp_brush *with, rp_sprite sprite) {
    sprite.colour = rp_faded(sprite.colour, metres_to(with, sprite.centre) / 2 - 0.5F);
    if (sprite.colour.alpha > 0) {
        rp_picture_add_sprite(with->picture, sprite);
    }
}

static void paint_round(const rp_brush *with, vec3s centre, float radius, float shape,
                        rp_colour colour) {
    paint(with, (rp_sprite){centre, shape, glms_vec3_scale(with->camera->right, radius),
                            glms_vec3_scale(with->camera->up, radius), colour});
}

void rp_paint_glow(const rp_brush *with, vec3s centre, float radius, rp_colour colour) {
    paint_round(with, centre, radius, RP_SPRITE_DISC, colour);
}

void rp_paint_ring(const rp_brush *with, vec3s centre, float radius, rp_colour colour) {
    paint(with,
          (rp_sprite){centre, RP_SPRITE_RING, rp_xyz(radius, 0, 0), rp_xyz(0, 0, radius), colour});
}

static rp_sprite spanning(const rp_brush *with, vec3s from, vec3s to, float width, float shape,
                          rp_colour colour) {
    vec3s centre = glms_vec3_center(from, to);
    vec3s along = glms_vec3_sub(to, centre);
    vec3s side = glms_vec3_cross(along, glms_vec3_sub(centre, with->camera->eye));
    return (rp_sprite){centre, shape, glms_vec3_scale_as(side, width), along, colour};
}

void rp_paint_streak(const rp_brush *with, vec3s head, vec3s direction, float length, float width,
                     rp_colour colour) {
    vec3s tail = rp_moved(head, direction, -length);
    paint(with, spanning(with, tail, head, width, RP_SPRITE_DISC, colour));
}

// A line is painted in pieces, each short for its distance, so that each can have its own width.
static vec3s end_of_piece(const rp_brush *with, vec3s from, vec3s to, int piece, bool *is_last) {
    float share = fmaxf(metres_to(with, from) / 2, 1) / glms_vec3_distance(from, to);
    *is_last = share >= 1 || piece == MOST_PIECES;
    return *is_last ? to : glms_vec3_lerp(from, to, share);
}

void rp_paint_ray(const rp_brush *with, vec3s from, vec3s to, float width, rp_colour colour) {
    bool is_last = false;
    for (int piece = 1; !is_last; piece++) {
        vec3s end = end_of_piece(with, from, to, piece, &is_last);
        float visible = fmaxf(width, thinnest_radians * metres_to(with, from));
        paint(with, spanning(with, from, end, visible, RP_SPRITE_RAY, colour));
        from = end;
    }
}

void rp_paint_circle(const rp_brush *with, vec3s centre, float radius, rp_colour colour) {
    const float step = 2 * GLM_PIf / CIRCLE_SIDES;
    for (int side = 0; side < CIRCLE_SIDES; side++) {
        rp_paint_ray(with, rp_moved(centre, rp_heading(step * (float)side, 0), radius),
                     rp_moved(centre, rp_heading(step * (float)(side + 1), 0), radius), 0.07F,
                     colour);
    }
}

void rp_paint_wire(const rp_brush *with, vec3s from, vec3s to, float radians, rp_colour colour) {
    bool is_last = false;
    for (int piece = 1; !is_last; piece++) {
        vec3s end = end_of_piece(with, from, to, piece, &is_last);
        float width = radians * metres_to(with, glms_vec3_center(from, end));
        rp_picture_add_guide(with->picture,
                             spanning(with, from, end, width, RP_SPRITE_WIRE, colour));
        from = end;
    }
}
