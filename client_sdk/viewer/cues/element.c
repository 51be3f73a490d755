#include "cues/element.h"

#include "stage/reading.h"

#include <string.h>

enum { MOST_BURST = 256, MOST_RATE = 500, MOST_METRES = 100, MOST_SECONDS = 120, MOST_LIFE = 10 };

#define TIMING "when", "on", "for", "delay"
#define PLACING "at", "bone", "offset"
#define PAINTING "shape", "texture", "colour", "size", "opacity", "fit"

const char *const rp_element_sections[] = {"particles", "sprites", "trails", "lines",
                                           "decals",    "lights",  "shakes", "sounds"};

static const struct {
    const char *noun;
    const char *const *keys;
} kinds[RP_ELEMENT_KINDS] = {
    {"particle emitter",
     RP_KEYS(TIMING, PLACING, PAINTING, "seconds", "glow", "cover", "lit", "facing", "stretch",
             "spin", "nearer", "count", "rate", "life", "from", "radius", "direction", "spread",
             "speed", "gravity", "drag", "orbit", "variety", "carried")},
    {"sprite", RP_KEYS(TIMING, PLACING, PAINTING, "seconds", "glow", "cover", "lit", "facing",
                       "stretch", "spin", "nearer")},
    {"trail", RP_KEYS(TIMING, PLACING, PAINTING, "seconds", "glow", "cover", "lit", "life", "to")},
    {"line", RP_KEYS(TIMING, PAINTING, "seconds", "glow", "cover")},
    {"decal", RP_KEYS(TIMING, PLACING, PAINTING, "seconds")},
    {"light", RP_KEYS(TIMING, PLACING, "seconds", "fit", "colour", "strength", "range")},
    {"shake", RP_KEYS(TIMING, PLACING, "seconds", "degrees", "frequency", "range")},
    {"sound", RP_KEYS(TIMING, PLACING, "file", "volume", "pitch", "range", "crowd")}};

static const char *const shapes[] = {"glow",   "disc",  "spark",  "star",  "ring",
                                     "bubble", "smoke", "flame",  "shard", "cross",
                                     "band",   "edge",  "scorch", "crack", NULL};

rp_element rp_element_default(rp_element_kind kind) {
    rp_element element = {.kind = kind,
                          .seconds = 0.25F,
                          .colour = {.count = 1},
                          .size = {1, {0.2F}},
                          .opacity = {3, {1, 1, 0}},
                          .glow = {1, {1}},
                          .cover = 0.6F,
                          .life_seconds = {0.4F, 0.4F},
                          .spread = GLM_PIf,
                          .reach_metres = kind == RP_ELEMENT_LIGHT ? 4 : 30,
                          .strength = {kind == RP_ELEMENT_SOUND ? 1 : 2, {1, 0}},
                          .frequency = 14,
                          .pitch = {1, 1}};
    if (kind == RP_ELEMENT_TRAIL || kind == RP_ELEMENT_LINE) {
        element.stamp = RP_SHAPE_BAND;
    } else if (kind == RP_ELEMENT_DECAL) {
        element.stamp = RP_SHAPE_SCORCH;
        element.seconds = 10;
    }
    return element;
}

// Where a list of up to `limit` values is allowed, so is one value. Gives how many there are.
static uint32_t gather(rp_view_form form, const char *key, const rp_datum **values,
                       uint32_t limit) {
    values[0] = rp_datum_member(form.object, key);
    if (rp_datum_kind_of(values[0]) != RP_DATUM_LIST) {
        return values[0] != NULL ? 1 : 0;
    }
    const rp_datum *list = values[0];
    uint32_t count = 0;
    RP_EACH_DATUM(entry, list) {
        if (!rp_art_has_room(form.art, entry, count, limit, "values here")) {
            break;
        }
        values[count++] = entry;
    }
    if (count == 0) {
        rp_art_complain(form.art, list, "this list needs a value");
    }
    return count;
}

static void read_ramp(rp_ramp *ramp, rp_view_form form, const char *key, float maximum) {
    const rp_datum *values[RP_RAMP_POINTS];
    uint32_t count = gather(form, key, values, RP_RAMP_POINTS);
    for (uint32_t index = 0; index < count; index++) {
        ramp->points[index] = rp_art_number(form.art, values[index], 0, maximum, ramp->points[0]);
        ramp->count = count;
    }
}

static void read_range(rp_range *range, rp_view_form form, const char *key, float least,
                       float most) {
    const rp_datum *values[2];
    uint32_t count = gather(form, key, values, 2);
    if (count > 0) {
        range->least = rp_art_number(form.art, values[0], least, most, range->least);
        range->most = count == 1
                          ? range->least
                          : rp_art_number(form.art, values[1], range->least, most, range->least);
    }
}

static void read_gradient(rp_gradient *gradient, rp_view_form form) {
    const rp_datum *values[RP_RAMP_POINTS];
    uint32_t count = gather(form, "colour", values, RP_RAMP_POINTS);
    for (uint32_t index = 0; index < count; index++) {
        bool is_own = rp_datum_kind_of(values[index]) == RP_DATUM_TEXT &&
                      strcmp(rp_art_text(form.art, values[index], ""), "own") == 0;
        gradient->points[index] =
            is_own ? (rp_colour){0} : rp_rgb(rp_art_colour(form.art, values[index], 0xff00ff));
        gradient->count = count;
    }
}

static void read_mount(rp_attachment *mount, rp_view_form form) {
    const char *bone = rp_view_form_text(form, "bone", NULL);
    if (bone != NULL && rp_art_has_room(form.art, rp_datum_member(form.object, "bone"),
                                        strlen(bone) - (bone[0] != '\0'), RP_CUE_NAME_BYTES - 1,
                                        "bytes in a name")) {
        memcpy(mount->bone, bone, strlen(bone) + 1);
    }
    mount->offset = glms_vec3_clamp(rp_view_form_vector(form, "offset", mount->offset),
                                    -MOST_METRES, MOST_METRES);
}

static void read_timing(rp_element *element, rp_view_form form) {
    element->when = rp_view_form_choice(
        form, "when", RP_KEYS("executed", "added", "lasting", "removed"), element->when);
    element->on = rp_view_form_choice(form, "on", RP_KEYS("any", "level", "body"), element->on);
    element->shown_to =
        rp_view_form_choice(form, "for", RP_KEYS("all", "target", "source"), element->shown_to);
    element->delay_seconds =
        rp_view_form_number(form, "delay", 0, MOST_LIFE, element->delay_seconds);
    element->seconds = rp_view_form_number(form, "seconds", 0.01F, MOST_SECONDS, element->seconds);
    element->at = rp_view_form_choice(
        form, "at", RP_KEYS("place", "start", "ground", "feet", "middle", "top"), element->at);
    element->fits = rp_view_form_flag(form, "fit", element->fits);
    read_mount(&element->mounts[0], form);
    rp_view_form edge = rp_view_form_open(form.art, rp_datum_member(form.object, "to"), "point",
                                          RP_KEYS("bone", "offset"));
    element->has_edge = element->has_edge || edge.object != NULL;
    read_mount(&element->mounts[1], edge);
}

static void read_paint(rp_element *element, rp_view_form form, rp_cue_media *media) {
    element->stamp = rp_view_form_choice(form, "shape", shapes, element->stamp);
    const rp_datum *texture = rp_datum_member(form.object, "texture");
    if (texture != NULL) {
        element->stamp = rp_cue_media_stamp(media, form.art, texture);
    }
    read_gradient(&element->colour, form);
    read_ramp(&element->size, form, "size", MOST_METRES);
    read_ramp(&element->opacity, form, "opacity", 1);
    read_ramp(&element->glow, form, "glow", 16);
    element->cover = rp_view_form_number(form, "cover", 0, 1, element->cover);
    element->is_lit = rp_view_form_flag(form, "lit", element->is_lit);
    element->facing = rp_view_form_choice(
        form, "facing", RP_KEYS("camera", "upright", "level", "motion"), element->facing);
    element->stretch_seconds = rp_view_form_number(form, "stretch", 0, 1, element->stretch_seconds);
    element->nearer_metres = rp_view_form_number(form, "nearer", 0, 2, element->nearer_metres);
    element->spin = rp_view_form_angle(form, "spin", -3600, 3600, glm_deg(element->spin));
}

static void read_emission(rp_element *element, rp_view_form form) {
    element->count = rp_view_form_whole(form, "count", 0, MOST_BURST, element->count);
    element->rate = rp_view_form_number(form, "rate", 0, MOST_RATE, element->rate);
    read_range(&element->life_seconds, form, "life", 0.01F, MOST_LIFE);
    element->from =
        rp_view_form_choice(form, "from", RP_KEYS("ball", "disc", "ring", "line"), element->from);
    element->radius = rp_view_form_number(form, "radius", 0, MOST_METRES, element->radius);
    element->course = rp_view_form_choice(form, "direction", RP_KEYS("along", "back", "up", "out"),
                                          element->course);
    element->spread = rp_view_form_angle(form, "spread", 0, 180, glm_deg(element->spread));
    read_range(&element->speed, form, "speed", -MOST_METRES, MOST_METRES);
    element->gravity =
        rp_view_form_number(form, "gravity", -MOST_METRES, MOST_METRES, element->gravity);
    element->drag = rp_view_form_number(form, "drag", 0, 100, element->drag);
    element->orbit = rp_view_form_angle(form, "orbit", -3600, 3600, glm_deg(element->orbit));
    element->variety = rp_view_form_number(form, "variety", 0, 1, element->variety);
    element->is_carried = rp_view_form_flag(form, "carried", element->is_carried);
    if (element->kind == RP_ELEMENT_PARTICLES && element->count == 0 && element->rate == 0) {
        rp_art_complain(form.art, form.object, "an emitter needs a \"count\" or a \"rate\"");
    }
}

static void read_strength(rp_element *element, rp_view_form form) {
    float most_reach = element->kind == RP_ELEMENT_LIGHT ? 30 : 1000;
    element->reach_metres =
        rp_view_form_number(form, "range", 0.1F, most_reach, element->reach_metres);
    element->frequency = rp_view_form_number(form, "frequency", 0.1F, 60, element->frequency);
    read_ramp(&element->strength, form, "strength", 16);
    read_ramp(&element->strength, form, "degrees", 5);
    read_ramp(&element->strength, form, "volume", 2);
}

static void read_sound(rp_element *element, rp_view_form form, rp_cue_media *media) {
    const rp_datum *files[RP_ELEMENT_WAVES];
    uint32_t count = gather(form, "file", files, RP_ELEMENT_WAVES);
    if (count > 0) {
        element->wave_count = count;
    } else if (element->wave_count == 0) {
        rp_art_require(form.art, form.object, "file");
    }
    for (uint32_t index = 0; index < count; index++) {
        element->waves[index] = rp_cue_media_wave(media, form.art, files[index]);
    }
    read_range(&element->pitch, form, "pitch", 0.25F, 4);
    element->crowd = rp_view_form_number(form, "crowd", 0, 1, element->crowd);
}

void rp_element_read(rp_element *element, rp_art *art, const rp_datum *object,
                     rp_cue_media *media) {
    rp_view_form form =
        rp_view_form_open(art, object, kinds[element->kind].noun, kinds[element->kind].keys);
    read_timing(element, form);
    read_paint(element, form, media);
    read_emission(element, form);
    read_strength(element, form);
    if (element->kind == RP_ELEMENT_SOUND) {
        read_sound(element, form, media);
    }
}

// Gives the point before, and how far it is from there to the next.
static uint32_t locate(uint32_t count, float progress, float *share) {
    float place = glm_clamp_zo(progress) * (float)(count - 1);
    *share = place - floorf(place);
    return (uint32_t)place;
}

float rp_ramp_at(const rp_ramp *ramp, float progress) {
    float share;
    const float *point = &ramp->points[locate(ramp->count, progress, &share)];
    return share > 0 ? glm_lerp(point[0], point[1], share) : point[0];
}

rp_colour rp_gradient_at(const rp_gradient *gradient, float progress, rp_colour own) {
    float share;
    const rp_colour *point = &gradient->points[locate(gradient->count, progress, &share)];
    rp_colour before = point[0].alpha > 0 ? point[0] : own;
    return share > 0 ? rp_mixed(before, point[1].alpha > 0 ? point[1] : own, share) : before;
}
