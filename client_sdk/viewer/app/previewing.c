#include "app/previewing.h"

#include "app/loading.h"
#include "app/preview_loading.h"
#include "app/speaking.h"
#include "cutscene/film.h"
#include "cutscene/time_line.h"
#include "hud/screens.h"
#include "scene/clock.h"
#include "scene/say.h"

static bool check_memory(rp_viewer *view, bool has_sufficed) {
    if (!has_sufficed) {
        view->progress = RP_VIEWER_FAILED;
    }
    return has_sufficed || rp_say_failure("no memory for the cutscene");
}

bool rp_viewer_start_preview(rp_viewer *view) {
    const rp_view_options *options = view->options;
    rp_transport *transport = &view->preview.transport;
    if (!rp_preview_find(&view->preview, options->cutscene) ||
        !check_memory(view, rp_viewer_load_preview(view))) {
        return false;
    }
    const rp_cutscene *cutscene = view->performance.cutscene;
    view->has_begun = true;
    transport->is_playing = options->frame == NULL;
    rp_window_fill_screen(&view->window,
                          view->controls.preferences.now.values[RP_SETTING_FULL_SCREEN] > 0);
    if (cutscene == NULL) {
        return options->frames == 0;
    }
    return options->frame == NULL || rp_transport_go_to_named(transport, cutscene, options->frame);
}

static rp_frame begin_frame(rp_viewer *view, rp_extent size) {
    float aspect = (float)size.width / (float)size.height;
    rp_picture_clear(&view->picture);
    rp_canvas_begin(&view->canvas, aspect);
    return (rp_frame){
        .size = size,
        .lens = rp_lens_turned(rp_xyz(0, 1, 0), glms_vec3_zero(), RP_FIELD_OF_VIEW, aspect),
        .post_wishes = view->options->post.wishes,
        .shrinkage = rp_scaler_shrinkage(&view->presenter.scaler),
        .is_traced = view->options->is_traced,
        .stage = &view->stage,
        .picture = &view->picture,
        .ruins = &view->ruins,
        .canvas = &view->canvas};
}

static rp_frame compose(rp_viewer *view, double seconds, rp_extent size, float margin) {
    rp_performance *performance = &view->performance;
    rp_preview *preview = &view->preview;
    rp_frame frame = begin_frame(view, size);
    if (!check_memory(view, rp_performance_seek(performance, seconds) &&
                                rp_location_break(&preview->location, &preview->marks,
                                                  performance->frame.frame, &view->ruins))) {
        return frame;
    }
    float shake = view->controls.preferences.now.values[RP_SETTING_SHAKE] / 100;
    frame.seconds = (float)seconds;
    frame.follows_cut = performance->follows_cut;
    frame.lens = rp_performance_lens(performance, frame.lens.aspect, shake);
    rp_film_develop(&performance->frame, &frame);
    rp_camera_take_lens(&view->shown, &frame.lens);
    rp_stage_screens_add_cases(&view->stage.screens, &view->picture);
    rp_performance_draw(performance, &(rp_brush){&view->picture, &view->shown});
    if (view->options->render == NULL) {
        rp_performance_project(performance, size, view->options->screenshot != NULL);
    }
    rp_performance_mask(performance, &view->canvas);
    rp_viewer_draw_subtitles(view, margin);
    return frame;
}

rp_frame rp_viewer_compose_cutscene(rp_viewer *view, double seconds, rp_extent size) {
    return compose(view, seconds, size, RP_BARE_MARGIN);
}

static void hear(rp_viewer *view) {
    const rp_cutscene *cutscene = view->performance.cutscene;
    int width = 1;
    SDL_GetWindowSize(view->window.handle, &width, NULL);
    float scale = (float)width / fmaxf(view->canvas.width, 1);
    rp_rectangle track = rp_time_line_track(&view->canvas);
    track =
        (rp_rectangle){scale * track.x, scale * track.y, scale * track.width, scale * track.height};
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, 0, SDL_LASTEVENT) > 0;) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE)) {
            view->progress = RP_VIEWER_ENDED;
        } else if (cutscene != NULL) {
            rp_transport_hear(&view->preview.transport, cutscene, &event, track);
        }
    }
}

// The time that a reload takes is not played through.
static void keep_time(rp_viewer *view) {
    rp_preview *preview = &view->preview;
    double now_seconds = rp_now_seconds();
    double seconds = preview->drawn_seconds > 0 ? now_seconds - preview->drawn_seconds : 0;
    preview->drawn_seconds = now_seconds;
    if (rp_preview_has_changed(preview, now_seconds)) {
        check_memory(view, rp_viewer_load_preview(view));
        preview->drawn_seconds = 0;
    }
    if (view->performance.cutscene != NULL) {
        rp_transport_advance(&preview->transport, view->performance.cutscene, seconds);
    }
}

static void draw_problems(rp_viewer *view) {
    const char *headline = view->preview.folder;
    if (view->preview.is_stale) {
        headline = view->performance.cutscene != NULL
                       ? "This is the last version that could be read"
                       : "Waiting for the files to change";
    }
    rp_viewer_warn_of_art(view);
    if (!view->options->hides_hud) {
        rp_problems_draw(&view->preview.problems, &view->canvas, headline);
    }
}

rp_frame rp_viewer_compose_preview(rp_viewer *view, rp_extent size) {
    const rp_transport *transport = &view->preview.transport;
    const rp_performance *performance = &view->performance;
    keep_time(view);
    hear(view);
    if (performance->cutscene == NULL || view->progress != RP_VIEWER_RUNNING) {
        rp_frame frame = begin_frame(view, size);
        rp_screen_draw_backdrop(&view->canvas, 1);
        draw_problems(view);
        return frame;
    }
    bool has_time_line = !transport->hides_time_line && !view->options->hides_hud;
    rp_frame frame = compose(view, transport->seconds, size,
                             has_time_line ? RP_TIME_LINE_HEIGHT + 8 : RP_BARE_MARGIN);
    if (has_time_line) {
        rp_time_line_draw(&view->canvas, performance->cutscene, &performance->frame, transport,
                          &view->preview.marks);
    }
    rp_chorus chorus = rp_viewer_chorus(view, &frame.lens);
    chorus.count = transport->is_playing && !transport->is_dragged ? chorus.count : 0;
    rp_viewer_sound(view, &chorus);
    draw_problems(view);
    return frame;
}
