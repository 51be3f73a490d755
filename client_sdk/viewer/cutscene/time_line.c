#include "cutscene/time_line.h"

#include <stdio.h>

enum { MARGIN = 16, TRACK_HEIGHT = 24, TRACK_TOP = 56, LEAST_NAMED_WIDTH = 34 };

rp_rectangle rp_time_line_track(const rp_canvas *canvas) {
    return (rp_rectangle){MARGIN, canvas->height - TRACK_TOP, canvas->width - 2 * MARGIN,
                          TRACK_HEIGHT};
}

static float x_of(rp_rectangle track, const rp_cutscene *cutscene, float frame) {
    return track.x + track.width * frame / (float)cutscene->frame_count;
}

static void draw_cuts(rp_canvas *canvas, rp_rectangle track, const rp_cutscene *cutscene,
                      uint32_t present) {
    for (uint32_t index = 0; index < cutscene->cut_count; index++) {
        const rp_cutscene_cut *cut = &cutscene->cuts[index];
        float left = x_of(track, cutscene, (float)cut->first_frame);
        float width = x_of(track, cutscene, (float)(cut->first_frame + cut->frame_count)) - left;
        uint32_t colour = index == present ? 0x3f6fc4 : index % 2 == 0 ? 0x36435c : 0x46557a;
        rp_canvas_panel(canvas, (rp_rectangle){left, track.y, fmaxf(width - 2, 1), track.height}, 3,
                        rp_rgb(colour));
        if (width >= LEAST_NAMED_WIDTH) {
            rp_canvas_text(canvas, left + 6, track.y + track.height / 2,
                           (rp_pen){14, RP_INK, RP_ALIGN_LEFT, width - 10}, "%s", cut->name);
        }
    }
}

// The last event is named for a second.
static void draw_marks(rp_canvas *canvas, rp_rectangle track, const rp_cutscene *cutscene,
                       uint32_t frame, const rp_marks *marks) {
    const rp_mark *latest = NULL;
    for (const rp_mark *mark = marks->items; mark < marks->items + marks->count; mark++) {
        rp_rectangle point = {x_of(track, cutscene, (float)mark->frame + 0.5F),
                              track.y + track.height, 0, 0};
        rp_canvas_panel(canvas, rp_grown(point, 5), 5, RP_INK_ALARM);
        bool is_recent = mark->frame <= frame && frame - mark->frame < cutscene->rate;
        latest = is_recent && (latest == NULL || mark->frame >= latest->frame) ? mark : latest;
    }
    if (latest != NULL) {
        rp_canvas_text(canvas, canvas->width / 2, track.y - 18,
                       (rp_pen){16, RP_INK_ALARM, RP_ALIGN_CENTRE, 320}, "%u: %s", latest->frame,
                       latest->label);
    }
}

static void draw_figures(rp_canvas *canvas, rp_rectangle track, const rp_cutscene *cutscene,
                         const rp_cutscene_frame *frame) {
    const rp_cutscene_camera *camera = &frame->camera;
    const rp_cutscene_cut *cut = &cutscene->cuts[frame->cut];
    char focus[64] = "";
    if (camera->aperture > 0) {
        snprintf(focus, sizeof focus, "  f/%.2g at %.3g m", (double)camera->aperture,
                 (double)camera->focus_metres);
    }
    rp_canvas_text(canvas, track.x, track.y - 18, (rp_pen){16, RP_INK, RP_ALIGN_LEFT, 390},
                   "%s:%u of %u    %.0f mm%s", cut->name, frame->cut_frame, cut->frame_count,
                   (double)camera->focal_length_mm, focus);
    rp_canvas_text(canvas, track.x + track.width, track.y - 18,
                   (rp_pen){16, RP_INK, RP_ALIGN_RIGHT, 390}, "Frame %u of %u    %.2f s",
                   frame->frame, cutscene->frame_count, frame->frame / cutscene->rate);
}

static void draw_keys(rp_canvas *canvas, const rp_transport *transport) {
    const char *const hints[][2] = {{"Space", transport->is_playing ? "Pause" : "Play"},
                                    {"Left Right", "Frame"},
                                    {"Up Down", "Cut"},
                                    {"L", transport->loops ? "Loop: on" : "Loop: off"},
                                    {"H", "Hide"},
                                    {"Esc", "Leave"}};
    float x = MARGIN;
    for (size_t index = 0; index < SDL_arraysize(hints); index++) {
        x = rp_canvas_hint(canvas, x, canvas->height - 14, hints[index][0], hints[index][1]);
    }
}

void rp_time_line_draw(rp_canvas *canvas, const rp_cutscene *cutscene,
                       const rp_cutscene_frame *frame, const rp_transport *transport,
                       const rp_marks *marks) {
    rp_rectangle track = rp_time_line_track(canvas);
    rp_canvas_panel(canvas,
                    (rp_rectangle){-MARGIN, canvas->height - RP_TIME_LINE_HEIGHT,
                                   canvas->width + 2 * MARGIN, RP_TIME_LINE_HEIGHT + MARGIN},
                    0, RP_BACKING);
    draw_cuts(canvas, track, cutscene, frame->cut);
    draw_marks(canvas, track, cutscene, frame->frame, marks);
    float head = x_of(track, cutscene, (float)frame->frame + 0.5F);
    rp_canvas_panel(canvas, (rp_rectangle){head - 1.5F, track.y - 5, 3, track.height + 8}, 1,
                    RP_INK_GOLD);
    draw_figures(canvas, track, cutscene, frame);
    draw_keys(canvas, transport);
}
