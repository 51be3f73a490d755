#include "scene/clock.h"

#include <SDL.h>

double rp_now_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}
