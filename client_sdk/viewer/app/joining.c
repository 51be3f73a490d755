#include "app/joining.h"

#include "app/loading.h"
#include "hud/screens.h"
#include "scene/say.h"

static const char *server_of(const rp_viewer *view) {
    return view->options->address != NULL ? view->options->address : "the token's server";
}

static void end(rp_viewer *view, bool is_failure, const char *reason) {
    if (is_failure) {
        rp_say_failure("%s: %s", server_of(view), reason);
    } else {
        rp_say_news(reason);
    }
    view->has_lost_connection = is_failure;
    if (view->options->frames > 0 && view->progress == RP_VIEWER_RUNNING) {
        view->progress = RP_VIEWER_ENDED;
    }
    rp_menu *menu = &view->controls.menu;
    SDL_strlcpy(menu->ending, reason, sizeof menu->ending);
    menu->ending[0] = (char)SDL_toupper((unsigned char)menu->ending[0]);

    // A token is good for one try.
    menu->can_retry = view->options->token == NULL;
    rp_controls_open_menu(&view->controls, &view->scene, RP_PAGE_ENDED);
}

void rp_viewer_hear_connection(rp_viewer *view, const rp_event *event) {
    if (event->kind == RP_EVENT_DISCONNECTED) {
        end(view, event->disconnect.reason != RP_DISCONNECT_SERVER_STOPPED, event->disconnect.text);
    } else if (event->kind == RP_EVENT_INTERRUPTED) {
        view->interrupted_at = view->scene.now_seconds;
        view->gives_up_at = view->scene.now_seconds + event->seconds_left;
    }
}

// The ids of the last game mean nothing from here on.
static void join_again(rp_viewer *view) {
    rp_viewer_forget_game(view);
    view->has_lost_connection = false;
    view->camera = rp_camera_start();
    view->scene.followed = 0;
    view->hud = (rp_hud){0};
    view->overlay = (rp_hit_overlay){0};
    view->controls.bindings.count = 0;
    view->controls.picking = 0;
    if (!rp_view_connection_join(&view->connection, view->options)) {
        end(view, true, rp_client_error(view->connection.client));
    }
}

void rp_viewer_heed_menu(rp_viewer *view) {
    rp_menu *menu = &view->controls.menu;
    if (menu->wants_to_quit && view->progress == RP_VIEWER_RUNNING) {
        view->progress = RP_VIEWER_ENDED;
    } else if (menu->wants_retry) {
        menu->wants_retry = false;
        join_again(view);
    }
}

static void draw_resuming(rp_viewer *view) {
    double now = view->scene.now_seconds;
    double seconds_left = fmax(view->gives_up_at - now, 0);
    rp_title detail;
    snprintf(detail.text, sizeof detail.text, "The connection was lost. Trying for another %.0f s",
             ceil(seconds_left));
    float share = (float)(seconds_left / fmax(view->gives_up_at - view->interrupted_at, 1));
    rp_screen_draw_waiting(&view->canvas, (rp_waiting){"Reconnecting", detail.text, share}, now);
}

static void draw_joining(rp_viewer *view) {
    rp_link_stats stats = {0};
    rp_client_stats(view->connection.client, &stats);
    rp_waiting waiting = {"Connecting", server_of(view), -1};
    rp_title detail;
    if (rp_client_connection(view->connection.client) == RP_DOWNLOADING) {
        snprintf(detail.text, sizeof detail.text, "Fetching the game: %.0f%%",
                 floorf(100 * stats.download_fraction));
        waiting = (rp_waiting){"Loading", detail.text, stats.download_fraction};
    }
    rp_screen_draw_waiting(&view->canvas, waiting, view->scene.now_seconds);
}

// Play begins without the art, so this keeps to a corner.
static void draw_fetching_art(rp_viewer *view) {
    rp_link_stats stats = {0};
    rp_client_stats(view->connection.client, &stats);
    if (view->options->art != NULL || stats.art_fraction >= 1) {
        return;
    }
    rp_canvas *canvas = &view->canvas;
    rp_canvas_panel(canvas, (rp_rectangle){RP_HUD_MARGIN, 12, 232, 44}, 9, RP_BACKING);
    rp_canvas_text(canvas, RP_HUD_MARGIN + 12, 27, (rp_pen){15, RP_INK, RP_ALIGN_LEFT, 0},
                   "Fetching the art: %.0f%%", floorf(100 * stats.art_fraction));
    rp_canvas_bar(canvas, (rp_rectangle){RP_HUD_MARGIN + 12, 40, 208, 8}, stats.art_fraction,
                  RP_INK_GOLD);
}

void rp_viewer_draw_connection(rp_viewer *view) {
    const rp_client *client = view->connection.client;
    bool is_resuming = rp_client_is_resuming(client);
    if (rp_client_connection(client) == RP_PLAYING && !is_resuming) {
        draw_fetching_art(view);
        return;
    }
    rp_screen_draw_backdrop(&view->canvas, is_resuming ? 0.75F : 1);
    if (view->controls.menu.page != RP_PAGE_NONE) {
        return;
    }
    if (is_resuming) {
        draw_resuming(view);
    } else {
        draw_joining(view);
    }
    const rp_hint hint = {RP_COMMAND_MENU, "Menu"};
    rp_hints_draw(&view->canvas, view->canvas.height - 50, &view->controls.bindings, &hint, 1);
}
