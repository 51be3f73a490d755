// The mode's objective and progress, under the clock.
#include "hud/hud.h"

enum { PANEL_WIDTH = 440, PANEL_TOP = 70, LINE_HEIGHT = 20 };

typedef struct {
    char text[RP_CANVAS_TEXT_BYTES];
} progress_line;

static void add(progress_line *line, const char *format, ...) __attribute__((format(printf, 2, 3)));

static void add(progress_line *line, const char *format, ...) {
    progress_line part;
    va_list values;
    va_start(values, format);
    vsnprintf(part.text, sizeof part.text, format, values);
    va_end(values);
    SDL_strlcat(line->text, line->text[0] != '\0' ? "  ·  " : "", sizeof line->text);
    SDL_strlcat(line->text, part.text, sizeof line->text);
}

static progress_line describe(const rp_mode_info *mode, bool is_spectator) {
    progress_line line = {""};
    if (mode->wave_count > 1 && mode->wave > 0) {
        add(&line, "Wave %u of %u", mode->wave, mode->wave_count);
    }
    if (mode->seconds_until_wave > 0) {
        add(&line, "in %.0f s", ceilf(mode->seconds_until_wave));
    } else if (mode->wave > 0) {
        add(&line, "%u left", mode->enemies_left);
    }
    if (mode->goal > 0) {
        add(&line, "%u of %u", mode->done, mode->goal);
    }
    if (mode->loss_limit > 0) {
        add(&line, "Lost %u of %u", mode->losses, mode->loss_limit);
    }
    if (mode->has_lives && !is_spectator) {
        add(&line, mode->spare_lives > 0 ? "Lives %u + %u" : "Lives %u", mode->lives_left,
            mode->spare_lives);
    }
    return line;
}

void rp_mode_panel_draw(rp_canvas *canvas, const rp_scene *scene) {
    const rp_mode_info *mode = &scene->mode;
    if (mode->objective == NULL || scene->match.phase != RP_MATCH_PLAYING) {
        return;
    }
    progress_line progress = describe(mode, rp_client_is_spectator(scene->client));
    const char *lines[] = {mode->objective, progress.text};
    const rp_pen pens[] = {{14, RP_INK_GOLD, RP_ALIGN_CENTRE, PANEL_WIDTH - 16},
                           {14, RP_INK, RP_ALIGN_CENTRE, PANEL_WIDTH - 16}};
    float count = (float)((lines[0][0] != '\0') + (lines[1][0] != '\0'));
    if (count == 0) {
        return;
    }
    float middle = canvas->width / 2;
    float y = PANEL_TOP;
    rp_canvas_panel(
        canvas,
        (rp_rectangle){middle - PANEL_WIDTH / 2.0F, y, PANEL_WIDTH, count * LINE_HEIGHT + 6}, 9,
        RP_BACKING);
    for (size_t index = 0; index < SDL_arraysize(lines); index++) {
        if (lines[index][0] != '\0') {
            rp_canvas_text(canvas, middle, y + 13, pens[index], "%s", lines[index]);
            y += LINE_HEIGHT;
        }
    }
}
