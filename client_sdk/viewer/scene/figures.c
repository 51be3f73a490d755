#include "scene/figures.h"

#include "scene/palette.h"

#include <string.h>

static const float fall_seconds = 0.4F;
static const float flash_seconds = 0.25F;
static const float detail_metres = 40;

// Parts are placed in radii from `base`, the middle of the body's lower end.
typedef struct {
    rp_picture *picture;
    vec3s base, right, up, ahead;
    float radius;
    float top; // the middle of the upper end
} pose;

static rp_figure remembered(const rp_figures *figures, const rp_actor_info *actor) {
    for (size_t index = 0; index < figures->count; index++) {
        if (figures->figures[index].actor == actor->id) {
            return figures->figures[index];
        }
    }
    return (rp_figure){.actor = actor->id, .health = actor->health, .fall = actor->is_dead ? 1 : 0};
}

static float ground_speed(const rp_actor_info *actor) {
    return actor->is_grounded ? hypotf(actor->velocity.x, actor->velocity.z) : 0;
}

static rp_figure advanced(rp_figure figure, const rp_actor_info *actor, float seconds) {
    bool is_hurt = actor->health < figure.health;
    figure.flash = is_hurt ? 1 : fmaxf(figure.flash - seconds / flash_seconds, 0);
    figure.health = actor->health;
    figure.fall = actor->is_dead ? fminf(figure.fall + seconds / fall_seconds, 1) : 0;
    figure.stride_radians =
        fmodf(figure.stride_radians + 2 * ground_speed(actor) * seconds, 2 * GLM_PIf);
    return figure;
}

static pose pose_of(const rp_actor_info *actor, const rp_figure *figure, rp_picture *picture) {
    float tilt = figure->fall * figure->fall * GLM_PI_2f;
    return (pose){.picture = picture,
                  .base = rp_raised(rp_from_sdk(actor->position), actor->radius),
                  .right = rp_right_of(actor->yaw),
                  .up = rp_heading(actor->yaw, tilt + GLM_PI_2f),
                  .ahead = rp_heading(actor->yaw, tilt),
                  .radius = actor->radius,
                  .top = fmaxf(actor->height / actor->radius - 2, 0)};
}

static vec3s placed(const pose *body, vec3s local) {
    vec3s point = rp_moved(body->base, body->right, local.x * body->radius);
    point = rp_moved(point, body->up, local.y * body->radius);
    return rp_moved(point, body->ahead, local.z * body->radius);
}

static float distance_to_axis(const pose *body, vec3s point) {
    float radii = glms_vec3_dot(glms_vec3_sub(point, body->base), body->up) / body->radius;
    return glms_vec3_distance(point, placed(body, rp_xyz(0, glm_clamp(radii, 0, body->top), 0)));
}

static void add_part(const pose *body, vec3s start, vec3s end, float radii, rp_colour colour,
                     float glow) {
    rp_picture_add_capsule(body->picture, (rp_drawn_capsule){.start = placed(body, start),
                                                             .end = placed(body, end),
                                                             .radius = radii * body->radius,
                                                             .colour = colour,
                                                             .glow = glow});
}

static void add_details(const pose *body, float swing, rp_colour colour) {
    rp_colour pale = rp_mixed(colour, rp_rgb(0xffffff), 0.6F);
    rp_colour dark = rp_mixed(colour, rp_rgb(0x1a2030), 0.65F);
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side;
        vec3s hand = rp_xyz(1.25F * sign, 0.4F * body->top, 0.4F + swing * sign);
        add_part(body, hand, hand, 0.3F, pale, 0);
        add_part(body, rp_xyz(0.3F * sign, 0.38F * body->top, -0.92F),
                 rp_xyz(0.3F * sign, 0.72F * body->top, -0.92F), 0.33F, dark, 0);
    }
}

static void add_figure(rp_characters *characters, const rp_scene *scene, const rp_actor_info *actor,
                       const rp_figure *figure, const rp_camera *camera, rp_picture *picture) {
    pose body = pose_of(actor, figure, picture);
    float metres = distance_to_axis(&body, camera->eye);

    // A body this near the camera would fill the screen.
    if (metres < 3 * actor->radius) {
        return;
    }
    rp_colour colour = rp_palette_side(scene->client, actor->team, actor->player);
    colour = rp_mixed(colour, rp_rgb(0x6b6f78), 0.8F * figure->fall);
    float glow = 0.5F * figure->flash;
    if (rp_characters_add(characters, scene, camera, actor, colour, glow, picture)) {
        return;
    }
    add_part(&body, rp_xyz(0, 0, 0), rp_xyz(0, body.top, 0), 1, colour, glow);

    float pitch = actor->is_dead ? 0 : 0.5F * actor->pitch;
    float height = body.top + 0.62F * sinf(pitch);
    float depth = 0.62F * cosf(pitch);
    add_part(&body, rp_xyz(-0.32F, height, depth), rp_xyz(0.32F, height, depth), 0.45F,
             rp_rgb(0x18202e), 0);
    if (metres < detail_metres) {
        float swing = sinf(figure->stride_radians) * fminf(ground_speed(actor) / 8, 0.7F);
        add_details(&body, swing, colour);
    }
}

void rp_figures_draw(rp_figures *figures, const rp_scene *scene, const rp_camera *camera,
                     rp_picture *picture) {
    rp_figure next[RP_SCENE_ACTORS];
    for (size_t index = 0; index < scene->actor_count; index++) {
        const rp_actor_info *actor = &scene->actors[index];
        next[index] = advanced(remembered(figures, actor), actor, scene->frame_seconds);
        add_figure(&figures->characters, scene, actor, &next[index], camera, picture);
    }
    figures->count = scene->actor_count;
    memcpy(figures->figures, next, figures->count * sizeof next[0]);
}
