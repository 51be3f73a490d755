#include "app/attending.h"

#include "cutscene/film.h"
#include "hud/screens.h"
#include "scene/say.h"

static const float return_seconds = 0.3F;

// The key is named for this long, and then only while there are votes.
static const float prompt_seconds = 5;

static void open_cutscene(rp_viewer *view) {
    const rp_staging_info *staging = &view->attendance.staging;
    rp_performance *performance = &view->performance;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "art/cutscenes/%s", staging->name);
    const rp_cutscene *cutscene = view->has_art ? rp_art_open_cutscene(view->art, folder) : NULL;
    if (cutscene != NULL) {
        rp_performance_begin(performance, cutscene, view->art, &view->figures.characters.wardrobe,
                             &view->cues.book);
        performance->time = (rp_cutscene_time){.size = sizeof performance->time,
                                               .origin = staging->origin,
                                               .yaw = staging->yaw,
                                               .voice_language = view->options->language,
                                               .subtitle_language = view->options->subtitles,
                                               .is_jump = true};
    }
}

// An actor that is out of view still has its pawn's look, and keeps the colour that it had.
static rp_role_actor actor_for(const rp_viewer *view, const rp_staging_role *role,
                               rp_role_actor former) {
    const rp_actor_info unseen = {.id = role->actor, .pawn = role->pawn};
    const rp_actor_info *seen = rp_scene_actor(&view->scene, role->actor);
    const rp_actor_info *actor = seen != NULL ? seen : &unseen;
    if (role->actor == 0) {
        return (rp_role_actor){0};
    }
    if (seen == NULL && former.id == role->actor) {
        return former;
    }
    return (rp_role_actor){.id = role->actor,
                           .look = rp_looks_choose(&view->figures.characters.wardrobe.looks,
                                                   view->scene.client, actor),
                           .has_colour = seen != NULL,
                           .colour = rp_figure_colour(&view->scene, actor)};
}

static void bind_roles(rp_viewer *view) {
    rp_performance *performance = &view->performance;
    const rp_cutscene *cutscene = performance->cutscene;
    rp_staging_role roles[RP_BOUND_ROLES];
    size_t count = rp_at_most(rp_client_staging_roles(view->scene.client, roles, RP_BOUND_ROLES),
                              RP_BOUND_ROLES);
    for (uint32_t role = 0; role < rp_at_most(cutscene->role_count, RP_BOUND_ROLES); role++) {
        for (size_t index = 0; index < count; index++) {
            if (SDL_strcasecmp(roles[index].name, cutscene->roles[role].name) == 0) {
                performance->actors[role] =
                    actor_for(view, &roles[index], performance->actors[role]);
            }
        }
    }
}

static void keep_step(rp_viewer *view) {
    bind_roles(view);
    if (!rp_performance_seek(&view->performance, (double)view->attendance.staging.seconds)) {
        rp_say_failure("no memory for the cutscene");
        rp_performance_end(&view->performance);
        view->progress = RP_VIEWER_FAILED;
    }
}

void rp_viewer_attend(rp_viewer *view) {
    rp_attendance *attendance = &view->attendance;
    uint32_t former_number = attendance->staging.number;
    if (rp_client_staging(view->scene.client, &attendance->staging) != RP_OK) {
        attendance->staging = (rp_staging_info){.name = ""};
    }
    bool was_on = attendance->is_on;
    attendance->is_on = attendance->staging.name[0] != '\0';
    attendance->has_just_ended = was_on && !attendance->is_on;
    attendance->return_cover =
        was_on ? 1
               : fmaxf(attendance->return_cover - view->scene.frame_seconds / return_seconds, 0);
    if (attendance->staging.number != former_number) {
        rp_performance_end(&view->performance);
        attendance->watched_seconds = 0;
    }
    attendance->watched_seconds +=
        view->performance.cutscene != NULL ? view->scene.frame_seconds : 0;
    if (attendance->is_on && view->performance.cutscene == NULL) {
        open_cutscene(view);
    }
    if (view->performance.cutscene != NULL) {
        keep_step(view);
    }
}

void rp_viewer_hear_cutscene(rp_viewer *view, const rp_staging_event *event) {
    bool is_over = event->phase != RP_STAGING_STARTED && event->phase != RP_STAGING_CHANGED;
    if (is_over && rp_scene_own_body(&view->scene) != NULL) {
        view->camera.yaw = event->yaw;
        view->camera.pitch = rp_camera_start().pitch;
    }
}

void rp_viewer_clear_set(rp_viewer *view) {
    const rp_performance *performance = &view->performance;
    for (size_t index = 0; performance->cutscene != NULL && index < view->scene.actor_count;
         index++) {
        rp_actor_info *actor = &view->scene.actors[index];
        int32_t role = rp_performance_role_of(performance, actor->id);
        actor->is_stowed |= role != RP_NO_ROLE ? performance->cutscene->roles[role].model != NULL
                                               : actor->player != 0;
    }
}

static void draw_waiting(rp_viewer *view) {
    const rp_staging_info *staging = &view->attendance.staging;
    char detail[RP_CANVAS_TEXT_BYTES];
    snprintf(detail, sizeof detail, "%s Play goes on in %.0f s",
             view->has_art ? "This cutscene cannot be shown."
                           : "The cutscene will show when its art has come.",
             (double)ceilf(fmaxf(staging->length_seconds - staging->seconds, 0)));
    rp_title title = rp_title_of(staging->name);
    rp_screen_draw_backdrop(&view->canvas, 1);
    rp_screen_draw_waiting(
        &view->canvas,
        (rp_waiting){title.text, detail, staging->seconds / fmaxf(staging->length_seconds, 0.001F)},
        view->scene.now_seconds);
}

// A pad has no key to spare, so that for being ready votes too.
static rp_key_text voting_key(const rp_bindings *bindings) {
    bool has_own = bindings->commands[RP_COMMAND_SKIP_CUTSCENE][bindings->device] != RP_KEY_NONE;
    return rp_bindings_command_label(bindings,
                                     has_own ? RP_COMMAND_SKIP_CUTSCENE : RP_COMMAND_READY);
}

static void draw_vote(rp_viewer *view) {
    enum { TOP = 14, HEIGHT = 36, PADDING = 12 };
    const rp_staging_info *staging = &view->attendance.staging;
    rp_canvas *canvas = &view->canvas;
    bool can_vote = !rp_client_is_spectator(view->scene.client);
    bool is_early = can_vote && (view->attendance.watched_seconds < prompt_seconds ||
                                 view->performance.cutscene == NULL);
    if (staging->votes_needed == 0 || (staging->votes == 0 && !staging->has_voted && !is_early)) {
        return;
    }
    rp_title deed;
    snprintf(deed.text, sizeof deed.text, "%s   %u of %u",
             staging->has_voted ? "Voted to skip" : "Skip", staging->votes, staging->votes_needed);
    rp_key_text key = voting_key(&view->controls.bindings);
    rp_pen pen = {16, staging->has_voted ? RP_INK_GOLD : RP_INK, RP_ALIGN_LEFT, 0};
    float key_width = can_vote ? rp_canvas_key_width(canvas, key.text) + PADDING : 0;
    float width = key_width + rp_canvas_measure(canvas, pen, deed.text) + 2 * PADDING;
    float left = canvas->width - RP_HUD_MARGIN - width;
    rp_canvas_panel(canvas, (rp_rectangle){left, TOP, width, HEIGHT}, 9, RP_BACKING);
    if (can_vote) {
        rp_canvas_key(canvas, (vec2s){{left + (key_width + PADDING) / 2, TOP + HEIGHT / 2.0F}},
                      key.text, RP_INK);
    }
    rp_canvas_text(canvas, left + PADDING + key_width, TOP + HEIGHT / 2.0F, pen, "%s", deed.text);
}

void rp_viewer_draw_attendance(rp_viewer *view) {
    if (!view->attendance.is_on) {
        rp_film_cover(&view->canvas, rp_faded(rp_rgb(0), view->attendance.return_cover));
        return;
    }
    if (view->performance.cutscene != NULL) {
        rp_performance_mask(&view->performance, &view->canvas);
    } else {
        draw_waiting(view);
    }
    draw_vote(view);
    if (view->controls.typing.message != 0) {
        rp_chat_draw(&view->hud.chat, &view->canvas, &view->scene, &view->controls.typing);
    }
}
