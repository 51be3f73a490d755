#include "hud/subtitles.h"

#include "hud/hud.h"

#include <stdio.h>

enum { MOST_SUBTITLES = 3, WIDTH = 760, PADDING = 6, GAP = 4, MOST_BYTES = 1024 };

static const float farthest_metres = 15;

float rp_subtitle_draw(rp_canvas *canvas, const char *text, float size, float bottom) {
    rp_pen pen = {size, RP_INK, RP_ALIGN_CENTRE, WIDTH};
    vec2s extent = rp_canvas_measure_paragraph(canvas, pen, text);
    rp_rectangle box = {(canvas->width - extent.x) / 2, bottom - PADDING - extent.y, extent.x,
                        extent.y};
    rp_canvas_panel(canvas, rp_grown(box, PADDING), PADDING, RP_BACKING);
    rp_canvas_paragraph(canvas, canvas->width / 2, box.y + RP_LINE_SPACING * size / 2, pen, text);
    return box.y - PADDING - GAP;
}

static const char *in_english(const rp_scene *scene, rp_art *art, const rp_speech_info *speech) {
    const rp_languages english = {.size = sizeof english, .voice = "en"};
    rp_line_art found;
    rp_result result =
        rp_art_line(art, rp_client_name(scene->client, speech->line), &english, &found);
    return result == RP_OK && found.subtitle[0] != '\0' ? found.subtitle : speech->art.subtitle;
}

const char *rp_subtitles_draw(rp_canvas *canvas, const rp_scene *scene, rp_art *art,
                              const rp_talk *talk, float bottom) {
    const char *unshown_language = NULL;
    int count = 0;
    for (size_t index = 0; index < talk->count && count < MOST_SUBTITLES; index++) {
        const rp_utterance *utterance = &talk->utterances[index];
        const char *words = utterance->speech.art.subtitle;
        if (words[0] == '\0' || utterance->metres > farthest_metres) {
            continue;
        }
        if (!rp_font_has_all(canvas->font, words)) {
            unshown_language = utterance->speech.art.subtitle_language;
            words = in_english(scene, art, &utterance->speech);
        }
        float size = count++ == 0 ? 24 : 18;
        char text[MOST_BYTES];
        snprintf(text, sizeof text, "%s: %s", rp_hud_name_of(scene, utterance->actor).text, words);
        bottom = rp_subtitle_draw(canvas, text, size, bottom);
    }
    return unshown_language;
}
