#include "app/viewer.h"

#include "app/art_folder.h"
#include "app/connection.h"
#include "app/control_watch.h"
#include "app/controls.h"
#include "app/say.h"
#include "app/screenshot.h"
#include "app/window.h"
#include "hud/hud.h"
#include "render/renderer.h"
#include "scene/figures.h"
#include "scene/sparks.h"
#include "scene/strikes.h"

// Where a driver does not wait for the display, this keeps it from spinning.
enum { SHORTEST_FRAME_MS = 4 };

static const char *const font_paths[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf", NULL};

typedef enum { RUNNING, ENDED, FAILED } progress;

typedef struct {
    const rp_view_options *options;
    progress progress;
    int frames; // since there was something to see
    bool has_begun;
    rp_window window;
    rp_view_connection connection;
    rp_view_controls controls;
    rp_control_watch control_watch;
    rp_art *art;
    rp_stage stage;
    double first_seconds;
    rp_scene scene;
    rp_camera camera;
    rp_figures figures;
    rp_ruins ruins;
    rp_sparks sparks;
    rp_hit_overlay overlay;
    rp_hud hud;
    rp_picture picture;
    rp_canvas canvas;
    rp_renderer renderer;
} viewer;

static bool load_level(rp_renderer *renderer, const rp_client *client) {
    size_t count = rp_client_level(client, NULL, 0);
    rp_triangle *triangles = calloc(count + 1, sizeof *triangles);
    if (triangles == NULL) {
        return rp_say_failure("no memory for a level of %zu triangles", count);
    }
    rp_client_level(client, triangles, count);
    bool is_loaded = rp_level_pass_load(&renderer->world.solids.level, triangles, count);
    free(triangles);
    return is_loaded;
}

static bool load_costumes(viewer *view, const rp_client *client) {
    rp_wardrobe *wardrobe = &view->figures.characters.wardrobe;
    if (!rp_wardrobe_load(wardrobe, client)) {
        return rp_say_failure("no memory for the game's models");
    }
    rp_character_pass_dress(&view->renderer.world.solids.characters, wardrobe);
    return true;
}

static void load_art(viewer *view, const rp_client *client) {
    rp_stage_read(&view->stage, view->art, rp_client_level_name(client));
}

static void warn_of_art(const viewer *view) {
    for (const char *problem; (problem = rp_art_next_problem(view->art)) != NULL;) {
        rp_say_failure("warning: %s", problem);
    }
}

static bool bind_keys(viewer *view) {
    return rp_controls_bind(&view->controls, &view->scene, view->options->wishes,
                            view->options->wish_count);
}

// The connection may have ended again since this event; the next one says why.
static void load_game(viewer *view, const char *wanted_pawn) {
    rp_client *client = view->connection.client;
    load_art(view, client);
    if (rp_client_connection(client) == RP_PLAYING &&
        !(load_level(&view->renderer, client) && load_costumes(view, client) && bind_keys(view) &&
          rp_pawn_menu_start(&view->controls.menu, client, wanted_pawn))) {
        view->progress = FAILED;
    }
}

// --control's file is read again for no rig.
static void forget_game(viewer *view) {
    rp_wardrobe_release(&view->figures.characters.wardrobe);
    rp_ruin_pass_clear(&view->renderer.world.solids.ruins);
    rp_ruins_release(&view->ruins);
    view->control_watch.rig = 0;
}

static void hear_disconnected(viewer *view, const rp_disconnect_event *event) {
    if (event->reason == RP_DISCONNECT_SERVER_STOPPED) {
        rp_say_news(event->text);
        view->progress = view->progress == FAILED ? FAILED : ENDED;
    } else {
        const char *address = view->options->address;
        rp_say_failure("%s: %s", address != NULL ? address : "the token's server", event->text);
        view->progress = FAILED;
    }
}

static void hear_game(viewer *view, const rp_event *event) {
    if (event->kind == RP_EVENT_CONNECTED) {
        forget_game(view);
        load_game(view,
                  rp_client_is_spectator(view->connection.client) ? NULL : view->options->pawn);
    } else if (event->kind == RP_EVENT_RELOAD && event->reload.phase == RP_RELOAD_DONE) {
        forget_game(view);
        load_game(view, NULL);
        rp_hud_hear(&view->hud, &view->scene, event);
    } else if (event->kind == RP_EVENT_DISCONNECTED) {
        hear_disconnected(view, &event->disconnect);
    } else if (event->kind == RP_EVENT_HIT_TEST) {
        rp_hit_overlay_hear(&view->overlay, &view->scene, &event->hit_test);
    } else {
        rp_camera_hear(&view->camera, event);
        rp_hud_hear(&view->hud, &view->scene, event);
        rp_sparks_hear(&view->sparks, &view->scene, event);
        rp_characters_hear(view->connection.client, &view->scene, event);
    }
}

static void hear_events(viewer *view) {
    rp_client *client = view->connection.client;
    for (rp_event event; rp_client_poll(client, &event);) {
        hear_game(view, &event);
    }
    const rp_actor_info *body = rp_scene_own_body(&view->scene);
    if (view->progress == RUNNING && body != NULL && body->pawn != view->controls.bound_pawn) {
        bind_keys(view);
    }
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, 0, SDL_LASTEVENT) > 0;) {
        view->progress = event.type == SDL_QUIT ? ENDED : view->progress;
        rp_controls_hear(&view->controls, &event, &view->scene, &view->camera);
    }
}

static void draw_picture(viewer *view) {
    rp_brush brush = {&view->picture, &view->camera};
    rp_picture_clear(&view->picture);
    view->figures.characters.shows_skeletons = view->controls.wants_skeletons;
    rp_figures_draw(&view->figures, &view->scene, &view->camera, &view->picture);
    rp_ruins_draw_debris(&view->ruins, view->scene.client, &brush);
    rp_strikes_draw(&view->scene, &brush);
    rp_sparks_draw(&view->sparks, &view->scene, &brush);
    if (view->controls.wants_hit_boxes) {
        rp_hit_overlay_draw(&view->overlay, &view->scene, &brush);
    }
}

static bool has_something_to_see(const viewer *view) {
    const rp_scene *scene = &view->scene;
    rp_link_stats stats = {0};
    rp_client_stats(scene->client, &stats);
    bool awaits_body = scene->followed != 0 && scene->match.phase == RP_MATCH_PLAYING;
    return view->camera.is_framed ||
           (rp_scene_is_onlooking(scene) && stats.snapshots > 0 && !awaits_body);
}

// The only part of a frame that uses the SDK.
static void compose(viewer *view, float aspect) {
    rp_client *client = view->connection.client;
    rp_scene_read(&view->scene, client, rp_view_connection_take(&view->connection));
    hear_events(view);
    if (!rp_ruins_read(&view->ruins, client)) {
        rp_say_failure("no memory for the level's structures");
        view->progress = FAILED;
    }
    rp_spectating_update(&view->controls.spectating, &view->scene, &view->camera,
                         view->controls.is_down);
    rp_camera_follow(&view->camera, &view->scene, aspect);
    rp_controls_send(&view->controls, &view->camera, &view->scene);

    rp_control_watch_update(&view->control_watch, client, &view->scene);
    rp_characters_pose(client, &view->scene, &view->camera);
    draw_picture(view);

    view->hud.overlay = view->controls.wants_hit_boxes ? &view->overlay : NULL;
    view->hud.wants_scores = view->controls.is_down[RP_KEY_SCORES];
    view->hud.is_mouse_free = !view->controls.has_mouse && view->options->screenshot == NULL;
    rp_canvas_begin(&view->canvas, aspect);
    rp_hud_draw(&view->hud, &view->canvas, &view->scene, &view->camera, &view->controls.bindings);
    view->has_begun = view->has_begun || has_something_to_see(view);
    rp_view_connection_give(&view->connection);
}

static void run_frame(viewer *view) {
    SDL_PumpEvents();
    rp_extent window = rp_window_pixels(&view->window);
    rp_extent size = view->options->screenshot != NULL ? view->options->size : window;
    float aspect = (float)size.width / (float)size.height;
    compose(view, aspect);
    if (view->progress != RUNNING) {
        return;
    }
    const rp_camera *camera = &view->camera;
    view->first_seconds = view->first_seconds > 0 ? view->first_seconds : view->scene.now_seconds;
    rp_frame frame = {
        .size = size,
        .seconds = (float)(view->scene.now_seconds - view->first_seconds),
        .lens = rp_lens_at(camera->eye, camera->ahead, camera->up, RP_FIELD_OF_VIEW, aspect),
        .stage = &view->stage,
        .picture = &view->picture,
        .ruins = &view->ruins,
        .canvas = &view->canvas};
    if (!rp_renderer_draw(&view->renderer, &frame)) {
        view->progress = FAILED;
        return;
    }
    warn_of_art(view);
    rp_image_show(&view->renderer.finished, window);
    SDL_GL_SwapWindow(view->window.handle);
    if (view->options->frames > 0 && view->has_begun && ++view->frames == view->options->frames) {
        view->progress = ENDED;
    }
}

static bool play(viewer *view) {
    while (view->progress == RUNNING) {
        Uint64 start_ms = SDL_GetTicks64();
        run_frame(view);
        Uint64 spent_ms = SDL_GetTicks64() - start_ms;
        if (spent_ms < SHORTEST_FRAME_MS) {
            SDL_Delay((Uint32)(SHORTEST_FRAME_MS - spent_ms));
        }
    }
    const rp_view_options *options = view->options;
    if (view->progress == FAILED || options->screenshot == NULL) {
        return view->progress != FAILED;
    }
    if (view->frames < options->frames) {
        return rp_say_failure("no screenshot: it ended after %d of %d frames", view->frames,
                              options->frames);
    }
    return rp_screenshot_save(options->screenshot, &view->renderer.finished);
}

static bool start(viewer *view) {
    const rp_view_options *options = view->options;
    view->camera = rp_camera_start();
    view->controls.wants_skeletons = options->wants_skeletons;
    view->controls.wants_hit_boxes = options->wants_hit_boxes;
    view->hud.typing = &view->controls.typing;
    view->hud.menu = &view->controls.menu;
    view->hud.control_error = view->control_watch.error;
    view->canvas.font = rp_font_create(font_paths);
    if (view->canvas.font == NULL) {
        return rp_say_failure("no memory for the font");
    }
    view->art = rp_art_create();
    if ((options->screenshot != NULL && !rp_screenshot_check(options->screenshot)) ||
        (options->art != NULL && !rp_art_folder_read(view->art, options->art)) ||
        !rp_control_watch_start(&view->control_watch, options->control) ||
        !rp_window_open(&view->window, options->size)) {
        return false;
    }
    rp_quality suited = view->window.is_software ? RP_QUALITY_LOW : RP_QUALITY_HIGH;
    rp_renderer_create(&view->renderer, options->has_quality ? options->quality : suited);
    rp_stage_read(&view->stage, view->art, "default");
    rp_controls_hold_mouse(&view->controls, options->frames == 0);
    return rp_view_connection_open(&view->connection, options);
}

bool rp_viewer_run(const rp_view_options *options) {
    viewer *view = calloc(1, sizeof *view);
    if (view == NULL) {
        return rp_say_failure("no memory to start");
    }
    view->options = options;
    bool has_succeeded = start(view) && play(view);
    rp_view_connection_close(&view->connection);
    rp_window_close(&view->window);
    rp_wardrobe_release(&view->figures.characters.wardrobe);
    rp_renderer_release(&view->renderer);
    rp_art_destroy(view->art);
    rp_ruins_release(&view->ruins);
    rp_font_destroy(view->canvas.font);
    free(view);
    return has_succeeded;
}
