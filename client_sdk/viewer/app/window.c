#include "app/window.h"

#include "scene/say.h"

typedef int x_error_handler(void *display, void *error);

static int ignore_x_error(void *display, void *error) {
    (void)display;
    (void)error;
    return 0;
}

// Xlib's own handler ends the process, as when there is no OpenGL driver at all. With this one the
// call fails instead, and can be explained. The library stays loaded.
static void survive_x_errors(void) {
    void *library = SDL_LoadObject("libX11.so.6");
    void *address = library != NULL ? SDL_LoadFunction(library, "XSetErrorHandler") : NULL;
    x_error_handler *(*set_handler)(x_error_handler *);
    memcpy((void *)&set_handler, (const void *)&address, sizeof set_handler);
    if (set_handler != NULL) {
        set_handler(ignore_x_error);
    }
}

// With no display, SDL falls back on a driver whose windows nobody can see.
static bool start_video(void) {
    survive_x_errors();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return rp_say_failure("no display (%s); set DISPLAY, or use xvfb-run", SDL_GetError());
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    bool is_unseen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    return !is_unseen || SDL_GetHint(SDL_HINT_VIDEODRIVER) != NULL ||
           rp_say_failure("no display; set DISPLAY, or use xvfb-run");
}

static const char remedy[] = "update the graphics driver, or install Mesa (Debian: "
                             "libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1";

// Asks for the oldest kind of context, only to learn what the driver has.
static bool explain_old_driver(rp_window *window) {
    char found[256];
    SDL_strlcpy(found, SDL_GetError(), sizeof found);
    SDL_GL_ResetAttributes();
    window->context = SDL_GL_CreateContext(window->handle);
    if (window->context != NULL) {
        SDL_snprintf(found, sizeof found, "%s offers %s, with GLSL %s", glGetString(GL_RENDERER),
                     glGetString(GL_VERSION), glGetString(GL_SHADING_LANGUAGE_VERSION));
    }
    return rp_say_failure("the display has no OpenGL 3.3 core (%s); %s", found, remedy);
}

bool rp_window_renew_context(rp_window *window) {
    int swap_interval = 1;
    if (window->context != NULL) {
        swap_interval = SDL_GL_GetSwapInterval();
        SDL_GL_DeleteContext(window->context);
    }
    window->context = SDL_GL_CreateContext(window->handle);
    if (window->context == NULL) {
        return explain_old_driver(window);
    }
    SDL_GL_SetSwapInterval(swap_interval);
    return true;
}

void rp_window_fill_screen(rp_window *window, bool fills_screen) {
    if (fills_screen != window->fills_screen) {
        window->fills_screen = fills_screen;
        SDL_SetWindowFullscreen(window->handle, fills_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

bool rp_window_open(rp_window *window, rp_extent size) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!start_video()) {
        return false;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window->handle = SDL_CreateWindow(
        "Riposte", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->handle == NULL) {
        return rp_say_failure("the display has no OpenGL 3.3 core (%s); %s", SDL_GetError(),
                              remedy);
    }
    if (!rp_window_renew_context(window)) {
        return false;
    }

    // An input method would swallow the keys.
    SDL_StopTextInput();
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    window->is_software = strstr(renderer, "llvmpipe") != NULL || strstr(renderer, "softpipe");
    return true;
}

void rp_window_close(rp_window *window) {
    if (window->context != NULL) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->handle != NULL) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_Quit();
}

rp_extent rp_window_pixels(const rp_window *window) {
    rp_extent size;
    SDL_GL_GetDrawableSize(window->handle, &size.width, &size.height);
    return (rp_extent){SDL_max(size.width, 1), SDL_max(size.height, 1)};
}
