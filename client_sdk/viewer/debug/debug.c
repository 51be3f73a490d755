#include "debug/debug.h"

#include "debug/ghosts.h"

// The hit boxes' legend is in the way of the left column.
enum { LEGEND_WIDTH = 256 };

bool rp_debug_hear(rp_debug *debug, const SDL_Event *event, rp_client *client, vec2s window) {
    if (event->type == SDL_KEYDOWN && event->key.repeat == 0 &&
        rp_debug_choice_press(&debug->choice, event->key.keysym)) {
        debug->sliders.is_dragging = false;
        return true;
    }
    if (debug->choice.net != RP_NET_GRAPH_AND_SLIDERS ||
        !rp_sliders_hear(&debug->sliders, event, window)) {
        return false;
    }
    rp_client_impair(client, &debug->sliders.impairment);
    return true;
}

// The graph is kept while it is hidden, so that it can show a hitch that has just passed.
void rp_debug_read(rp_debug *debug, const rp_scene *scene, const rp_camera *camera,
                   rp_timing *timing) {
    rp_link_stats stats = {0};
    rp_client_stats(scene->client, &stats);
    rp_net_graph_note(&debug->graph, &stats, scene->now_seconds);
    rp_pass_table_read(&debug->passes, timing, debug->choice.passes, scene->now_seconds);
    if (debug->choice.state) {
        rp_actor_state_read(&debug->state, scene, camera);
    }
    debug->inspection.channels = debug->choice.channels;
    debug->inspection.shape_count = 0;
    if (debug->choice.ghosts && debug->choice.channels != RP_SHOWS_ALL_CHANNELS) {
        rp_ghosts_add(&debug->inspection, scene, camera);
    }
}

static void draw_label(rp_canvas *canvas, float x, float y, int channel) {
    const char *name = rp_surface_channel_names[channel];
    rp_pen pen = {.size = 16, .colour = RP_INK};
    rp_canvas_panel(canvas,
                    (rp_rectangle){x + 5, y + 5, rp_canvas_measure(canvas, pen, name) + 16, 24}, 6,
                    RP_BACKING);
    rp_canvas_text(canvas, x + 13, y + 17, pen, "%s", name);
}

static void draw_sheet(rp_canvas *canvas) {
    float width = canvas->width / RP_SHEET_SIDE;
    float height = canvas->height / RP_SHEET_SIDE;
    for (int row = 0; row < RP_SHEET_SIDE; row++) {
        for (int across = 0; across < RP_SHEET_SIDE; across++) {
            rp_rectangle tile = {width * (float)across, height * (float)row, width, height};
            rp_canvas_panel(canvas, (rp_rectangle){tile.x - 1, tile.y, 2, height}, 0, RP_INK_DIM);
            rp_canvas_panel(canvas, (rp_rectangle){tile.x, tile.y - 1, width, 2}, 0, RP_INK_DIM);
            draw_label(canvas, tile.x, tile.y, row * RP_SHEET_SIDE + across);
        }
    }
}

void rp_debug_draw(rp_debug *debug, rp_canvas *canvas) {
    const rp_debug_choice *choice = &debug->choice;
    if (choice->channels == RP_SHOWS_ALL_CHANNELS) {
        draw_sheet(canvas);
    } else if (choice->channels != RP_SHOWS_NO_CHANNEL) {
        draw_label(canvas, 0, 0, choice->channels - RP_SHOWS_FIRST_CHANNEL);
    }
    rp_column left = rp_column_begin(canvas, false, choice->hit_boxes ? LEGEND_WIDTH : 0);
    rp_column right = rp_column_begin(canvas, true, 0);
    if (choice->passes != RP_TIMING_OFF) {
        rp_pass_table_draw(&debug->passes, &left);
    }
    if (choice->state) {
        rp_actor_state_draw(&debug->state, &left);
    }
    if (choice->net != RP_NET_HIDDEN) {
        rp_net_graph_draw(&debug->graph, &right);
    }
    if (choice->net == RP_NET_GRAPH_AND_SLIDERS) {
        rp_sliders_draw(&debug->sliders, &right);
    }
}
