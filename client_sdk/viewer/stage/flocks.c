#include "stage/flocks.h"

static void read_release(rp_flock *flock, rp_art *art, const rp_datum *datum) {
    rp_view_form form = rp_view_form_open(
        art, datum, "release", RP_KEYS("on", "cue", "every_seconds", "count", "seconds", "at"));
    flock->release.trigger = rp_view_trigger_read(form);
    flock->release.count = rp_view_form_whole(form, "count", 1, RP_FLOCK_BIRDS, 24);
    flock->release.seconds = rp_view_form_number(form, "seconds", 1, 120, 12);
    flock->release.has_place = rp_datum_member(form.object, "at") != NULL;
    flock->release.place = rp_view_form_vector(form, "at", glms_vec3_zero());
}

static rp_flock read_flock(rp_art *art, const rp_datum *datum) {
    rp_view_form form =
        rp_view_form_open(art, datum, "flock",
                          RP_KEYS("model", "clip", "count", "centre", "radius", "scatter", "speed",
                                  "clockwise", "size", "colour", "release"));
    float speed = rp_view_form_number(form, "speed", 0.1F, 100, 8);
    rp_flock flock = {.troupe = {.model = rp_art_require(art, form.object, "model"),
                                 .clip_count = 1,
                                 .clips = {rp_art_require(art, form.object, "clip")}},
                      .count = rp_view_form_whole(form, "count", 0, RP_FLOCK_BIRDS, 0),
                      .centre = rp_view_form_vector(form, "centre", rp_xyz(0, 15, 0)),
                      .radius = rp_view_form_number(form, "radius", 1, 500, 20),
                      .scatter = rp_view_form_number(form, "scatter", 0, 100, 3),
                      .speed = rp_view_form_flag(form, "clockwise", false) ? -speed : speed,
                      .size = rp_view_form_number(form, "size", 0.01F, 100, 1),
                      .colour = rp_view_form_colour(form, "colour", 0xffffff)};
    read_release(&flock, art, rp_datum_member(form.object, "release"));
    return flock;
}

void rp_flocks_read(rp_flocks *flocks, rp_view_form stage) {
    const rp_datum *named =
        rp_art_object(stage.art, rp_datum_member(stage.object, "flocks"), "set of flocks", NULL);
    flocks->count = 0;
    RP_EACH_DATUM(entry, named) {
        if (!rp_art_has_room(stage.art, entry, flocks->count, RP_STAGE_FLOCKS, "flocks")) {
            break;
        }
        flocks->list[flocks->count++] = read_flock(stage.art, entry);
    }
}
