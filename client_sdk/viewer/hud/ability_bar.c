#include "hud/hud.h"

#include "scene/palette.h"

enum { SLOT_WIDTH = 92, SLOT_HEIGHT = 68, GAP = 5, CORNERS_WIDTH = 520 };

static void draw_obstacle(rp_canvas *canvas, vec2s place, rp_pen pen, const rp_client *client,
                          rp_obstacle obstacle) {
    rp_title culprit = rp_title_of_tag(rp_client_name(client, obstacle.culprit));

    if (obstacle.culprit == 0) {
        rp_canvas_text(canvas, place.x, place.y, pen, "%s",
                       rp_title_of(rp_reason_text(obstacle.reason)).text);
    } else if (obstacle.reason == RP_REASON_CANNOT_AFFORD) {
        rp_canvas_text(canvas, place.x, place.y, pen, "Low %s", culprit.text);
    } else if (obstacle.reason == RP_REASON_MISSING_TAG) {
        rp_canvas_text(canvas, place.x, place.y, pen, "Not %s", culprit.text);
    } else {
        rp_canvas_text(canvas, place.x, place.y, pen, "%s", culprit.text);
    }
}

static void draw_status(rp_canvas *canvas, rp_rectangle slot, const rp_client *client,
                        const rp_ability_info *ability, rp_obstacle obstacle) {
    vec2s place = {{slot.x + slot.width / 2, slot.y + 57}};
    rp_pen pen = {12, RP_INK_GOLD, RP_ALIGN_CENTRE, slot.width - 4};
    bool is_cooling = obstacle.reason == RP_REASON_ON_COOLDOWN || obstacle.reason == RP_REASON_NONE;
    if (is_cooling && ability->cooldown_seconds_left > 0) {
        rp_canvas_text(canvas, place.x, place.y, pen, "%.1f s", ability->cooldown_seconds_left);
    } else if (ability->is_running) {
        rp_canvas_text(canvas, place.x, place.y, pen, "Active");
    } else if (obstacle.reason != RP_REASON_NONE) {
        pen.colour = RP_INK_ALARM;
        draw_obstacle(canvas, place, pen, client, obstacle);
    } else {
        rp_canvas_panel(canvas, (rp_rectangle){place.x - 14, place.y - 1, 28, 3}, 1.5F,
                        rp_palette_named(rp_client_name(client, ability->ability)));
    }
}

static void draw_key(rp_canvas *canvas, rp_rectangle slot, const char *label, rp_colour colour) {
    rp_pen pen = {13, rp_rgb(0x0e131d), RP_ALIGN_CENTRE, slot.width - 16};
    float width = fmaxf(rp_canvas_measure(canvas, pen, label) + 10, 20);
    float middle = slot.x + slot.width / 2;
    rp_canvas_panel(canvas, (rp_rectangle){middle - width / 2, slot.y + 7, width, 19}, 4, colour);
    rp_canvas_text(canvas, middle, slot.y + 16, pen, "%s", label);
}

static void draw_slot(rp_canvas *canvas, rp_rectangle slot, const rp_client *client,
                      const rp_ability_info *ability, rp_key key) {
    rp_obstacle obstacle = rp_client_obstacle(client, ability->ability);
    bool is_lit = obstacle.reason == RP_REASON_NONE || ability->is_running;
    rp_colour ink = is_lit ? RP_INK : rp_rgb(0x8791a1);
    rp_canvas_panel(canvas, slot, 8,
                    rp_mixed(RP_BACKING, RP_INK_GOLD, ability->is_running ? 0.3F : 0));
    if (ability->cooldown_seconds_left > 0) {
        rp_rectangle waiting = slot;
        waiting.height *= glm_clamp_zo(ability->cooldown_seconds_left / ability->cooldown_seconds);
        waiting.y += slot.height - waiting.height;
        rp_canvas_panel(canvas, waiting, 8, rp_faded(RP_INK, 0.16F));
    }
    draw_key(canvas, slot, rp_key_label(key), ink);
    rp_canvas_text(canvas, slot.x + slot.width / 2, slot.y + 40,
                   (rp_pen){13, ink, RP_ALIGN_CENTRE, slot.width - 2}, "%s",
                   rp_title_of(rp_client_name(client, ability->ability)).text);
    if (ability->max_charges > 1) {
        rp_canvas_text(canvas, slot.x + slot.width - 7, slot.y + 12,
                       (rp_pen){14, RP_INK_GOLD, RP_ALIGN_RIGHT, 0}, "%u", ability->charges);
    }
    draw_status(canvas, slot, client, ability, obstacle);
}

// Slots keep their size, and further rows go above.
static rp_rectangle slot_box(const rp_canvas *canvas, size_t index, size_t count) {
    const float step = SLOT_WIDTH + GAP;
    size_t across = (size_t)((canvas->width - CORNERS_WIDTH) / step);
    size_t row = index / across;
    float row_width = step * (float)rp_at_most(count - row * across, across) - GAP;
    return (rp_rectangle){(canvas->width - row_width) / 2 + step * (float)(index % across),
                          canvas->height - RP_HUD_MARGIN + GAP -
                              (SLOT_HEIGHT + GAP) * (float)(row + 1),
                          SLOT_WIDTH, SLOT_HEIGHT};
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

void rp_ability_bar_draw(rp_canvas *canvas, const rp_scene *scene, const rp_bindings *bindings) {
    const rp_client *client = scene->client;
    struct {
        const rp_ability_info *ability;
        rp_key key;
    } slots[RP_MOST_BINDINGS];
    size_t count = 0;
    for (size_t place = 0; place < bindings->count; place++) {
        const rp_binding *binding = &bindings->items[place];
        const rp_ability_info *ability =
            rp_ability_bar_choose(client, binding->button, scene->abilities, scene->ability_count);
        if (ability != NULL) {
            slots[count].ability = ability;
            slots[count++].key = binding->key;
        }
    }
    for (size_t index = 0; index < count; index++) {
        draw_slot(canvas, slot_box(canvas, index, count), client, slots[index].ability,
                  slots[index].key);
    }
}
