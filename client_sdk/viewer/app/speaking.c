#include "app/speaking.h"

#include "hud/subtitles.h"
#include "scene/say.h"
#include "sound/recordings.h"

void rp_viewer_load_voices(rp_viewer *view) {
    view->talk.count = 0;
    rp_wave_shelf_release(&view->recordings);
}

static void warn_of_languages(rp_viewer *view, const rp_line_art *art) {
    const rp_view_options *options = view->options;
    const char *voice = options->language;
    const char *subtitles = options->subtitles;
    bool lacks_voice =
        voice != NULL && art->sound[0] != '\0' && strcmp(art->voice_language, voice) != 0;
    bool lacks_words = subtitles != NULL && art->subtitle[0] != '\0' &&
                       strcmp(art->subtitle_language, subtitles) != 0;
    if ((lacks_voice || lacks_words) && !view->has_warned_of_language) {
        view->has_warned_of_language = true;
        rp_say_failure("warning: the game lacks %s in \"%s\", so \"%s\" stands in",
                       lacks_voice ? "recordings" : "subtitles", lacks_voice ? voice : subtitles,
                       lacks_voice ? art->voice_language : art->subtitle_language);
    }
}

static void warn_of_font(rp_viewer *view, const char *language) {
    if (language != NULL && !view->has_warned_of_font) {
        view->has_warned_of_font = true;
        rp_say_failure("warning: no font has the characters of a subtitle in \"%s\", so English "
                       "stands in; for Japanese and Chinese, install fonts-droid-fallback",
                       language);
    }
}

void rp_viewer_draw_subtitles(rp_viewer *view, float margin) {
    if (view->options->hides_subtitles || view->options->hides_hud) {
        return;
    }
    rp_canvas *canvas = &view->canvas;
    float bottom = canvas->height - margin;
    warn_of_font(view,
                 view->performance.cutscene != NULL
                     ? rp_performance_draw_subtitles(&view->performance, canvas, bottom)
                     : rp_subtitles_draw(canvas, &view->scene, view->art, &view->talk, bottom));
}

rp_chorus rp_viewer_chorus(rp_viewer *view, const rp_lens *ears) {
    if (rp_wave_shelf_is_full(&view->recordings)) {
        rp_speaker_hush(&view->cues.speaker);
        rp_wave_shelf_release(&view->recordings);
    }
    for (size_t index = 0; index < view->talk.count; index++) {
        warn_of_languages(view, &view->talk.utterances[index].speech.art);
    }
    rp_chorus chorus = rp_cues_chorus(&view->cues, ears);
    rp_recordings_add(&chorus, &view->recordings, view->art, &view->talk, ears);
    rp_performance_sound(&view->performance, &chorus, &view->recordings, ears);
    return chorus;
}

void rp_viewer_sound(rp_viewer *view, const rp_chorus *chorus) {
    rp_speaker_play(&view->cues.speaker, chorus,
                    view->controls.preferences.now.values[RP_SETTING_VOLUME] / 100);
}
