#include "stage/patterns.h"

#include "scene/noise.h"

#include <string.h>

static const char *const names[] = {"none",   "dots",   "stripes", "rings", "star",
                                    "spokes", "window", "leaves",  NULL};

rp_pattern rp_pattern_read(rp_pattern_files *files, rp_art *art, const rp_datum *datum) {
    const char *path = rp_art_text(art, datum, NULL);
    if (path == NULL) {
        return RP_PATTERN_NONE;
    }
    if (strchr(path, '.') == NULL) {
        return rp_art_choice(art, datum, names, RP_PATTERN_NONE);
    }
    size_t index = 0;
    while (index < files->count && strcmp(rp_art_text(art, files->paths[index], ""), path) != 0) {
        index++;
    }
    if (!rp_art_has_room(art, datum, index, RP_PATTERN_FILES, "images as patterns")) {
        return RP_PATTERN_NONE;
    }
    if (index == files->count) {
        files->paths[files->count++] = datum;
    }
    return (rp_pattern)(RP_PATTERN_FIRST_FILE + index);
}

static float from_multiple(float value, float period) {
    return fabsf(remainderf(value, period));
}

// Roughly how far inside the shape the place is.
static float depth_in(rp_pattern pattern, float x, float y) {
    float radius = hypotf(x, y);
    switch (pattern) {
    case RP_PATTERN_DOTS:
        return 0.13F - hypotf(from_multiple(x, 0.42F), from_multiple(y, 0.42F));
    case RP_PATTERN_STRIPES:
        return 0.1F - from_multiple(x, 0.4F);
    case RP_PATTERN_RINGS:
        return 0.085F - from_multiple(radius, 0.36F);
    case RP_PATTERN_STAR:
        return 0.28F - radius * sinf(from_multiple(atan2f(x, y), 0.4F * GLM_PIf) + 0.1F * GLM_PIf);
    case RP_PATTERN_SPOKES:
        return fminf(radius - 0.2F, radius * (0.2F - from_multiple(atan2f(x, y), GLM_PI_4f)));
    case RP_PATTERN_WINDOW:
        return 0.25F - fmaxf(fabsf(fabsf(x) - 0.31F), fabsf(fabsf(y) - 0.31F));
    case RP_PATTERN_LEAVES:
        return 0.2F * (rp_noise_heaps(0.5F + x / 2, 0.5F + y / 2, 7) - 0.84F);
    default:
        return 1;
    }
}

float rp_pattern_opening(rp_pattern pattern, float x, float y) {
    return glm_smoothstep(-0.02F, 0.02F, depth_in(pattern, x, y));
}
