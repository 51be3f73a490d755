#include "hud/hud.h"

static void draw_crosshair(rp_canvas *canvas) {
    const rp_box marks[] = {
        {-1, -1, 2, 2}, {-12, -1, 6, 2}, {6, -1, 6, 2}, {-1, -12, 2, 6}, {-1, 6, 2, 6}};
    for (size_t index = 0; index < sizeof marks / sizeof marks[0]; index++) {
        rp_box mark = marks[index];
        mark.x += canvas->width / 2;
        mark.y += canvas->height / 2;
        rp_box edge = {mark.x - 1, mark.y - 1, mark.width + 2, mark.height + 2};
        rp_canvas_panel(canvas, edge, 1, rp_faded(RP_BACKING, 0.7F));
        rp_canvas_panel(canvas, mark, 0, RP_INK);
    }
}

static void draw_clock(rp_canvas *canvas, const rp_scene *scene) {
    const rp_player_info *own = rp_scene_player(scene, rp_client_player(scene->client));
    if (scene->match.phase != RP_MATCH_PLAYING || own == NULL) {
        return;
    }
    float middle = canvas->width / 2;
    rp_canvas_panel(canvas, (rp_box){middle - 78, 12, 156, 54}, 9, RP_BACKING);
    float left = ceilf(scene->match.seconds_left);
    rp_pen large = {26, left <= 10 ? RP_INK_ALARM : RP_INK, RP_ALIGN_CENTRE, 0};
    if (isfinite(left)) {
        rp_canvas_text(canvas, middle, 31, large, "%.0f:%02.0f", floorf(left / 60),
                       fmodf(left, 60));
    } else {
        rp_canvas_text(canvas, middle, 31, large, "Match %u", scene->match.number);
    }
    rp_pen small = {13, RP_INK_DIM, RP_ALIGN_CENTRE, 148};
    rp_canvas_text(canvas, middle, 54, small, "score %u   rank %td/%zu", own->score,
                   own - scene->players + 1, scene->player_count);
}

static void draw_notice(rp_canvas *canvas, const char *headline, const char *detail) {
    float middle = canvas->width / 2;
    float top = 0.24F * canvas->height;
    rp_canvas_panel(canvas, (rp_box){middle - 260, top, 520, 88}, 12, RP_BACKING);
    rp_canvas_text(canvas, middle, top + 32, (rp_pen){28, RP_INK, RP_ALIGN_CENTRE, 490}, "%s",
                   headline);
    rp_canvas_text(canvas, middle, top + 64, (rp_pen){16, RP_INK_DIM, RP_ALIGN_CENTRE, 490}, "%s",
                   detail);
}

static void draw_joining(rp_canvas *canvas, const rp_client *client) {
    rp_link_stats stats = {0};
    rp_client_stats(client, &stats);
    char detail[RP_CANVAS_TEXT_BYTES] = "Waiting for the server";
    if (rp_client_connection(client) == RP_DOWNLOADING) {
        snprintf(detail, sizeof detail, "Downloading the game: %.0f%%",
                 100 * stats.download_fraction);
    }
    draw_notice(canvas, "Connecting", detail);
}

static void draw_respawn(const rp_hud *hud, rp_canvas *canvas) {
    char headline[RP_CANVAS_TEXT_BYTES] = "You died";
    if (hud->feed.own_death.has_killer) {
        snprintf(headline, sizeof headline, "Defeated by %s", hud->feed.own_death.killer.name);
    }
    draw_notice(canvas, headline, "Waiting to respawn");
}

static void draw_help(rp_canvas *canvas) {
    rp_canvas_panel(canvas, (rp_box){canvas->width / 2 - 310, 72, 620, 28}, 7, RP_BACKING);
    rp_canvas_text(
        canvas, canvas->width / 2, 86, (rp_pen){15, RP_INK, RP_ALIGN_CENTRE, 610},
        "Click to play.  WASD moves, Ctrl walks, Tab shows scores, Esc frees the mouse.");
}

// In lines of a fixed number of bytes, broken between words where there is room.
static void draw_error(rp_canvas *canvas, const char *text) {
    enum { LINE_BYTES = 90, LINE_HEIGHT = 24 };
    for (int top = 110; *text != '\0'; top += LINE_HEIGHT) {
        int length = (int)strnlen(text, LINE_BYTES);
        int cut = length;
        while (length == LINE_BYTES && cut > 0 && text[cut - 1] != ' ') {
            cut--;
        }
        length = cut > 0 ? cut : length;
        float left = canvas->width / 2 - 440;
        rp_canvas_panel(canvas, (rp_box){left, (float)top, 880, LINE_HEIGHT}, 0, RP_BACKING);
        rp_canvas_text(canvas, left + 10, (float)top + LINE_HEIGHT / 2.0F,
                       (rp_pen){15, RP_INK_ALARM, RP_ALIGN_LEFT, 860}, "%.*s", length, text);
        text += length;
    }
}

static void draw_centre(const rp_hud *hud, rp_canvas *canvas, const rp_scene *scene) {
    const rp_actor_info *body = rp_scene_own_body(scene);
    if (hud->wants_scores || scene->match.phase == RP_MATCH_ENDED) {
        rp_scoreboard_draw(canvas, scene);
    } else if (!hud->has_had_body) {
        draw_notice(canvas, "Joined", "Waiting for a body");
    } else if (body == NULL || body->is_dead) {
        draw_respawn(hud, canvas);
    } else {
        draw_crosshair(canvas);
        if (hud->is_mouse_free) {
            draw_help(canvas);
        }
    }
}

void rp_hud_draw(rp_hud *hud, rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                 const rp_bindings *bindings) {
    if (rp_client_connection(scene->client) != RP_PLAYING) {
        draw_joining(canvas, scene->client);
        return;
    }
    rp_nameplates_draw(canvas, scene, camera);
    const rp_actor_info *body = rp_scene_own_body(scene);
    if (body != NULL) {
        hud->has_had_body = true;
        rp_vitals_draw(canvas, scene->client, body);
        rp_ability_bar_draw(canvas, scene->client, bindings);
    }
    draw_clock(canvas, scene);
    rp_feed_draw(&hud->feed, canvas, scene);
    rp_meter_draw(&hud->meter, canvas, scene, hud->wants_scores);
    draw_centre(hud, canvas, scene);
    if (hud->control_error != NULL) {
        draw_error(canvas, hud->control_error);
    }
}
