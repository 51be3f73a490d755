#include "app/rendering.h"

#include "app/captions.h"
#include "app/loading.h"
#include "app/previewing.h"
#include "app/screenshot.h"
#include "app/speaking.h"
#include "app/viewer.h"
#include "movie/encoder.h"
#include "scene/say.h"

#include <errno.h>
#include <sys/stat.h>

enum { PROGRESS_STEPS = 20, MIXED_AT_ONCE = 1024 };

static FILE *add_track(rp_encoder *encoder, const char *language) {
    FILE *file = tmpfile();
    if (file == NULL) {
        rp_say_failure("cannot make a temporary file: %s", strerror(errno));
        return NULL;
    }
    encoder->tracks[encoder->track_count++] = (rp_movie_track){file, language};
    return file;
}

static void mix(rp_mixer *mixer, FILE *file, int64_t count) {
    float samples[MIXED_AT_ONCE][2];
    for (; count > 0; count -= MIXED_AT_ONCE) {
        size_t taken = (size_t)SDL_min(count, MIXED_AT_ONCE);
        rp_mixer_mix(mixer, samples, taken);
        fwrite(samples, sizeof samples[0], taken, file);
    }
}

static bool add_sound(rp_viewer *view, const rp_reel *reel, rp_encoder *encoder) {
    const rp_view_options *options = view->options;
    FILE *file = add_track(encoder, options->language != NULL ? options->language : "en");
    float aspect = (float)options->size.width / (float)options->size.height;
    double samples_in_frame = RP_MIXER_RATE / reel->rate;
    rp_mixer mixer = {0};
    for (int64_t index = 0; file != NULL && index < reel->count; index++) {
        if (!rp_performance_seek(&view->performance, rp_reel_seconds(reel, index))) {
            return rp_say_failure("no memory for the cutscene");
        }
        if (rp_wave_shelf_is_full(&view->recordings)) {
            mixer = (rp_mixer){0};
        }
        rp_lens ears = rp_performance_lens(&view->performance, aspect, 0);
        rp_chorus chorus = rp_viewer_chorus(view, &ears);
        rp_mixer_follow(&mixer, &chorus, 1);
        mix(&mixer, file,
            llround((double)(index + 1) * samples_in_frame) -
                llround((double)index * samples_in_frame));
    }
    return file != NULL;
}

static bool add_subtitles(const rp_performance *performance, const rp_reel *reel,
                          rp_encoder *encoder, const rp_language_list *languages) {
    for (size_t index = 0; index < languages->count; index++) {
        FILE *file = add_track(encoder, languages->names[index]);
        if (file == NULL) {
            return false;
        }
        if (!rp_captions_write(file, performance->cutscene, performance->time, reel,
                               languages->names[index])) {
            fclose(file);
            encoder->track_count--;
        }
    }
    return true;
}

static bool save_image(const char *folder, int64_t number, const rp_image *image) {
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%06lld.png", folder, (long long)number);
    if (!rp_screenshot_check(path)) {
        return false;
    }
    bool is_saved = rp_screenshot_save(path, image);
    if (!is_saved) {
        remove(path);
    }
    return is_saved;
}

static void show_progress(int64_t done, int64_t count) {
    if (done * PROGRESS_STEPS / count != (done - 1) * PROGRESS_STEPS / count) {
        char text[64];
        snprintf(text, sizeof text, "rendered %lld of %lld frames", (long long)done,
                 (long long)count);
        rp_say_news(text);
    }
}

// Without an encoder, to images.
static bool draw_frames(rp_viewer *view, const rp_reel *reel, rp_encoder *encoder) {
    const rp_image *image = &view->renderer.finished;
    view->performance.time.is_jump = true;
    for (int64_t index = 0; index < reel->count; index++) {
        if (SDL_QuitRequested()) {
            return rp_say_failure("stopped after %lld frames", (long long)index);
        }
        rp_frame frame =
            rp_viewer_compose_cutscene(view, rp_reel_seconds(reel, index), view->options->size);
        if (view->progress != RP_VIEWER_RUNNING || !rp_viewer_draw(view, &frame)) {
            return false;
        }
        rp_viewer_warn_of_art(view);
        if (!(encoder != NULL ? rp_encoder_add(encoder, image)
                              : save_image(view->options->render, reel->first + index, image))) {
            return false;
        }
        show_progress(index + 1, reel->count);
    }
    return true;
}

static bool render_movie(rp_viewer *view, const rp_reel *reel, bool has_subtitles) {
    rp_encoder encoder = {0};
    rp_language_list languages = {0};
    if (has_subtitles) {
        languages = rp_languages_find(view->art, view->performance.cutscene, view->preview.root);
    }
    bool is_done = rp_encoder_open(&encoder, view->options->render) &&
                   add_sound(view, reel, &encoder) &&
                   add_subtitles(&view->performance, reel, &encoder, &languages) &&
                   rp_encoder_start(&encoder, view->options->size, reel->rate) &&
                   draw_frames(view, reel, &encoder) && rp_encoder_finish(&encoder);
    rp_encoder_close(&encoder);
    return is_done;
}

static bool render_images(rp_viewer *view, const rp_reel *reel) {
    const char *folder = view->options->render;
    if (mkdir(folder, S_IRWXU | S_IRWXG | S_IRWXO) != 0 && errno != EEXIST) {
        return rp_say_failure("cannot make the folder \"%s\": %s", folder, strerror(errno));
    }
    return draw_frames(view, reel, NULL);
}

bool rp_viewer_render(const rp_view_options *options) {
    // A run that counts its frames reads no settings, and does not wait for a mistake to be mended.
    rp_view_options drawing = *options;
    drawing.frames = 1;
    drawing.post.target_rate = 0;
    drawing.hides_subtitles = !options->burns_subtitles;
    rp_viewer *view = rp_viewer_open(&drawing);
    if (view == NULL) {
        return false;
    }
    SDL_HideWindow(view->window.handle);
    rp_reel reel = {0};
    bool is_done =
        rp_reel_choose(&reel, view->performance.cutscene, options) &&
        (rp_names_movie(options->render) ? render_movie(view, &reel, !options->hides_subtitles)
                                         : render_images(view, &reel));
    rp_viewer_close(view);
    return is_done;
}
