#include "cues/paint.h"

static const float most_lamp_metres = 30;
static const float least_decal_depth = 0.12F;

rp_particle rp_paint_patch(const rp_live_element *playing, float progress, float opacity) {
    const rp_element *element = playing->element;
    float glow = rp_ramp_at(&element->glow, progress);
    vec3s colour = rp_linear(rp_gradient_at(&element->colour, progress, playing->colour));
    if (element->stamp == RP_SHAPE_MISSING) {
        colour = glms_vec3_one();
    }
    vec4s light =
        glms_vec4(glms_vec3_scale(colour, glow), opacity * rp_ramp_at(&element->opacity, progress));
    return (rp_particle){.stamp = (float)element->stamp,
                         .cover = element->cover,
                         .lit = element->is_lit ? 1 : 0,
                         .colours = {light, light},
                         .rows = {0, 1},
                         .heat = 0.5F * fmaxf(glow - 1, 0)};
}

static void turn_patch(rp_particle *patch, vec3s right, vec3s up, float radius, float turn) {
    float sine = radius * sinf(turn);
    float cosine = radius * cosf(turn);
    patch->across = rp_moved(glms_vec3_scale(right, cosine), up, sine);
    patch->along = rp_moved(glms_vec3_scale(up, cosine), right, -sine);
}

// Its head stays at its place. Seen end on, it is still as long as it is wide.
static void stretch_patch(rp_particle *patch, const rp_camera *camera, vec3s stretch,
                          float radius) {
    vec3s sight = glms_vec3_normalize(glms_vec3_sub(patch->centre, camera->eye));
    vec3s side = glms_vec3_cross(stretch, sight);
    side = glms_vec3_norm2(side) > 1e-10F ? glms_vec3_normalize(side) : camera->right;
    patch->centre = rp_moved(patch->centre, stretch, -0.5F);
    patch->across = glms_vec3_scale(side, radius);
    patch->along = rp_moved(glms_vec3_scale(stretch, 0.5F), glms_vec3_cross(sight, side), radius);
}

void rp_paint_billboard(const rp_brush *with, const rp_live_element *playing, rp_billboard board) {
    const rp_element *element = playing->element;
    const rp_camera *camera = with->camera;
    float radius = rp_ramp_at(&element->size, board.progress) * playing->scale * board.size / 2;
    rp_particle patch = rp_paint_patch(playing, board.progress, board.opacity);
    vec3s to_eye = glms_vec3_normalize(glms_vec3_sub(camera->eye, board.place));
    patch.centre = rp_moved(board.place, to_eye, element->nearer_metres);
    patch.soft_metres = radius / 2;
    if (element->facing == RP_FACE_MOTION) {
        stretch_patch(&patch, camera, glms_vec3_scale(board.velocity, element->stretch_seconds),
                      radius);
    } else if (element->facing == RP_FACE_LEVEL) {
        patch.soft_metres = 0;
        turn_patch(&patch, rp_xyz(-1, 0, 0), rp_xyz(0, 0, 1), radius, board.turn);
    } else {
        turn_patch(&patch, camera->right, camera->up, radius,
                   element->facing == RP_FACE_UPRIGHT ? 0 : board.turn);
    }
    if (radius > 0 && patch.colours[0].w > 0) {
        rp_effects_add_particle(&with->picture->effects, &patch);
    }
}

static float first_turn_of(const rp_live_element *playing) {
    return 2 * GLM_PIf * rp_chance(playing->seed, 0);
}

// It is never stretched back past where its subject started.
void rp_paint_sprite(const rp_brush *with, const rp_live_element *playing) {
    const rp_element *element = playing->element;
    float age = (float)(playing->now.seconds - playing->start_seconds);
    float share = age < element->stretch_seconds ? age / element->stretch_seconds : 1;
    rp_paint_billboard(
        with, playing,
        (rp_billboard){.place = playing->now.points[0],
                       .velocity = glms_vec3_scale(playing->incident.velocity, share),
                       .progress = rp_live_progress(playing),
                       .size = 1,
                       .opacity = rp_live_presence(playing),
                       .turn = first_turn_of(playing) + element->spin * age});
}

void rp_paint_decal(const rp_brush *with, const rp_live_element *playing) {
    const rp_element *element = playing->element;
    float progress = rp_live_progress(playing);
    float radius = rp_ramp_at(&element->size, progress) * playing->scale / 2;
    float opacity = rp_live_presence(playing) * rp_ramp_at(&element->opacity, progress);
    rp_colour colour = element->stamp == RP_SHAPE_MISSING
                           ? rp_rgb(0xffffff)
                           : rp_gradient_at(&element->colour, progress, playing->colour);
    vec3s normal = playing->now.points[1];
    vec3s across = glms_vec3_rotate(rp_square_to(normal), first_turn_of(playing), normal);
    if (radius > 0 && opacity > 0) {
        rp_effects_add_decal(
            &with->picture->effects,
            (rp_decal){.centre = playing->now.points[0],
                       .stamp = (float)element->stamp,
                       .across = glms_vec3_scale(across, radius),
                       .normal = glms_vec3_scale(normal, least_decal_depth + radius / 4),
                       .colour = rp_faded(colour, opacity)});
    }
}

void rp_paint_light(const rp_brush *with, const rp_live_element *playing) {
    const rp_element *element = playing->element;
    float progress = rp_live_progress(playing);
    float strength = rp_live_presence(playing) * rp_ramp_at(&element->strength, progress);
    vec3s colour = rp_linear(rp_gradient_at(&element->colour, progress, playing->colour));
    if (strength > 0) {
        rp_picture_add_lamp(
            with->picture,
            (rp_lamp){.position = playing->now.points[0],
                      .range = fminf(element->reach_metres * playing->scale, most_lamp_metres),
                      .light = glms_vec3_scale(colour, strength)});
    }
}
