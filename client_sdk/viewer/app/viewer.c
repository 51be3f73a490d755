#include "app/viewer.h"

#include "app/adjusting.h"
#include "app/art_folder.h"
#include "app/composing.h"
#include "app/loading.h"
#include "app/pacer.h"
#include "app/previewing.h"
#include "app/screenshot.h"
#include "scene/say.h"

bool rp_viewer_draw(rp_viewer *view, const rp_frame *frame) {
    const rp_still *still = view->performance.projector.still;
    return still != NULL ? rp_renderer_draw_still(&view->renderer, frame, still)
                         : rp_renderer_draw(&view->renderer, frame);
}

static void run_frame(rp_viewer *view) {
    rp_presenter_begin(&view->presenter);
    SDL_PumpEvents();
    rp_extent window = rp_window_pixels(&view->window);
    rp_extent size = view->options->screenshot != NULL ? view->options->size : window;
    rp_frame frame = view->options->cutscene != NULL ? rp_viewer_compose_preview(view, size)
                                                     : rp_viewer_compose(view, size);
    if (view->progress != RP_VIEWER_RUNNING) {
        return;
    }
    bool is_timed = view->options->is_bench && view->has_begun;
    if (is_timed) {
        rp_bench_line_up(&view->bench, &view->picture, &frame);
    }
    if (!rp_viewer_draw(view, &frame)) {
        view->progress = RP_VIEWER_FAILED;
        return;
    }
    rp_viewer_warn_of_art(view);
    rp_presenter_show(&view->presenter, &view->window, &view->renderer.finished);
    if (is_timed) {
        rp_bench_count_frame(&view->bench, &view->renderer.gpu, &frame);
    }
    if (view->options->frames > 0 && view->has_begun && ++view->frames == view->options->frames) {
        view->progress = RP_VIEWER_ENDED;
    }
}

static bool play(rp_viewer *view) {
    const rp_view_options *options = view->options;
    SDL_GL_SetSwapInterval(options->frames_in_second == 0 || options->wants_vsync);
    for (rp_pacer pacer = {0}; view->progress == RP_VIEWER_RUNNING;) {
        rp_pacer_wait(&pacer, options->frames_in_second);
        run_frame(view);
    }
    rp_preferences_save(&view->controls.preferences);
    bool has_failed = view->progress == RP_VIEWER_FAILED || view->has_lost_connection;
    if (has_failed || options->screenshot == NULL) {
        return !has_failed;
    }
    if (view->frames < options->frames) {
        return rp_say_failure("no screenshot: it ended after %d of %d frames", view->frames,
                              options->frames);
    }
    return rp_screenshot_save(options->screenshot, &view->renderer.finished);
}

static bool start(rp_viewer *view) {
    const rp_view_options *options = view->options;
    view->camera = rp_camera_start();
    view->debug.choice = options->debug;
    view->controls.close_up = options->close_up;
    view->debug.sliders.impairment = options->impairment;
    view->art = rp_art_create(NULL);
    view->scene.workers = rp_workers_create((uint32_t)options->threads);
    if (view->scene.workers == NULL ||
        (options->screenshot != NULL && !rp_screenshot_check(options->screenshot)) ||
        (options->art != NULL && !rp_art_folder_check(options->art)) ||
        !rp_control_watch_start(&view->control_watch, options->control) ||
        !rp_viewer_load_settings(view) || !rp_window_open(&view->window, options->size) ||
        !rp_viewer_start_drawing(view)) {
        return false;
    }
    view->bench.is_software = view->window.is_software;
    view->presenter.target_rate = options->post.target_rate;
    rp_view_stage_read(&view->stage, view->art, "default");
    if (options->cutscene != NULL) {
        return rp_viewer_start_preview(view);
    }
    rp_controls_bind(&view->controls, &view->scene);
    rp_controls_hold_mouse(&view->controls, options->frames == 0);
    if (options->frames == 0 && !rp_gamepad_start()) {
        rp_say_failure("warning: no gamepads (%s)", SDL_GetError());
    }
    return rp_view_connection_open(&view->connection, options);
}

void rp_viewer_close(rp_viewer *view) {
    rp_performance_release(&view->performance);
    rp_preview_release(&view->preview);
    rp_directing_release(&view->directing);
    rp_view_connection_close(&view->connection);
    rp_workers_destroy(view->scene.workers);
    rp_cues_release(&view->cues);
    rp_wave_shelf_release(&view->recordings);
    rp_window_close(&view->window);
    rp_wardrobe_release(&view->figures.characters.wardrobe);
    rp_ruins_release(&view->ruins);
    rp_renderer_release(&view->renderer);
    rp_art_destroy(view->art);
    rp_font_destroy(view->canvas.font);
    free(view);
}

rp_viewer *rp_viewer_open(const rp_view_options *options) {
    rp_viewer *view = calloc(1, sizeof *view);
    if (view == NULL) {
        rp_say_failure("no memory to start");
        return NULL;
    }
    view->options = options;
    if (!start(view)) {
        rp_viewer_close(view);
        return NULL;
    }
    return view;
}

bool rp_viewer_run(const rp_view_options *options) {
    rp_viewer *view = rp_viewer_open(options);
    if (view == NULL) {
        return false;
    }
    bool has_succeeded = play(view);
    rp_viewer_close(view);
    return has_succeeded;
}
