#include "scene/figures.h"

#include "scene/palette.h"
#include "scene/solids.h"

#include <string.h>

static const float fall_seconds = 0.4F;
static const float flash_seconds = 0.25F;
static const float detail_metres = 40;
static const float fading_metres = 0.7F; // before a body is so near that it would fill the screen

// Within this, a body that is out of sight may still cast a shadow that is not.
static const float shadow_metres = 15;

// Parts are placed in radii from `base`, the middle of the body's lower end.
typedef struct {
    rp_picture *picture;
    vec3s base, right, up, ahead;
    float radius;
    float top; // the middle of the upper end
} pose;

// The list seldom changes, so the search starts where the actor is in it now.
static rp_figure remembered(const rp_figures *figures, const rp_actor_info *actor, size_t start) {
    for (size_t step = 0; step < figures->count; step++) {
        size_t index = (start + step) % figures->count;
        if (figures->figures[index].actor == actor->id) {
            return figures->figures[index];
        }
    }
    return (rp_figure){.actor = actor->id, .health = actor->health, .fall = actor->is_dead ? 1 : 0};
}

static float ground_speed(const rp_actor_info *actor) {
    return actor->is_grounded ? hypotf(actor->velocity.x, actor->velocity.z) : 0;
}

static rp_figure advanced(rp_figure figure, const rp_actor_info *actor, const rp_scene *scene) {
    float seconds = scene->frame_seconds;
    bool lies = actor->is_dead || rp_scene_is_downed(scene, actor);
    bool is_hurt = actor->health < figure.health;
    figure.flash = is_hurt ? 1 : fmaxf(figure.flash - seconds / flash_seconds, 0);
    figure.health = actor->health;
    figure.fall = lies ? fminf(figure.fall + seconds / fall_seconds, 1) : 0;
    figure.stride_radians =
        fmodf(figure.stride_radians + 2 * ground_speed(actor) * seconds, 2 * GLM_PIf);
    return figure;
}

static pose pose_of(const rp_actor_info *actor, const rp_figure *figure, rp_picture *picture) {
    float tilt = figure->fall * figure->fall * GLM_PI_2f;
    const float *turn = actor->rotation;
    return (pose){.picture = picture,
                  .base = glms_vec3_add(rp_from_sdk(actor->position),
                                        rp_turned(turn, rp_xyz(0, actor->radius, 0))),
                  .right = rp_turned(turn, rp_right_of(0)),
                  .up = rp_turned(turn, rp_heading(0, tilt + GLM_PI_2f)),
                  .ahead = rp_turned(turn, rp_heading(0, tilt)),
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

static void add_capsule_figure(const pose *body, const rp_actor_info *actor,
                               const rp_figure *figure, rp_colour colour, float metres) {
    add_part(body, rp_xyz(0, 0, 0), rp_xyz(0, body->top, 0), 1, colour, 0.5F * figure->flash);

    float pitch = actor->is_dead ? 0 : 0.5F * actor->pitch;
    float height = body->top + 0.62F * sinf(pitch);
    float depth = 0.62F * cosf(pitch);
    add_part(body, rp_xyz(-0.32F, height, depth), rp_xyz(0.32F, height, depth), 0.45F,
             rp_rgb(0x18202e), 0);
    if (metres < detail_metres) {
        float swing = sinf(figure->stride_radians) * fminf(ground_speed(actor) / 8, 0.7F);
        add_details(body, swing, colour);
    }
}

static void paint_spirit(const rp_scene *scene, const rp_brush *with, const rp_actor_info *actor,
                         rp_colour colour) {
    enum { MOTES = 4 };
    vec3s middle = rp_actor_middle(actor);
    vec3s velocity = rp_from_sdk(actor->velocity);
    float radius = fmaxf(actor->radius, 0.25F);
    float phase = (float)fmod(3 * scene->now_seconds, 2 * GLM_PI);
    rp_paint_streak(with, middle, glms_vec3_normalize(velocity), 0.15F * glms_vec3_norm(velocity),
                    0.7F * radius, rp_faded(colour, 0.5F));
    rp_paint_glow(with, middle, radius * (2.2F + 0.2F * sinf(2 * phase)), rp_faded(colour, 0.7F));
    rp_paint_glow(with, middle, radius, rp_mixed(colour, rp_rgb(0xffffff), 0.6F));
    for (int mote = 0; mote < MOTES; mote++) {
        float angle = phase + 2 * GLM_PIf * (float)mote / MOTES;
        vec3s outward = rp_heading(angle, 0.6F * sinf(angle + phase));
        rp_paint_glow(with, rp_moved(middle, outward, 1.8F * radius), 0.25F * radius, colour);
    }
}

// Bodies that belong to nobody are told apart by their pawn.
rp_colour rp_figure_colour(const rp_scene *scene, const rp_actor_info *actor) {
    if (actor->team != 0 || actor->player != 0) {
        return rp_palette_side(scene->client, actor->team, actor->player);
    }
    return rp_mixed(rp_palette_named(rp_client_name(scene->client, actor->pawn)), rp_rgb(0xc8c2b4),
                    0.45F);
}

static void fade_from(rp_picture *picture, size_t first, float fade) {
    for (size_t index = first; index < picture->character_count; index++) {
        picture->characters[index].fade = fade;
    }
}

static const rp_look *look_of(const rp_characters *characters, const rp_scene *scene,
                              const rp_actor_info *actor) {
    static const rp_look plain;
    const rp_looks *looks = &characters->wardrobe.looks;
    size_t look = rp_looks_choose(looks, scene->client, actor);
    return look != RP_NO_LOOK ? &looks->looks[look] : &plain;
}

static void add_actor(rp_characters *characters, const rp_scene *scene, const rp_actor_info *actor,
                      const rp_figure *figure, const rp_brush *with) {
    pose body = pose_of(actor, figure, with->picture);
    float metres = distance_to_axis(&body, with->camera->eye);
    float least_metres = actor->radius + fminf(2 * actor->radius, 0.8F);
    if (actor->id == with->camera->close_up) {
        least_metres = -fading_metres;
    }
    const rp_look *look = look_of(characters, scene, actor);
    if (actor->is_stowed || look->is_hidden || metres < least_metres ||
        (metres > shadow_metres &&
         !rp_is_within(with->camera->planes, body.base, 2 * rp_actor_reach(actor)))) {
        return;
    }
    rp_colour colour = rp_mixed(rp_figure_colour(scene, actor), rp_rgb(0x45484f),
                                actor->is_dead ? 0.8F * figure->fall : 0);
    float glow = 0.5F * figure->flash;
    if (rp_scene_is_spirit(scene, actor)) {
        paint_spirit(scene, with, actor, colour);
        return;
    }
    bool has_hands = actor->movement != RP_MOVEMENT_CLIMB && !rp_actor_has_turret(actor);
    if (has_hands && figure->fall == 0 && metres < detail_metres && !look->is_armed) {
        rp_solids_add_weapons(scene, with, actor);
    }
    size_t first = with->picture->character_count;
    if (rp_characters_add(characters, scene, with->camera, actor, colour, glow, with->picture)) {
        fade_from(with->picture, first, glm_clamp_zo(1 - (metres - least_metres) / fading_metres));
    } else if (!rp_solids_add_body(scene, with, actor, colour, glow)) {
        add_capsule_figure(&body, actor, figure, colour, metres);
    }
}

void rp_figures_draw(rp_figures *figures, const rp_scene *scene, const rp_camera *camera,
                     rp_picture *picture) {
    rp_figure next[RP_SCENE_ACTORS];
    for (size_t index = 0; index < scene->actor_count; index++) {
        const rp_actor_info *actor = &scene->actors[index];
        next[index] = advanced(remembered(figures, actor, index), actor, scene);
        add_actor(&figures->characters, scene, actor, &next[index], &(rp_brush){picture, camera});
    }
    figures->count = scene->actor_count;
    memcpy(figures->figures, next, figures->count * sizeof next[0]);
}
