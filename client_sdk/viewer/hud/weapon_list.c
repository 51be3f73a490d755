#include "hud/hud.h"

enum { WIDTH = 230, HELD_HEIGHT = 34, STOWED_HEIGHT = 20, GAP = 4, PADDING = 8 };

float rp_reload_progress(const rp_weapon_info *weapon) {
    return weapon->reload_seconds > 0 ? 1 - weapon->reload_seconds_left / weapon->reload_seconds
                                      : 1;
}

static rp_title ammunition_of(const rp_weapon_info *weapon) {
    rp_title rounds = {""};
    if (weapon->magazine > 0 && weapon->has_infinite_reserve) {
        snprintf(rounds.text, sizeof rounds.text, "%u", weapon->ammo);
    } else if (weapon->magazine > 0) {
        snprintf(rounds.text, sizeof rounds.text, "%u | %u", weapon->ammo, weapon->reserve);
    } else if (!weapon->has_infinite_reserve) {
        snprintf(rounds.text, sizeof rounds.text, "%u", weapon->reserve);
    } else if (weapon->ready_seconds_left > 0.15F) {
        snprintf(rounds.text, sizeof rounds.text, "%.1f s", weapon->ready_seconds_left);
    }
    return rounds;
}

static bool is_low(const rp_weapon_info *weapon) {
    return weapon->magazine > 0 ? 4 * weapon->ammo < weapon->magazine
                                : weapon->reserve == 0 && !weapon->has_infinite_reserve;
}

static void draw_row(rp_canvas *canvas, rp_rectangle row, const rp_client *client,
                     const rp_weapon_info *weapon) {
    float middle = row.y + row.height / 2;
    rp_canvas_bar(canvas, row, weapon->is_reloading ? rp_reload_progress(weapon) : 0,
                  rp_rgb(0x4a5a78));
    rp_colour ink = weapon->is_held && !weapon->is_drawing ? RP_INK : RP_INK_DIM;
    rp_pen figures = {weapon->is_held ? 22 : 14, is_low(weapon) ? RP_INK_ALARM : ink,
                      RP_ALIGN_RIGHT, 0};
    rp_title rounds = ammunition_of(weapon);
    rp_canvas_text(canvas, row.x + row.width - PADDING, middle, figures, "%s", rounds.text);
    float room = row.width - 3 * PADDING - rp_canvas_measure(canvas, figures, rounds.text);
    rp_title name = rp_title_of(rp_client_name(client, weapon->weapon));
    rp_canvas_text(canvas, row.x + PADDING, middle,
                   (rp_pen){weapon->is_held ? 17 : 14, ink, RP_ALIGN_LEFT, room}, "%s%s",
                   weapon->hand == RP_HAND_LEFT ? "L: " : "",
                   weapon->is_reloading ? "Reloading" : name.text);
}

float rp_weapon_list_draw(rp_canvas *canvas, const rp_scene *scene) {
    float bottom = canvas->height - RP_HUD_MARGIN;
    for (size_t index = scene->weapon_count; index-- > 0;) {
        const rp_weapon_info *weapon = &scene->weapons[index];
        float height = weapon->is_held ? HELD_HEIGHT : STOWED_HEIGHT;
        rp_rectangle row = {canvas->width - RP_HUD_MARGIN - WIDTH, bottom - height, WIDTH, height};
        draw_row(canvas, row, scene->client, weapon);
        bottom -= height + GAP;
    }
    return bottom;
}
