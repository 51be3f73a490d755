#include "hud/hud.h"

#include "scene/palette.h"

#include <stdlib.h>

static const float farthest_metres = 32;

typedef struct {
    const rp_actor_info *actor;
    vec2s place;
    float metres;
} plate;

enum { NAME_WIDTH = 44, NAME_HEIGHT = 16 };

static int farthest_first(const void *first, const void *second) {
    float difference = ((const plate *)second)->metres - ((const plate *)first)->metres;
    return (difference > 0) - (difference < 0);
}

static bool find_plate(const rp_scene *scene, const rp_camera *camera, plate *found) {
    const rp_actor_info *actor = found->actor;
    vec3s crown = rp_raised(rp_actor_middle(actor), actor->height / 2);
    found->metres = glms_vec3_distance(camera->eye, crown);

    // A horde in full health would be hidden by its own bars.
    bool is_telling = actor->player != 0 || actor->health < actor->max_health;
    return is_telling && !actor->is_own && !actor->is_dead && !actor->is_stowed &&
           found->metres < farthest_metres &&
           rp_camera_project(camera, rp_raised(crown, 0.15F), &found->place) &&
           rp_client_trace(scene->client, rp_to_sdk(camera->eye), rp_to_sdk(crown), 0) == 1;
}

static void draw_plate(rp_canvas *canvas, const rp_scene *scene, const plate *shown,
                       bool has_name) {
    const rp_actor_info *actor = shown->actor;
    float scale = glm_clamp(11 / shown->metres, 0.7F, 1.1F);
    float opacity = (farthest_metres - shown->metres) / 4;
    float x = shown->place.x * canvas->width;
    float y = shown->place.y * canvas->height - 6 * scale;
    if (rp_scene_is_downed(scene, actor)) {
        rp_canvas_text(canvas, x, y + 5 * scale,
                       (rp_pen){15 * scale, RP_INK_ALARM, RP_ALIGN_CENTRE, 0}, "Downed");
    } else if (actor->max_health > 0) {
        rp_colour colour = rp_palette_side(scene->client, actor->team, actor->player);
        rp_canvas_bar(canvas, (rp_rectangle){x - 26 * scale, y, 52 * scale, 7 * scale},
                      actor->health / actor->max_health, rp_faded(colour, opacity));
    }
    const rp_player_info *player = rp_scene_player(scene, actor->player);
    if (player != NULL && has_name) {
        rp_pen pen = {15 * scale, rp_faded(RP_INK, opacity), RP_ALIGN_CENTRE, 140 * scale};
        rp_canvas_text(canvas, x, y - 9 * scale, pen, "%s", player->name);
    }
}

// In a crowd, only the nearest of the names that would overlap is shown.
static bool is_crowded_out(const rp_canvas *canvas, const plate *shown, const plate *end) {
    for (const plate *nearer = shown + 1; nearer < end; nearer++) {
        if (fabsf(nearer->place.x - shown->place.x) * canvas->width < NAME_WIDTH &&
            fabsf(nearer->place.y - shown->place.y) * canvas->height < NAME_HEIGHT) {
            return true;
        }
    }
    return false;
}

void rp_nameplates_draw(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera) {
    plate plates[RP_SCENE_ACTORS];
    size_t count = 0;
    for (size_t index = 0; index < scene->actor_count; index++) {
        plates[count].actor = &scene->actors[index];
        count += find_plate(scene, camera, &plates[count]);
    }
    qsort(plates, count, sizeof plates[0], farthest_first);
    for (size_t index = 0; index < count; index++) {
        draw_plate(canvas, scene, &plates[index],
                   !is_crowded_out(canvas, &plates[index], plates + count));
    }
}
