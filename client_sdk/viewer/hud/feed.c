#include "hud/hud.h"

#include "scene/palette.h"

#include <string.h>

enum { LINE_SECONDS = 7, LINE_HEIGHT = 27, NAME_WIDTH = 150, GAP = 8 };

static rp_feed_name name_of(const rp_scene *scene, rp_player_id id, rp_actor_id body) {
    rp_feed_name result = {.colour = RP_INK};
    snprintf(result.name, sizeof result.name, "%.32s",
             rp_hud_name_of(scene, rp_scene_actor(scene, body)).text);
    const rp_player_info *player = rp_scene_player(scene, id);
    if (player != NULL) {
        memcpy(result.name, player->name, sizeof result.name);
        result.colour = rp_mixed(rp_palette_side(scene->client, player->team, id), RP_INK, 0.35F);
    }
    return result;
}

// A horde's deaths among themselves would drown the rest.
void rp_feed_hear(rp_feed *feed, const rp_scene *scene, const rp_kill_event *kill) {
    if (kill->killer_player == 0 && kill->victim_player == 0 && kill->assists[0] == 0) {
        return;
    }
    rp_player_id own = rp_client_player(scene->client);
    rp_feed_line line = {.killer = name_of(scene, kill->killer_player, kill->killer),
                         .victim = name_of(scene, kill->victim_player, kill->victim),
                         .zone = kill->zone,
                         .has_killer = kill->killer_player != 0
                                           ? kill->killer_player != kill->victim_player
                                           : kill->killer != 0 && kill->killer != kill->victim,
                         .is_own = kill->killer_player == own || kill->victim_player == own,
                         .seconds = scene->now_seconds};
    for (size_t index = 0; index < RP_KILL_ASSISTS && kill->assists[index] != 0; index++) {
        line.assists[line.assist_count++] = name_of(scene, kill->assists[index], 0);
        line.is_own |= kill->assists[index] == own;
    }
    memmove(feed->lines + 1, feed->lines, (RP_FEED_LINES - 1) * sizeof feed->lines[0]);
    feed->count = rp_at_most(feed->count + 1, RP_FEED_LINES);
    feed->lines[0] = line;
    if (kill->victim_player == own) {
        feed->own_death = line;
    }
}

static size_t list_words(const rp_client *client, const rp_feed_line *line, rp_feed_name *words) {
    size_t count = 0;
    words[count++] = line->has_killer ? line->killer : line->victim;
    if (!line->has_killer) {
        words[count++] = (rp_feed_name){"died", RP_INK_DIM};
    }
    for (size_t index = 0; index < line->assist_count; index++) {
        words[count++] = (rp_feed_name){"+", RP_INK_DIM};
        words[count++] = line->assists[index];
    }
    if (line->has_killer) {
        words[count++] = (rp_feed_name){"defeated", RP_INK_DIM};
        words[count++] = line->victim;
    }
    if (line->zone != 0) {
        words[count].colour = RP_INK_DIM;
        snprintf(words[count++].name, sizeof words->name, "(%.30s)",
                 rp_title_of_tag(rp_client_name(client, line->zone)).text);
    }
    return count;
}

static void draw_line(rp_canvas *canvas, const rp_client *client, const rp_feed_line *line,
                      float top, float opacity) {
    rp_feed_name words[2 * RP_KILL_ASSISTS + 4];
    size_t count = list_words(client, line, words);
    rp_pen pen = {.size = 15, .most_width = NAME_WIDTH};
    float width = GAP;
    for (size_t index = 0; index < count; index++) {
        width += rp_canvas_measure(canvas, pen, words[index].name) + GAP;
    }
    float x = canvas->width - RP_HUD_MARGIN - width;
    rp_colour backing = rp_mixed(RP_BACKING, RP_INK_GOLD, line->is_own ? 0.25F : 0);
    rp_canvas_panel(canvas, (rp_rectangle){x, top, width, 24}, 5, rp_faded(backing, opacity));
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
            draw_line(canvas, scene->client, line, 12 + LINE_HEIGHT * (float)index,
                      2 * seconds_left);
        }
    }
}
