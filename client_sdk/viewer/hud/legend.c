// What the colours and lines of the hit boxes mean.
#include "hud/hud.h"

enum { WIDTH = 250, ROW = 21, PADDING = 10, TOP = 170 };

static void draw_row(rp_canvas *canvas, float left, size_t row, rp_colour colour,
                     const char *text) {
    rp_canvas_text(canvas, left + PADDING, TOP + ROW * ((float)row + 0.9F),
                   (rp_pen){15, colour, RP_ALIGN_LEFT, WIDTH - 2 * PADDING}, "%s", text);
}

static void draw_backing(rp_canvas *canvas, float left, size_t rows) {
    rp_canvas_panel(canvas, (rp_rectangle){left, TOP, WIDTH, ROW * ((float)rows + 0.8F)}, 8,
                    RP_BACKING);
}

static void draw_verdict(rp_canvas *canvas, const rp_hit_overlay *overlay,
                         const rp_client *client) {
    char text[RP_CANVAS_TEXT_BYTES] = "Strike at someone";
    if (overlay->test_count > 0) {
        const rp_hit_box_info *touched = rp_tested_actor_touched(&overlay->tests[0]);
        rp_title zone =
            rp_title_of_tag(rp_client_name(client, touched != NULL ? touched->zone : 0));
        snprintf(text, sizeof text, "%s%s%s, %.0f ms back", touched != NULL ? "Hit" : "Miss",
                 zone.text[0] != '\0' ? " " : "", zone.text,
                 1000 * overlay->tests[0].stroke.rewind_seconds);
    }
    draw_row(canvas, RP_HUD_MARGIN, 2, RP_INK, text);
}

void rp_legend_draw(rp_canvas *canvas, const rp_hit_overlay *overlay, const rp_client *client) {
    draw_backing(canvas, RP_HUD_MARGIN, overlay->zone_count + 4);
    draw_row(canvas, RP_HUD_MARGIN, 0, RP_INK_DIM, "Bold: as the server tested");
    draw_row(canvas, RP_HUD_MARGIN, 1, RP_INK_DIM, "Thin: as shown now");
    draw_verdict(canvas, overlay, client);
    draw_row(canvas, RP_HUD_MARGIN, 3, rp_hit_overlay_colour(overlay, 0), "No zone");
    for (size_t index = 0; index < overlay->zone_count; index++) {
        rp_id zone = overlay->zones[index];
        draw_row(canvas, RP_HUD_MARGIN, index + 4, rp_hit_overlay_colour(overlay, zone),
                 rp_client_name(client, zone));
    }
}
