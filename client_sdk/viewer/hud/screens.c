#include "hud/screens.h"

void rp_screen_draw_backdrop(rp_canvas *canvas, float opacity) {
    rp_canvas_shape(canvas, rp_grown((rp_rectangle){0, 0, canvas->width, canvas->height}, 4),
                    (rp_finish){.shade = 0.75F}, rp_faded(rp_rgb(0x2b4272), opacity));
}

static void draw_spinner(rp_canvas *canvas, vec2s centre, double seconds) {
    enum { DOTS = 10, RADIUS = 26 };
    for (int dot = 0; dot < DOTS; dot++) {
        float turn = (float)dot / DOTS;
        float freshness = 1 - (float)fmod(seconds + 1 - turn, 1);
        rp_rectangle point = {centre.x + RADIUS * sinf(2 * GLM_PIf * turn),
                              centre.y - RADIUS * cosf(2 * GLM_PIf * turn), 0, 0};
        rp_canvas_panel(canvas, rp_grown(point, 2.5F + 3 * freshness), RADIUS,
                        rp_faded(RP_INK_GOLD, 0.15F + freshness));
    }
}

void rp_screen_draw_waiting(rp_canvas *canvas, rp_waiting waiting, double seconds) {
    vec2s centre = {{canvas->width / 2, canvas->height / 2}};
    draw_spinner(canvas, (vec2s){{centre.x, centre.y - 90}}, seconds);
    rp_canvas_text(canvas, centre.x, centre.y - 10, (rp_pen){42, RP_INK, RP_ALIGN_CENTRE, 900},
                   "%s", waiting.headline);
    rp_canvas_text(canvas, centre.x, centre.y + 32, (rp_pen){19, RP_INK_DIM, RP_ALIGN_CENTRE, 900},
                   "%s", waiting.detail);
    if (waiting.progress >= 0) {
        rp_canvas_bar(canvas, (rp_rectangle){centre.x - 220, centre.y + 62, 440, 14},
                      waiting.progress, RP_INK_GOLD);
    }
}
