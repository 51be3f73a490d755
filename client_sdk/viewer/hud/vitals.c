#include "hud/hud.h"

#include "scene/palette.h"

#include <strings.h>

enum { MOST_ATTRIBUTES = 256, MOST_EFFECTS = 64, MOST_ROWS = 12, WIDTH = 230, LIST_WIDTH = 170 };

// The corner fills from the bottom, a row at a time.
typedef struct {
    rp_canvas *canvas;
    float x, width;
    float bottom;
    int rows;
} column;

static bool take_row(column *list, float height, rp_rectangle *row) {
    *row = (rp_rectangle){list->x, list->bottom - height, list->width, height};
    list->bottom -= height + 4;
    return list->rows++ < MOST_ROWS;
}

static void draw_labels(rp_canvas *canvas, rp_rectangle row, const char *name, const char *value) {
    float middle = row.y + row.height / 2;
    rp_pen pen = {.size = fminf(0.68F * row.height, 17), .colour = RP_INK};
    pen.most_width = row.width - 22 - rp_canvas_measure(canvas, pen, value);
    rp_canvas_text(canvas, row.x + 8, middle, pen, "%s", rp_title_of(name).text);
    pen.alignment = RP_ALIGN_RIGHT;
    pen.most_width = 0;
    rp_canvas_text(canvas, row.x + row.width - 8, middle, pen, "%s", value);
}

static void draw_gauge(column *list, float height, const char *name, vec2s amount_and_most,
                       rp_colour colour) {
    rp_rectangle row;
    if (take_row(list, height, &row)) {
        char value[RP_CANVAS_TEXT_BYTES];
        snprintf(value, sizeof value, "%.0f / %.0f", ceilf(amount_and_most.x),
                 ceilf(amount_and_most.y));
        rp_canvas_bar(list->canvas, row, amount_and_most.x / amount_and_most.y, colour);
        draw_labels(list->canvas, row, name, value);
    }
}

static void draw_number(column *list, const char *name, float number) {
    rp_rectangle row;
    if (take_row(list, 19, &row)) {
        char value[RP_CANVAS_TEXT_BYTES];
        snprintf(value, sizeof value, "%g", round(100.0 * number) / 100);
        rp_canvas_panel(list->canvas, row, 5, RP_BACKING);
        draw_labels(list->canvas, row, name, value);
    }
}

// 0 unless the game has a visible "MaxNAME".
static float maximum_of(const rp_client *client, rp_actor_id body, const char *name) {
    char wanted[RP_CANVAS_TEXT_BYTES];
    snprintf(wanted, sizeof wanted, "Max%s", name);
    rp_id id = rp_client_find(client, RP_KIND_ATTRIBUTE, wanted);
    rp_attribute_info most = {0};
    return id != 0 && rp_client_attribute(client, body, id, &most) == RP_OK ? most.current : 0;
}

static bool is_maximum(const rp_client *client, const char *name) {
    return strncasecmp(name, "Max", 3) == 0 &&
           rp_client_find(client, RP_KIND_ATTRIBUTE, name + 3) != 0;
}

// A plain attribute at 0 is left out: the meta ones always are.
static void draw_attribute(column *gauges, column *numbers, const rp_client *client,
                           const rp_actor_info *body, rp_id attribute) {
    const char *name = rp_client_name(client, attribute);
    rp_attribute_info info;
    if (rp_client_attribute(client, body->id, attribute, &info) != RP_OK ||
        is_maximum(client, name) || (body->max_health > 0 && strcasecmp(name, "Health") == 0)) {
        return;
    }
    float most = maximum_of(client, body->id, name);
    if (most > 0) {
        const uint32_t colours[] = {0x2f7fe0, 0xc98a14, 0x8b55dd, 0x15969c};
        draw_gauge(gauges, 22, name, (vec2s){{info.current, most}},
                   rp_rgb(colours[(size_t)(gauges->rows + 3) % 4]));
    } else if (info.current != 0 || info.base != 0) {
        draw_number(numbers, name, info.current);
    }
}

static void draw_effect(column *list, const rp_client *client, const rp_effect_info *effect) {
    rp_rectangle row;
    if (!take_row(list, 20, &row)) {
        return;
    }
    const char *name = rp_client_name(client, effect->effect);
    bool ends = isfinite(effect->seconds_left);
    char stacks[16] = "";
    if (effect->stacks > 1) {
        snprintf(stacks, sizeof stacks, "x%u ", effect->stacks);
    }
    char value[RP_CANVAS_TEXT_BYTES];
    snprintf(value, sizeof value, ends ? "%s%.1f s" : "%s", stacks, effect->seconds_left);
    rp_colour colour = effect->is_paused ? RP_INK_DIM : rp_palette_named(name);
    rp_canvas_bar(list->canvas, row, ends ? effect->seconds_left / effect->seconds : 0,
                  rp_mixed(colour, rp_rgb(0x0e131d), 0.35F));
    draw_labels(list->canvas, row, name, value);
}

void rp_vitals_draw(rp_canvas *canvas, const rp_client *client, const rp_actor_info *body,
                    float right_bottom) {
    float bottom = canvas->height - RP_HUD_MARGIN;
    column left = {canvas, RP_HUD_MARGIN, WIDTH, bottom, 0};
    column right = {canvas, canvas->width - RP_HUD_MARGIN - LIST_WIDTH, LIST_WIDTH, right_bottom,
                    0};
    if (body->max_health > 0) {
        bool is_low = body->health < 0.3F * body->max_health;
        draw_gauge(&left, 30, "Health", (vec2s){{body->health, body->max_health}},
                   rp_rgb(is_low ? 0xdb3b3b : 0x2da44e));
    }
    rp_id attributes[MOST_ATTRIBUTES];
    size_t count = rp_client_ids(client, RP_KIND_ATTRIBUTE, attributes, MOST_ATTRIBUTES);
    for (size_t index = 0; index < rp_at_most(count, MOST_ATTRIBUTES); index++) {
        draw_attribute(&left, &right, client, body, attributes[index]);
    }
    rp_effect_info effects[MOST_EFFECTS];
    count = rp_client_effects(client, body->id, effects, MOST_EFFECTS);
    left.bottom -= 8;
    left.rows = 0;
    for (size_t index = 0; index < rp_at_most(count, MOST_EFFECTS); index++) {
        draw_effect(&left, client, &effects[index]);
    }
}
