// Health, the game's other gauges, and effects.
#include "hud/hud.h"

#include "scene/palette.h"

enum {
    WIDTH = 232,
    PADDING = 12,
    HEALTH_HEIGHT = 62,
    GAUGE_HEIGHT = 28,
    MOST_GAUGES = 5,
    SPECIAL_WIDTH = 340,
    MOST_EFFECTS = 64,
    EFFECT_ROWS = 6,
    EFFECT_HEIGHT = 26
};

static const float low_share = 0.3F;
static const double trail_waits_seconds = 0.5;
static const float trail_share_per_second = 0.8F;

typedef struct {
    const rp_gauge_style *style;
    float amount;
    float most;
} gauge;

static float current_of(const rp_client *client, rp_id attribute) {
    rp_attribute_info info = {0};
    rp_client_attribute(client, rp_client_body(client), attribute, &info);
    return info.current;
}

// A body for which it has neither an amount nor a maximum does not have the gauge.
static size_t list_gauges(const rp_hud_style *style, const rp_client *client, bool are_special,
                          gauge gauges[MOST_GAUGES]) {
    size_t count = 0;
    for (size_t index = 0; index < style->gauge_count && count < MOST_GAUGES; index++) {
        const rp_gauge_style *each = &style->gauges[index];
        float most = each->most > 0 ? each->most
                                    : current_of(client, rp_maximum_of(client, each->attribute));
        gauges[count] = (gauge){each, current_of(client, each->attribute), most};
        count += each->is_special == are_special && (most > 0 || gauges[count].amount != 0);
    }
    return count;
}

static void fill(rp_canvas *canvas, rp_rectangle box, float share, rp_colour colour) {
    box.width *= glm_clamp_zo(share);
    rp_canvas_shape(canvas, box, (rp_finish){.corner_radius = 3, .shade = 0.25F}, colour);
}

static void draw_segments(rp_canvas *canvas, rp_rectangle box, const gauge *shown, rp_colour colour,
                          rp_colour track) {
    const float gap = 3;
    float segments = (float)shown->style->segments;
    float step = (box.width + gap) / segments;
    for (uint32_t index = 0; index < shown->style->segments; index++) {
        rp_rectangle part = {box.x + step * (float)index, box.y, step - gap, box.height};
        rp_canvas_panel(canvas, part, 3, track);
        fill(canvas, part, segments * shown->amount / shown->most - (float)index, colour);
    }
}

static void draw_gauge(rp_canvas *canvas, const rp_client *client, vec2s corner,
                       const gauge *shown) {
    const float width = WIDTH - 2 * PADDING;
    rp_canvas_text(canvas, corner.x, corner.y + 6, (rp_pen){13, RP_INK_DIM, RP_ALIGN_LEFT, 140},
                   "%s", rp_title_of(rp_client_name(client, shown->style->attribute)).text);
    rp_canvas_text(canvas, corner.x + width, corner.y + 6, (rp_pen){14, RP_INK, RP_ALIGN_RIGHT, 64},
                   "%.0f", floorf(shown->amount));
    if (shown->most > 0) {
        draw_segments(canvas, (rp_rectangle){corner.x, corner.y + 15, width, 7}, shown,
                      shown->style->colour, rp_faded(RP_INK, 0.14F));
    }
}

// What was lost lingers for a moment, and then drains.
static float trail_of(rp_health_trail *trail, const rp_actor_info *body, double now) {
    float share = body->health / body->max_health;
    float drained = trail_share_per_second * (float)fmax(now - trail->drains_at, 0);
    float shown = trail->body == body->id ? fmaxf(trail->from - drained, trail->share) : share;
    if (share < trail->share || trail->body != body->id) {
        trail->from = shown;
        trail->drains_at = now + trail_waits_seconds;
    }
    trail->body = body->id;
    trail->share = share;
    return shown;
}

static void draw_health(rp_hud *hud, rp_canvas *canvas, const rp_scene *scene, vec2s corner) {
    const rp_actor_info *body = rp_scene_own_body(scene);
    float share = body->health / body->max_health;
    rp_rectangle bar = {corner.x, corner.y + 31, WIDTH - 2 * PADDING, 16};
    rp_canvas_text(canvas, bar.x, corner.y + 15, (rp_pen){18, RP_INK, RP_ALIGN_LEFT, 130}, "%s",
                   rp_title_of(rp_client_name(scene->client, body->pawn)).text);
    rp_canvas_text(canvas, bar.x + bar.width, corner.y + 12,
                   (rp_pen){30, share < low_share ? RP_INK_ALARM : RP_INK, RP_ALIGN_RIGHT, 0},
                   "%.0f", ceilf(body->health));
    rp_canvas_panel(canvas, bar, 3, rp_faded(RP_INK, 0.14F));
    fill(canvas, bar, trail_of(&hud->trail, body, scene->now_seconds), rp_rgb(0xfff0d8));
    fill(canvas, bar, share, rp_rgb(share < low_share ? 0xff4d4d : 0x4fe08a));
}

static void draw_effect(rp_canvas *canvas, float top, const rp_client *client,
                        const rp_effect_info *effect) {
    const char *name = rp_client_name(client, effect->effect);
    bool ends = isfinite(effect->seconds_left);
    char text[RP_CANVAS_TEXT_BYTES];
    snprintf(text, sizeof text, effect->stacks > 1 ? "%s x%u" : "%s", rp_title_of(name).text,
             effect->stacks);
    rp_pen pen = {14, RP_INK, RP_ALIGN_LEFT, 150};
    float width = rp_canvas_measure(canvas, pen, text) + (ends ? 72.0F : 40.0F);
    rp_canvas_panel(canvas, (rp_rectangle){RP_HUD_MARGIN, top, width, 24}, 12, RP_BACKING);
    rp_finish ring = {
        .corner_radius = 8, .rim = 4, .cut = ends ? 1 - effect->seconds_left / effect->seconds : 0};
    rp_canvas_shape(canvas, (rp_rectangle){RP_HUD_MARGIN + 5, top + 4, 16, 16}, ring,
                    effect->is_paused ? RP_INK_DIM : rp_palette_named(name));
    rp_canvas_text(canvas, RP_HUD_MARGIN + 28, top + 12, pen, "%s", text);
    if (ends) {
        rp_canvas_text(canvas, RP_HUD_MARGIN + width - 10, top + 12,
                       (rp_pen){14, RP_INK_DIM, RP_ALIGN_RIGHT, 0}, "%.0f",
                       ceilf(effect->seconds_left));
    }
}

static void draw_effects(const rp_hud *hud, rp_canvas *canvas, const rp_client *client,
                         float bottom) {
    rp_effect_info effects[MOST_EFFECTS];
    size_t count = rp_client_effects(client, rp_client_body(client), effects, MOST_EFFECTS);
    int rows = 0;
    for (size_t index = 0; index < rp_at_most(count, MOST_EFFECTS) && rows < EFFECT_ROWS; index++) {
        if (!rp_hud_style_hides(&hud->style, effects[index].effect)) {
            rows++;
            draw_effect(canvas, bottom - EFFECT_HEIGHT * (float)rows, client, &effects[index]);
        }
    }
}

void rp_vitals_draw(rp_hud *hud, rp_canvas *canvas, const rp_scene *scene) {
    gauge gauges[MOST_GAUGES];
    size_t count = list_gauges(&hud->style, scene->client, false, gauges);
    float health_height = rp_scene_own_body(scene)->max_health > 0 ? HEALTH_HEIGHT - 8 : 0;
    float height = health_height + GAUGE_HEIGHT * (float)count;
    rp_rectangle plate = {RP_HUD_MARGIN, 0, WIDTH, height > 0 ? height + 14 : 0};
    plate.y = canvas->height - RP_HUD_MARGIN - plate.height;
    rp_canvas_panel(canvas, plate, 10, RP_BACKING);
    vec2s corner = {{plate.x + PADDING, plate.y + 8}};
    if (health_height > 0) {
        draw_health(hud, canvas, scene, corner);
    }
    corner.y += health_height;
    for (size_t index = 0; index < count; index++) {
        draw_gauge(canvas, scene->client, corner, &gauges[index]);
        corner.y += GAUGE_HEIGHT;
    }
    draw_effects(hud, canvas, scene->client, plate.y - 4);
}

float rp_special_gauges_draw(const rp_hud *hud, rp_canvas *canvas, const rp_scene *scene,
                             float bottom) {
    gauge gauges[MOST_GAUGES];
    size_t count = list_gauges(&hud->style, scene->client, true, gauges);
    float pulse = 0.5F + 0.5F * (float)sin(6 * scene->now_seconds);
    for (const gauge *each = gauges; each < gauges + count; each++) {
        if (each->most <= 0) {
            continue;
        }
        bool is_full = each->amount >= each->most;
        rp_colour colour = rp_mixed(each->style->colour, RP_INK, is_full ? 0.5F * pulse : 0);
        rp_rectangle bar = {(canvas->width - SPECIAL_WIDTH) / 2, bottom - 20, SPECIAL_WIDTH, 12};
        rp_canvas_panel(canvas, rp_grown(bar, 3), 6,
                        is_full ? rp_faded(colour, 0.45F) : RP_BACKING);
        draw_segments(canvas, bar, each, colour, rp_faded(RP_INK, 0.14F));
        rp_canvas_text(canvas, bar.x - 12, bar.y + 6,
                       (rp_pen){15, is_full ? colour : RP_INK, RP_ALIGN_RIGHT, 130}, "%s",
                       rp_title_of(rp_client_name(scene->client, each->style->attribute)).text);
        rp_canvas_text(canvas, bar.x + bar.width + 12, bar.y + 6,
                       (rp_pen){15, colour, RP_ALIGN_LEFT, 0}, "%s", is_full ? "Ready" : "");
        bottom -= 24;
    }
    return bottom;
}
