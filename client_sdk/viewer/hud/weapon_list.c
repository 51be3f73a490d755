#include "hud/hud.h"

enum { WIDTH = 232, HELD_HEIGHT = 58, STOWED_HEIGHT = 24, GAP = 4, PADDING = 12, MOST_PIPS = 30 };

float rp_reload_progress(const rp_weapon_info *weapon) {
    return weapon->reload_seconds > 0 ? 1 - weapon->reload_seconds_left / weapon->reload_seconds
                                      : 1;
}

static rp_title rounds_of(const rp_weapon_info *weapon) {
    rp_title rounds = {""};
    if (weapon->magazine > 0 || !weapon->has_infinite_reserve) {
        snprintf(rounds.text, sizeof rounds.text, "%u",
                 weapon->magazine > 0 ? weapon->ammo : weapon->reserve);
    } else if (weapon->ready_seconds_left > 0.15F) {
        snprintf(rounds.text, sizeof rounds.text, "%.1f s", weapon->ready_seconds_left);
    }
    return rounds;
}

static bool is_low(const rp_weapon_info *weapon) {
    return weapon->magazine > 0 ? 4 * weapon->ammo < weapon->magazine
                                : weapon->reserve == 0 && !weapon->has_infinite_reserve;
}

// A pip for each round while they can be told apart; else, and while it reloads, one bar.
static void draw_magazine(rp_canvas *canvas, rp_rectangle strip, const rp_weapon_info *weapon,
                          rp_colour ink) {
    uint32_t pips = weapon->is_reloading || weapon->magazine > MOST_PIPS ? 1 : weapon->magazine;
    float share = weapon->is_reloading ? rp_reload_progress(weapon)
                                       : (float)weapon->ammo / (float)weapon->magazine;
    float step = (strip.width + 2) / (float)pips;
    for (uint32_t pip = 0; pip < pips; pip++) {
        rp_rectangle box = {strip.x + step * (float)pip, strip.y, step - 2, strip.height};
        rp_canvas_panel(canvas, box, 1.5F, rp_faded(RP_INK, 0.14F));
        box.width *= glm_clamp_zo(share * (float)pips - (float)pip);
        rp_canvas_panel(canvas, box, 1.5F, weapon->is_reloading ? RP_INK_GOLD : ink);
    }
}

static void draw_row(rp_canvas *canvas, rp_rectangle row, const rp_client *client,
                     const rp_weapon_info *weapon) {
    bool has_strip = weapon->is_held && weapon->magazine > 0;
    float middle = row.y + row.height / 2 - (has_strip ? 7.0F : 0);
    float right = row.x + row.width - PADDING;
    rp_canvas_panel(canvas, row, weapon->is_held ? 10 : 7, RP_BACKING);
    if (weapon->magazine > 0 && !weapon->has_infinite_reserve) {
        rp_pen small = {14, RP_INK_DIM, RP_ALIGN_RIGHT, 0};
        rp_title reserve;
        snprintf(reserve.text, sizeof reserve.text, " / %u", weapon->reserve);
        rp_canvas_text(canvas, right, middle + (weapon->is_held ? 5.0F : 0), small, "%s",
                       reserve.text);
        right -= rp_canvas_measure(canvas, small, reserve.text);
    }
    rp_colour ink = weapon->is_held && !weapon->is_drawing ? RP_INK : RP_INK_DIM;
    rp_pen figures = {weapon->is_held ? 30 : 14, is_low(weapon) ? RP_INK_ALARM : ink,
                      RP_ALIGN_RIGHT, 0};
    rp_title rounds = rounds_of(weapon);
    rp_canvas_text(canvas, right, middle, figures, "%s", rounds.text);
    float room = right - row.x - 2 * PADDING - rp_canvas_measure(canvas, figures, rounds.text);
    rp_title name = rp_title_of(rp_client_name(client, weapon->weapon));
    rp_canvas_text(canvas, row.x + PADDING, middle,
                   (rp_pen){weapon->is_held ? 18 : 14, ink, RP_ALIGN_LEFT, fmaxf(room, 1)}, "%s%s",
                   weapon->hand == RP_HAND_LEFT ? "L: " : "",
                   weapon->is_reloading ? "Reloading" : name.text);
    if (has_strip) {
        draw_magazine(
            canvas,
            (rp_rectangle){row.x + PADDING, row.y + row.height - 17, row.width - 2 * PADDING, 7},
            weapon, figures.colour);
    }
}

void rp_weapon_list_draw(rp_canvas *canvas, const rp_scene *scene) {
    float bottom = canvas->height - RP_HUD_MARGIN;
    for (size_t index = scene->weapon_count; index-- > 0;) {
        const rp_weapon_info *weapon = &scene->weapons[index];
        float height = weapon->is_held ? HELD_HEIGHT : STOWED_HEIGHT;
        rp_rectangle row = {canvas->width - RP_HUD_MARGIN - WIDTH, bottom - height, WIDTH, height};
        draw_row(canvas, row, scene->client, weapon);
        bottom -= height + GAP;
    }
}
