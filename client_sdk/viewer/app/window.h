// A window with an OpenGL 3.3 core context.
#ifndef RP_VIEWER_APP_WINDOW_H
#define RP_VIEWER_APP_WINDOW_H

#include "render/image.h"

#include <SDL.h>

typedef struct {
    SDL_Window *handle;
    SDL_GLContext context;
    bool is_software;
    bool fills_screen;
} rp_window;

// Prints why it fails. Close it either way.
bool rp_window_open(rp_window *window, rp_extent size);
void rp_window_close(rp_window *window);

// Frees every OpenGL object. Prints why it fails.
bool rp_window_renew_context(rp_window *window);
void rp_window_fill_screen(rp_window *window, bool fills_screen);
rp_extent rp_window_pixels(const rp_window *window);

#endif
