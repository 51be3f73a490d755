#include "hud/hud.h"

#include "scene/palette.h"

#include <string.h>

enum { TILE = 58, GAP = 4, KEY_ROOM = 11, ROW_STEP = TILE + KEY_ROOM + GAP, CORNERS_WIDTH = 516 };

static const double refusal_seconds = 1.2;

static rp_title obstacle_text(const rp_client *client, rp_obstacle obstacle) {
    if (obstacle.culprit == 0 || obstacle.reason == RP_REASON_ON_COOLDOWN) {
        return rp_title_of(rp_reason_text(obstacle.reason));
    }
    const char *start = obstacle.reason == RP_REASON_MISSING_TAG ? "Not " : "";
    rp_title text;
    snprintf(text.text, sizeof text.text, "%s%.50s",
             obstacle.reason == RP_REASON_CANNOT_AFFORD ? "Low " : start,
             rp_title_of_tag(rp_client_name(client, obstacle.culprit)).text);
    return text;
}

static bool has_button(const rp_scene *scene, rp_id ability) {
    for (size_t index = 0; index < scene->ability_count; index++) {
        if (scene->abilities[index].ability == ability) {
            return scene->abilities[index].button != 0;
        }
    }
    return false;
}

// Being busy for a moment is part of every fight, and not worth a word. Nor is a reaction that the
// player never asked for.
void rp_ability_bar_hear(rp_refusal *refusal, const rp_scene *scene, const rp_event *event) {
    const rp_activation_event *tried = &event->activation;
    if (event->kind != RP_EVENT_ACTIVATION ||
        (tried->phase != RP_ACTIVATION_REFUSED && tried->phase != RP_ACTIVATION_REJECTED) ||
        !has_button(scene, tried->ability)) {
        return;
    }
    rp_reason reason = tried->obstacle.reason;
    if (reason == RP_REASON_CANNOT_AFFORD || reason == RP_REASON_ON_COOLDOWN ||
        reason == RP_REASON_MISSING_TAG) {
        *refusal = (rp_refusal){obstacle_text(scene->client, tried->obstacle),
                                scene->now_seconds + refusal_seconds};
    }
}

// On two lines if it has two words, and smaller if one is long.
static void draw_name(rp_canvas *canvas, vec2s middle, const char *name, rp_colour colour) {
    rp_title title = rp_title_of(name);
    char *space = strchr(title.text, ' ');
    const char *second = space != NULL ? space + 1 : "";
    if (space != NULL) {
        *space = '\0';
    }
    rp_pen pen = {14, colour, RP_ALIGN_CENTRE, 0};
    float width =
        fmaxf(rp_canvas_measure(canvas, pen, title.text), rp_canvas_measure(canvas, pen, second));
    pen.size = glm_clamp(pen.size * (TILE - 8) / width, 10, pen.size);
    pen.most_width = TILE - 4;
    rp_canvas_text(canvas, middle.x, middle.y - (space != NULL ? 7.0F : 0), pen, "%s", title.text);
    rp_canvas_text(canvas, middle.x, middle.y + 7, pen, "%s", second);
}

static void draw_charges(rp_canvas *canvas, rp_rectangle tile, const rp_ability_info *ability) {
    enum { MOST_PIPS = 5, STEP = 9 };
    if (ability->max_charges > MOST_PIPS) {
        rp_canvas_text(canvas, tile.x + TILE - 5, tile.y + 9,
                       (rp_pen){13, RP_INK_GOLD, RP_ALIGN_RIGHT, 0}, "%u", ability->charges);
        return;
    }
    float left = tile.x + (TILE + 2 - STEP * (float)ability->max_charges) / 2;
    for (uint32_t pip = 0; pip < ability->max_charges; pip++) {
        rp_canvas_panel(canvas, (rp_rectangle){left + STEP * (float)pip, tile.y + 5, 7, 5}, 2,
                        pip < ability->charges ? RP_INK_GOLD : rp_faded(RP_INK, 0.25F));
    }
}

static void draw_slot(rp_canvas *canvas, rp_rectangle tile, const rp_client *client,
                      const rp_ability_info *ability, const char *key) {
    const char *name = rp_client_name(client, ability->ability);
    bool is_lit = ability->is_running ||
                  rp_client_obstacle(client, ability->ability).reason == RP_REASON_NONE;
    float left = ability->cooldown_seconds_left;
    rp_colour hue = ability->is_running ? RP_INK_GOLD : rp_palette_named(name);
    vec2s middle = {{tile.x + TILE / 2.0F, tile.y + TILE / 2.0F - 3}};
    rp_canvas_shape(canvas, tile, (rp_finish){.corner_radius = 10, .shade = 0.6F},
                    rp_faded(rp_mixed(RP_INK_DARK, hue, is_lit ? 0.5F : 0.12F), 0.88F));
    if (left > 0 || is_lit) {
        float cut = left > 0 ? 1 - left / ability->cooldown_seconds : 0;
        rp_canvas_shape(canvas, tile,
                        (rp_finish){.corner_radius = 10, .rim = left > 0 ? 3.5F : 2, .cut = cut},
                        left > 0 ? RP_INK : rp_mixed(hue, RP_INK, 0.3F));
    }
    if (left > 0 && !is_lit) {
        rp_canvas_text(canvas, middle.x, middle.y + 1, (rp_pen){24, RP_INK, RP_ALIGN_CENTRE, 0},
                       left < 3 ? "%.1f" : "%.0f", left);
    } else {
        draw_name(canvas, middle, name, rp_faded(RP_INK, is_lit ? 1 : 0.5F));
    }
    if (ability->max_charges > 1) {
        draw_charges(canvas, tile, ability);
    }
    rp_canvas_key(canvas, (vec2s){{middle.x, tile.y + TILE}}, key,
                  is_lit ? RP_INK : rp_rgb(0x8791a1));
}

rp_rectangle rp_ability_bar_tile(const rp_canvas *canvas, size_t index, size_t count) {
    const float step = TILE + GAP;
    size_t most_across = (size_t)((canvas->width - CORNERS_WIDTH) / step);
    size_t rows = (count + most_across - 1) / most_across;
    size_t across = (count + rows - 1) / rows;
    size_t row = index / across;
    float row_width = step * (float)rp_at_most(count - row * across, across) - GAP;
    return (rp_rectangle){(canvas->width - row_width) / 2 + step * (float)(index % across),
                          canvas->height - RP_HUD_MARGIN + GAP - ROW_STEP * (float)(row + 1), TILE,
                          TILE};
}

typedef enum { IDLE, RUNNING, READY } readiness;

static readiness readiness_of(const rp_client *client, const rp_ability_info *ability) {
    if (rp_client_obstacle(client, ability->ability).reason == RP_REASON_NONE) {
        return READY;
    }
    return ability->is_running ? RUNNING : IDLE;
}

// Of those that cannot start, the lowest priority is the button's everyday use.
static bool is_more_telling(const rp_client *client, const rp_ability_info *ability,
                            const rp_ability_info *other) {
    readiness own = readiness_of(client, ability);
    readiness others = readiness_of(client, other);
    if (own != others) {
        return own > others;
    }
    return own == IDLE ? ability->priority < other->priority : ability->priority > other->priority;
}

const rp_ability_info *rp_ability_bar_choose(const rp_client *client, rp_id button,
                                             const rp_ability_info *abilities, size_t count) {
    const rp_ability_info *chosen = NULL;
    for (size_t index = 0; index < count; index++) {
        const rp_ability_info *ability = &abilities[index];
        if (ability->button == button &&
            (chosen == NULL || is_more_telling(client, ability, chosen))) {
            chosen = ability;
        }
    }
    return chosen;
}

void rp_ability_bar_draw(const rp_hud *hud, rp_canvas *canvas, const rp_scene *scene,
                         const rp_bindings *bindings) {
    const rp_client *client = scene->client;
    const rp_ability_info *slots[RP_MOST_BINDINGS];
    size_t count = 0;
    for (size_t place = 0; place < bindings->count; place++) {
        rp_id button = bindings->items[place].button;
        slots[count] =
            rp_ability_bar_choose(client, button, scene->abilities, scene->ability_count);
        count += slots[count] != NULL && !rp_hud_style_hides(&hud->style, button);
    }
    float top = canvas->height - RP_HUD_MARGIN;
    for (size_t index = 0; index < count; index++) {
        rp_rectangle tile = rp_ability_bar_tile(canvas, index, count);
        draw_slot(canvas, tile, client, slots[index],
                  rp_bindings_button_label(bindings, slots[index]->button).text);
        top = tile.y;
    }
    top = rp_special_gauges_draw(hud, canvas, scene, top);
    float seconds_left = (float)(hud->refusal.until - scene->now_seconds);
    if (seconds_left > 0) {
        rp_pen pen = {18, rp_faded(RP_INK_ALARM, 3 * seconds_left), RP_ALIGN_CENTRE, 0};
        rp_canvas_text(canvas, canvas->width / 2, top - 18, pen, "%s", hud->refusal.text.text);
    }
}
