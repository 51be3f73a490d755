#include "hud/hud.h"

#include "scene/palette.h"

#include <string.h>

enum { LINE_SECONDS = 7, LINE_HEIGHT = 27, NAME_WIDTH = 150, GAP = 8 };

static rp_feed_name name_of(const rp_scene *scene, rp_player_id id) {
    rp_feed_name result = {"someone", RP_INK_DIM};
    const rp_player_info *player = rp_scene_player(scene, id);
    if (player != NULL) {
        memcpy(result.name, player->name, sizeof result.name);
        result.colour = rp_mixed(rp_palette_side(scene->client, player->team, id), RP_INK, 0.35F);
    }
    return result;
}

void rp_feed_hear(rp_feed *feed, const rp_scene *scene, const rp_death_event *death) {
    rp_player_id own = rp_client_player(scene->client);
    memmove(feed->lines + 1, feed->lines, (RP_FEED_LINES - 1) * sizeof feed->lines[0]);
    feed->count = rp_at_most(feed->count + 1, RP_FEED_LINES);
    feed->lines[0] =
        (rp_feed_line){.killer = name_of(scene, death->killer),
                       .victim = name_of(scene, death->victim),
                       .has_killer = death->killer != 0 && death->killer != death->victim,
                       .is_own = death->killer == own || death->victim == own,
                       .seconds = scene->now_seconds};
    if (death->victim == own) {
        feed->own_death = feed->lines[0];
    }
}

static void draw_line(rp_canvas *canvas, const rp_feed_line *line, float top, float opacity) {
    const rp_feed_name killing[] = {line->killer, {"defeated", RP_INK_DIM}, line->victim};
    const rp_feed_name dying[] = {line->victim, {"died", RP_INK_DIM}};
    const rp_feed_name *words = line->has_killer ? killing : dying;
    size_t count = line->has_killer ? 3 : 2;
    rp_pen pen = {.size = 15, .most_width = NAME_WIDTH};
    float width = GAP;
    for (size_t index = 0; index < count; index++) {
        width += rp_canvas_measure(canvas, pen, words[index].name) + GAP;
    }
    float x = canvas->width - RP_HUD_MARGIN - width;
    rp_colour backing = rp_mixed(RP_BACKING, RP_INK_GOLD, line->is_own ? 0.25F : 0);
    rp_canvas_panel(canvas, (rp_box){x, top, width, 24}, 5, rp_faded(backing, opacity));
    for (size_t index = 0; index < count; index++) {
        pen.colour = rp_faded(words[index].colour, opacity);
        rp_canvas_text(canvas, x + GAP, top + 12, pen, "%s", words[index].name);
        x += rp_canvas_measure(canvas, pen, words[index].name) + GAP;
    }
}

void rp_feed_draw(const rp_feed *feed, rp_canvas *canvas, const rp_scene *scene) {
    for (size_t index = 0; index < feed->count; index++) {
        const rp_feed_line *line = &feed->lines[index];
        float seconds_left = (float)(line->seconds + LINE_SECONDS - scene->now_seconds);
        if (seconds_left > 0) {
            draw_line(canvas, line, 12 + LINE_HEIGHT * (float)index, 2 * seconds_left);
        }
    }
}
