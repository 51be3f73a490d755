#include "app/composing.h"

#include "app/adjusting.h"
#include "app/attending.h"
#include "app/hearing.h"
#include "app/joining.h"
#include "app/speaking.h"
#include "cutscene/film.h"
#include "scene/bubbles.h"
#include "scene/debris.h"
#include "scene/marker.h"
#include "scene/say.h"

static bool shows_cutscene(const rp_viewer *view) {
    return view->performance.cutscene != NULL;
}

static float shake_setting(const rp_viewer *view) {
    return view->controls.preferences.now.values[RP_SETTING_SHAKE] / 100;
}

static void draw_picture(rp_viewer *view) {
    rp_brush brush = {&view->picture, &view->shown};
    rp_picture_clear(&view->picture);
    rp_stage_screens_add_cases(&view->stage.screens, &view->picture);
    view->figures.characters.shows_skeletons = view->debug.choice.skeletons;
    rp_viewer_clear_set(view);
    rp_figures_draw(&view->figures, &view->scene, &view->shown, &view->picture);
    rp_debris_draw(&view->ruins, view->scene.client, &brush);
    if (shows_cutscene(view)) {
        rp_performance_draw(&view->performance, &brush);
    } else {
        rp_marker_draw(&view->scene, &brush);
    }
    rp_draw_bubbles(&view->scene, &brush);
    view->cues.excitement = view->audience.excitement;
    rp_cues_draw(&view->cues, &view->scene, &brush);
    if (view->debug.choice.hit_boxes) {
        rp_hit_overlay_draw(&view->overlay, &view->scene, &brush);
    }
}

static bool has_something_to_see(const rp_viewer *view) {
    const rp_scene *scene = &view->scene;
    rp_link_stats stats = {0};
    rp_client_stats(scene->client, &stats);
    bool awaits_body = scene->followed != 0 && scene->match.phase == RP_MATCH_PLAYING;
    return view->camera.is_framed ||
           (rp_scene_is_onlooking(scene) && stats.snapshots > 0 && !awaits_body);
}

static void read_world(rp_viewer *view) {
    rp_client *client = view->connection.client;
    rp_scene_read(&view->scene, client, rp_view_connection_take(&view->connection));
    rp_audience_advance(&view->audience, &view->stage, view->scene.frame_seconds);
    rp_viewer_hear(view);
    rp_viewer_adjust(view);
    rp_viewer_attend(view);
    rp_talk_read(&view->talk, &view->scene, view->art, view->shown.eye);
    if (!rp_ruins_read(&view->ruins, client)) {
        rp_say_failure("no memory for the level's structures");
        view->progress = RP_VIEWER_FAILED;
    }
}

static void steer(rp_viewer *view, float aspect) {
    rp_directing_turn(&view->directing, &view->camera, &view->scene);
    rp_controls_steer(&view->controls, &view->camera, &view->scene);
    rp_camera_follow(&view->camera, &view->scene, aspect);
    view->controls.wants_hit_boxes = view->debug.choice.hit_boxes;
    rp_controls_send(&view->controls, &view->camera, &view->scene);
}

static void place_camera(rp_viewer *view, float aspect) {
    view->shown = rp_tripod_hold(&view->options->tripod, &view->camera, &view->scene, aspect);
    if (view->options->tripod.is_set) {
        return;
    }
    rp_directing_apply(&view->directing, &view->shown, &view->scene, aspect);
    if (shows_cutscene(view)) {
        rp_lens lens = rp_performance_lens(&view->performance, aspect, shake_setting(view));
        rp_camera_take_lens(&view->shown, &lens);
    }
}

// A close-up is placed twice: the posing depends on the camera, and the camera on the head.
static void film_and_pose(rp_viewer *view, float aspect) {
    rp_actor_id former = view->shown.close_up;
    place_camera(view, aspect);
    const rp_actor_info *subject =
        shows_cutscene(view)
            ? NULL
            : rp_close_up_subject(view->controls.close_up, &view->scene, &view->talk, former);
    if (subject != NULL) {
        rp_close_up_hold(&view->shown, &view->scene, subject, aspect);
    }
    rp_control_watch_update(&view->control_watch, view->connection.client, &view->scene);
    rp_characters_pose(&view->figures.characters, &view->scene, &view->shown);
    if (subject != NULL) {
        rp_close_up_hold(&view->shown, &view->scene, subject, aspect);
    }
}

static void draw_canvas(rp_viewer *view, float aspect) {
    view->hud.overlay = view->controls.wants_hit_boxes ? &view->overlay : NULL;
    view->hud.wants_scores = rp_controls_amount(&view->controls, RP_COMMAND_SCORES) > 0;
    view->hud.typing = &view->controls.typing;
    view->hud.control_error = view->control_watch.error;
    view->hud.is_under_menu =
        view->controls.menu.page != RP_PAGE_NONE || rp_client_is_resuming(view->connection.client);
    view->hud.is_mouse_free = !view->controls.has_mouse && view->options->screenshot == NULL;
    view->hud.hides_crosshair = view->directing.hides_crosshair;
    rp_canvas_begin(&view->canvas, aspect);
    bool has_hud = view->debug.choice.channels == RP_SHOWS_NO_CHANNEL &&
                   !view->directing.hides_hud && view->shown.close_up == 0 &&
                   !view->attendance.is_on;
    if (has_hud) {
        rp_hud_draw(&view->hud, &view->canvas, &view->scene, &view->shown,
                    &view->controls.bindings);
    }
    rp_viewer_draw_attendance(view);
    rp_viewer_draw_subtitles(view, has_hud ? RP_HUD_HEIGHT : RP_BARE_MARGIN);
    rp_debug_read(&view->debug, &view->scene, &view->shown, &view->renderer.gpu.timing);
    rp_debug_draw(&view->debug, &view->canvas);
    rp_viewer_draw_connection(view);
    rp_menu_draw(&view->controls.menu, &view->canvas,
                 rp_controls_menu_context(&view->controls, &view->scene));
}

// Without a HUD, only a cutscene's bars and fade are left.
static void bare_canvas(rp_viewer *view, float aspect) {
    rp_canvas_begin(&view->canvas, aspect);
    if (shows_cutscene(view)) {
        rp_performance_mask(&view->performance, &view->canvas);
    }
}

// Of the frames for a screenshot, only the one that is kept.
static bool is_traced(const rp_viewer *view) {
    const rp_view_options *options = view->options;
    return options->is_traced && (options->screenshot == NULL ||
                                  (view->has_begun && view->frames + 1 == options->frames));
}

static rp_frame frame_of(rp_viewer *view, rp_extent size, float aspect) {
    view->shown.shake = rp_cues_shake(&view->cues, view->shown.eye, shake_setting(view));
    view->first_seconds = view->first_seconds > 0 ? view->first_seconds : view->scene.now_seconds;
    rp_frame frame = {
        .size = size,
        .seconds = (float)(view->scene.now_seconds - view->first_seconds),
        .lens = rp_camera_lens(&view->shown, aspect),
        .post_wishes = view->options->post.wishes,
        .shrinkage = rp_scaler_shrinkage(&view->presenter.scaler),
        .grade = view->options->hides_hud
                     ? (rp_grade){0}
                     : rp_grade_slowed(rp_hud_grade(&view->hud, &view->scene), &view->scene),
        .follows_cut =
            shows_cutscene(view) ? view->performance.follows_cut : view->attendance.has_just_ended,
        .is_traced = is_traced(view),
        .stage = &view->stage,
        .picture = &view->picture,
        .ruins = &view->ruins,
        .audience = &view->audience,
        .canvas = &view->canvas,
        .inspection = &view->debug.inspection,
    };
    frame.lens.focus = view->directing.focus;
    rp_subjects_find(frame.subjects, &view->scene);
    frame.focus_metres = rp_subject_depth(&frame.subjects[RP_SUBJECT_PLAYER], &frame.lens);
    if (shows_cutscene(view)) {
        rp_film_develop(&view->performance.frame, &frame);
    }
    rp_chorus chorus = rp_viewer_chorus(view, &frame.lens);
    rp_viewer_sound(view, &chorus);
    return frame;
}

rp_frame rp_viewer_compose(rp_viewer *view, rp_extent size) {
    float aspect = (float)size.width / (float)size.height;
    read_world(view);
    if (shows_cutscene(view)) {
        rp_performance_project(&view->performance, size, false);
    }
    steer(view, aspect);
    film_and_pose(view, aspect);
    draw_picture(view);
    draw_canvas(view, aspect);
    if (view->options->hides_hud) {
        bare_canvas(view, aspect);
    }
    view->has_begun = view->has_begun || (view->has_art && has_something_to_see(view));
    rp_frame frame = frame_of(view, size, aspect);
    rp_view_connection_give(&view->connection);
    return frame;
}
