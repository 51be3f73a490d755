#include "hud/hud.h"

#include "scene/aim.h"

enum { TICK_LENGTH = 7, LEAST_GAP = 5, SIGHT_DOTS = 12, SIGHT_RADIUS = 19, GAUGE_WIDTH = 70 };

static void draw_mark(rp_canvas *canvas, vec2s centre, rp_rectangle mark, rp_colour colour) {
    mark.x += centre.x;
    mark.y += centre.y;
    rp_rectangle edge = {mark.x - 1, mark.y - 1, mark.width + 2, mark.height + 2};
    rp_canvas_panel(canvas, edge, 1, rp_faded(RP_BACKING, 0.7F));
    rp_canvas_panel(canvas, mark, 0, colour);
}

float rp_crosshair_gap(const rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera) {
    float spread = 0;
    for (size_t index = 0; index < scene->weapon_count; index++) {
        spread = fmaxf(spread, scene->weapons[index].spread);
    }
    float share = tanf(fminf(spread, camera->field_of_view / 3)) / tanf(camera->field_of_view / 2);
    return fmaxf(share * canvas->height / 2, LEAST_GAP);
}

// Where the crosshair will sink back to.
static void draw_recoil(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera) {
    vec2s place;
    if (glms_vec2_norm(scene->recoil) > 0.002F &&
        rp_hud_place(canvas, camera,
                     rp_moved(camera->eye, rp_heading(camera->yaw, camera->pitch), 10), &place)) {
        draw_mark(canvas, place, (rp_rectangle){-4, -1, 8, 2}, RP_INK_GOLD);
    }
}

// A turret lags behind the crosshair, and cannot reach everywhere.
static void draw_sight(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                       const rp_actor_info *body) {
    vec3s ahead = rp_heading(body->yaw + scene->recoil.x, body->pitch + scene->recoil.y);
    vec3s point = rp_aim_trace(scene, rp_from_sdk(body->aim_origin), ahead, &(rp_actor_id){0});
    vec2s place;
    if (!rp_hud_place(canvas, camera, point, &place)) {
        return;
    }
    for (int dot = 0; dot < SIGHT_DOTS; dot++) {
        float angle = 2 * GLM_PIf * (float)dot / SIGHT_DOTS;
        rp_rectangle mark = {SIGHT_RADIUS * cosf(angle) - 2, SIGHT_RADIUS * sinf(angle) - 2, 4, 4};
        draw_mark(canvas, place, mark, RP_INK_GOLD);
    }
}

static void draw_gauges(rp_canvas *canvas, const rp_scene *scene, vec2s centre) {
    rp_rectangle gauge = {centre.x - GAUGE_WIDTH / 2.0F, centre.y + 40, GAUGE_WIDTH, 8};
    for (size_t index = 0; index < scene->weapon_count; index++) {
        const rp_weapon_info *weapon = &scene->weapons[index];
        if (weapon->is_charging) {
            rp_canvas_bar(canvas, gauge, weapon->charge,
                          weapon->charge < 1 ? rp_rgb(0x21c8ff) : RP_INK_GOLD);
            gauge.y += 11;
        } else if (weapon->is_reloading) {
            rp_canvas_bar(canvas, gauge, rp_reload_progress(weapon), RP_INK);
            gauge.y += 11;
        }
    }
}

// It takes the place of the crosshair.
static void draw_lock(rp_canvas *canvas, const rp_camera *camera, const rp_actor_info *target) {
    vec2s place;
    if (!rp_hud_place(canvas, camera, rp_actor_middle(target), &place)) {
        return;
    }
    rp_rectangle point = {place.x, place.y, 0, 0};
    rp_canvas_shape(canvas, rp_grown(point, 17), (rp_finish){.corner_radius = 17, .rim = 7},
                    RP_BACKING);
    rp_canvas_shape(canvas, rp_grown(point, 15), (rp_finish){.corner_radius = 15, .rim = 3},
                    RP_INK_GOLD);
    rp_canvas_panel(canvas, rp_grown(point, 5), 5, RP_BACKING);
    rp_canvas_panel(canvas, rp_grown(point, 3.5F), 4, RP_INK);
}

void rp_crosshair_draw(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                       const rp_actor_info *body) {
    const rp_actor_info *target = rp_scene_actor(scene, camera->target);
    if (target != NULL) {
        draw_lock(canvas, camera, target);
        return;
    }
    vec2s centre = {{canvas->width / 2, canvas->height / 2}};
    float gap = rp_crosshair_gap(canvas, scene, camera);
    const rp_rectangle marks[] = {{-1, -1, 2, 2},
                                  {-gap - TICK_LENGTH, -1, TICK_LENGTH, 2},
                                  {gap, -1, TICK_LENGTH, 2},
                                  {-1, -gap - TICK_LENGTH, 2, TICK_LENGTH},
                                  {-1, gap, 2, TICK_LENGTH}};
    for (size_t index = 0; index < sizeof marks / sizeof marks[0]; index++) {
        draw_mark(canvas, centre, marks[index], RP_INK);
    }
    draw_recoil(canvas, scene, camera);
    if (rp_actor_has_turret(body)) {
        draw_sight(canvas, scene, camera, body);
    }
    draw_gauges(canvas, scene, centre);
}
