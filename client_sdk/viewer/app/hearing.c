#include "app/hearing.h"

#include "app/attending.h"
#include "app/joining.h"
#include "app/loading.h"

static void feel(const rp_viewer *view, const rp_event *event) {
    const rp_view_controls *controls = &view->controls;
    if (controls->bindings.device == RP_DEVICE_PAD) {
        rp_gamepad_feel(&controls->devices.pad, &view->scene, event,
                        controls->preferences.now.values[RP_SETTING_RUMBLE] / 100);
    }
}

static void hear_game(rp_viewer *view, const rp_event *event) {
    if (event->kind == RP_EVENT_CONNECTED) {
        rp_viewer_load_game(
            view, rp_client_is_spectator(view->connection.client) ? NULL : view->options->pawn);
    } else if (event->kind == RP_EVENT_RELOAD && event->reload.phase == RP_RELOAD_DONE) {
        rp_viewer_load_game(view, NULL);
        rp_hud_hear(&view->hud, &view->scene, event);
    } else if (event->kind == RP_EVENT_ART) {
        rp_viewer_renew_art(view);
    } else if (event->kind == RP_EVENT_DISCONNECTED || event->kind == RP_EVENT_INTERRUPTED) {
        rp_viewer_hear_connection(view, event);
    } else if (event->kind == RP_EVENT_CUTSCENE) {
        rp_viewer_hear_cutscene(view, &event->cutscene);
    } else if (event->kind == RP_EVENT_HIT_TEST) {
        rp_hit_overlay_hear(&view->overlay, &view->scene, &event->hit_test);
    } else {
        feel(view, event);
        rp_director_hear(view->directing.director, event);
        rp_camera_hear(&view->camera, event);
        rp_hud_hear(&view->hud, &view->scene, event);
        rp_audience_hear(&view->audience, &view->scene, event);
        rp_cues_hear(&view->cues, &view->scene, event);
        rp_characters_hear(view->connection.client, &view->scene, event);
    }
}

// The sliders free the mouse as they open. A click beside them takes it again.
static bool hear_debug(rp_viewer *view, const SDL_Event *event) {
    int width = 0;
    int height = 0;
    if (!view->controls.has_mouse) {
        SDL_GetWindowSize(view->window.handle, &width, &height);
    }
    bool had_sliders = view->debug.choice.net == RP_NET_GRAPH_AND_SLIDERS;
    bool is_taken = view->controls.typing.message == 0 &&
                    view->controls.menu.page == RP_PAGE_NONE &&
                    rp_debug_hear(&view->debug, event, view->connection.client,
                                  (vec2s){{(float)width, (float)height}});
    if (had_sliders != (view->debug.choice.net == RP_NET_GRAPH_AND_SLIDERS)) {
        rp_controls_hold_mouse(&view->controls, had_sliders);
    }
    return is_taken;
}

void rp_viewer_hear(rp_viewer *view) {
    rp_client *client = view->connection.client;
    for (rp_event event; rp_client_poll(client, &event);) {
        hear_game(view, &event);
    }
    const rp_actor_info *body = rp_scene_own_body(&view->scene);
    if (view->progress == RP_VIEWER_RUNNING && body != NULL &&
        body->pawn != view->controls.bound_pawn) {
        rp_controls_bind(&view->controls, &view->scene);
    }
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, 0, SDL_LASTEVENT) > 0;) {
        view->progress = event.type == SDL_QUIT ? RP_VIEWER_ENDED : view->progress;
        if (!hear_debug(view, &event)) {
            rp_controls_hear(&view->controls, &event, &view->scene, &view->camera);
        }
    }
    rp_viewer_heed_menu(view);
}
