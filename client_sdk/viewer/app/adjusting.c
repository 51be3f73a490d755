#include "app/adjusting.h"

#include "app/loading.h"
#include "scene/say.h"

static const char *const font_paths[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf", NULL};

// A run that counts its frames looks the same for every user.
static void find_settings(const rp_view_options *options, char path[RP_PATH_BYTES]) {
    SDL_strlcpy(path, options->settings_path != NULL ? options->settings_path : "", RP_PATH_BYTES);
    if (options->settings_path == NULL && (options->frames == 0 || options->saves_settings)) {
        rp_preferences_usual_path(path);
    }
}

bool rp_viewer_load_settings(rp_viewer *view) {
    const rp_view_options *options = view->options;
    rp_preferences *preferences = &view->controls.preferences;
    char path[RP_PATH_BYTES];
    find_settings(options, path);
    rp_preferences_load(preferences, path);
    for (rp_view_setting setting = 0; setting < RP_SETTINGS; setting++) {
        if (options->has_setting[setting]) {
            preferences->now.values[setting] = options->settings.values[setting];
        }
    }
    for (size_t index = 0; index < options->settings.wishes.count; index++) {
        rp_wishes_add(&preferences->now.wishes, &options->settings.wishes.items[index]);
    }
    if (!options->saves_settings) {
        return true;
    }
    preferences->kept = preferences->now;
    preferences->is_unsaved = true;
    return (*path != '\0' && rp_preferences_save(preferences)) ||
           rp_say_failure("--save-settings: %s",
                          *path != '\0' ? "nothing was saved" : "HOME is not set");
}

static rp_quality wanted_quality(const rp_viewer *view) {
    int chosen = (int)view->controls.preferences.now.values[RP_SETTING_QUALITY];
    rp_quality suited = view->window.is_software ? RP_QUALITY_LOW : RP_QUALITY_HIGH;
    return chosen > 0 ? (rp_quality)(chosen - 1) : suited;
}

bool rp_viewer_start_drawing(rp_viewer *view) {
    view->quality = wanted_quality(view);
    rp_renderer_create(&view->renderer, view->quality);
    rp_font_destroy(view->canvas.font);
    view->canvas.font = rp_font_create(font_paths);
    return view->canvas.font != NULL || rp_say_failure("no memory for the font");
}

// A renderer's OpenGL objects last as long as its context.
static void change_quality(rp_viewer *view) {
    rp_viewer_forget_game(view);
    rp_renderer_release(&view->renderer);
    memset(&view->renderer, 0, sizeof view->renderer);
    if (rp_window_renew_context(&view->window) && rp_viewer_start_drawing(view)) {
        rp_viewer_load_game(view, NULL);
    } else {
        view->progress = RP_VIEWER_FAILED;
    }
}

// A change of quality takes a while, so it waits until the player leaves the page.
void rp_viewer_adjust(rp_viewer *view) {
    const float *values = view->controls.preferences.now.values;
    view->camera.field_of_view = glm_rad(values[RP_SETTING_FIELD_OF_VIEW]);
    rp_window_fill_screen(&view->window, values[RP_SETTING_FULL_SCREEN] > 0);
    if (wanted_quality(view) != view->quality && view->controls.menu.page != RP_PAGE_SETTINGS) {
        change_quality(view);
    }
}
