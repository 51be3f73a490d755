#include "stage/reading.h"

#include <stdio.h>

rp_view_form rp_view_form_open(rp_art *art, const rp_datum *datum, const char *noun,
                               const char *const *keys) {
    return (rp_view_form){art, rp_art_object(art, datum, noun, keys)};
}

rp_view_form rp_view_form_member(rp_view_form form, const char *key, const char *const *keys) {
    return rp_view_form_open(form.art, rp_datum_member(form.object, key), key, keys);
}

bool rp_view_form_flag(rp_view_form form, const char *key, bool fallback) {
    return rp_art_flag(form.art, rp_datum_member(form.object, key), fallback);
}

float rp_view_form_number(rp_view_form form, const char *key, float minimum, float maximum,
                          float fallback) {
    return rp_art_number(form.art, rp_datum_member(form.object, key), minimum, maximum, fallback);
}

uint32_t rp_view_form_whole(rp_view_form form, const char *key, uint32_t minimum, uint32_t maximum,
                            uint32_t fallback) {
    return rp_art_whole(form.art, rp_datum_member(form.object, key), minimum, maximum, fallback);
}

uint32_t rp_view_form_choice(rp_view_form form, const char *key, const char *const *words,
                             uint32_t fallback) {
    return rp_art_choice(form.art, rp_datum_member(form.object, key), words, fallback);
}

const char *rp_view_form_text(rp_view_form form, const char *key, const char *fallback) {
    return rp_art_text(form.art, rp_datum_member(form.object, key), fallback);
}

vec3s rp_view_form_vector(rp_view_form form, const char *key, vec3s fallback) {
    return rp_from_sdk(
        rp_art_vector(form.art, rp_datum_member(form.object, key), rp_to_sdk(fallback)));
}

rp_colour rp_view_form_colour(rp_view_form form, const char *key, uint32_t fallback) {
    return rp_rgb(rp_art_colour(form.art, rp_datum_member(form.object, key), fallback));
}

float rp_view_form_angle(rp_view_form form, const char *key, float minimum, float maximum,
                         float fallback) {
    return glm_rad(rp_view_form_number(form, key, minimum, maximum, fallback));
}

const rp_datum *rp_view_form_list(rp_view_form form, const char *key) {
    return rp_art_list(form.art, rp_datum_member(form.object, key));
}

bool rp_art_has_room(rp_art *art, const rp_datum *entry, size_t count, size_t limit,
                     const char *nouns) {
    if (count >= limit) {
        char cause[128];
        snprintf(cause, sizeof cause, "there may be at most %zu %s", limit, nouns);
        rp_art_complain(art, entry, cause);
    }
    return count < limit;
}

const rp_datum *rp_art_at_most(rp_art *art, const rp_datum *container, size_t limit,
                               const char *nouns) {
    size_t count = 0;
    RP_EACH_DATUM(entry, container) {
        if (!rp_art_has_room(art, entry, count++, limit, nouns)) {
            return NULL;
        }
    }
    return container;
}

void rp_art_complain_of_name(rp_art *art, const rp_datum *datum, const char *cause,
                             const char *name) {
    char text[256];
    snprintf(text, sizeof text, "%s \"%.128s\"", cause, name);
    rp_art_complain(art, datum, text);
}
