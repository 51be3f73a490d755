#include "app/window.h"

#include "app/say.h"

// With no display, SDL falls back on a driver whose windows nobody can see.
static bool start_video(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return rp_say_failure("no display (%s); set DISPLAY, or use xvfb-run", SDL_GetError());
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    bool is_unseen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    return !is_unseen || SDL_GetHint(SDL_HINT_VIDEODRIVER) != NULL ||
           rp_say_failure("no display; set DISPLAY, or use xvfb-run");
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
    window->context = window->handle != NULL ? SDL_GL_CreateContext(window->handle) : NULL;
    if (window->context == NULL) {
        return rp_say_failure("the display has no OpenGL 3.3 (%s); Mesa's software driver "
                              "will do (libgl1-mesa-dri)",
                              SDL_GetError());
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
