#include "app/post_options.h"

#include "scene/say.h"

#include <stdlib.h>
#include <string.h>

static bool parse_number(const char *flag, const char *text, float least, float most,
                         float *number) {
    char *end;
    *number = strtof(text, &end);
    return (end != text && *end == '\0' && *number >= least && *number <= most) ||
           rp_say_failure("%s needs a number from %g to %g, not \"%s\"", flag, least, most, text);
}

// -1 if it is none of them.
static int index_among(const char *const *words, const char *text) {
    for (int index = 0; words[index] != NULL; index++) {
        if (strcmp(words[index], text) == 0) {
            return index;
        }
    }
    return -1;
}

static bool parse_tone(const char *text, rp_tone *tone) {
    int index = index_among(rp_tone_names, text);
    *tone = (rp_tone)index;
    return index >= 0 || rp_say_failure("--tone needs plain or aces, not \"%s\"", text);
}

static bool parse_smoothing(const char *text, rp_smoothing *smoothing) {
    int index = index_among(rp_smoothing_names, text);
    *smoothing = (rp_smoothing)index;
    return index >= 0 ||
           rp_say_failure("--anti-aliasing needs auto, off, fast or fine, not \"%s\"", text);
}

static bool parse_supersampling(const char *text, int *factor) {
    *factor = 1 + index_among(RP_KEYS("1", "2", "3", "4"), text);
    return *factor > 0 || rp_say_failure("--supersample needs 1, 2, 3 or 4, not \"%s\"", text);
}

static bool parse_sharp_range(const char *text, rp_sharp_range *sharp) {
    static const char prefix[] = "follow:";
    *sharp = (rp_sharp_range){.follows = strncmp(text, prefix, strlen(prefix)) == 0};
    if (strcmp(text, "all") == 0) {
        return true;
    }
    const char *start = sharp->follows ? text + strlen(prefix) : text;
    char *end;
    sharp->from = strtof(start, &end);
    bool has_from = end != start && end[0] == ':' && end[1] != '\0';
    sharp->to = has_from ? strtof(end + 1, &end) : 0;
    return (has_from && *end == '\0' && sharp->from >= (sharp->follows ? -RP_FAR_METRES : 0) &&
            sharp->from < sharp->to && sharp->to <= RP_FAR_METRES) ||
           rp_say_failure("--sharp needs FROM:TO or follow:FROM:TO, in rising metres up to %g, or "
                          "all, not \"%s\"",
                          RP_FAR_METRES, text);
}

bool rp_post_options_take(rp_post_options *options, const char *name, const char *value) {
    rp_post_wishes *wishes = &options->wishes;
    rp_post *post = &wishes->values;
    if (strcmp(name, "exposure") == 0) {
        wishes->has_exposure = true;
        return parse_number("--exposure", value, RP_LEAST_EXPOSURE, RP_MOST_EXPOSURE,
                            &post->exposure);
    }
    if (strcmp(name, "tone") == 0) {
        wishes->has_tone = true;
        return parse_tone(value, &post->tone);
    }
    if (strcmp(name, "bloom") == 0) {
        wishes->has_bloom = true;
        return parse_number("--bloom", value, 0, RP_MOST_BLOOM, &post->bloom_strength);
    }
    if (strcmp(name, "sharp") == 0) {
        wishes->has_sharp = true;
        return parse_sharp_range(value, &post->sharp);
    }
    if (strcmp(name, "blur") == 0) {
        wishes->has_blur = true;
        return parse_number("--blur", value, 0, RP_MOST_BLUR_PERCENT, &post->blur_percent);
    }
    if (strcmp(name, "anti-aliasing") == 0) {
        wishes->has_smoothing = true;
        return parse_smoothing(value, &post->smoothing);
    }
    if (strcmp(name, "supersample") == 0) {
        return parse_supersampling(value, &wishes->supersampling);
    }
    return parse_number("--target-fps", value, 1, 240, &options->target_rate);
}
