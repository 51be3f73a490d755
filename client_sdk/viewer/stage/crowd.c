#include "stage/crowd.h"

static void read_palette(vec3s *palette, rp_art *art, const rp_datum *list, uint32_t fallback) {
    size_t count = 0;
    palette[0] = rp_linear(rp_rgb(fallback));
    RP_EACH_DATUM(entry, rp_art_list(art, list)) {
        if (!rp_art_has_room(art, entry, count, RP_CROWD_SHADES, "colours in a list")) {
            break;
        }
        palette[count++] = rp_linear(rp_rgb(rp_art_colour(art, entry, fallback)));
    }
    count += count == 0;
    for (size_t index = count; index < RP_CROWD_SHADES; index++) {
        palette[index] = palette[index - count];
    }
}

static void read_dyes(rp_crowd *crowd, rp_art *art, const rp_datum *colours) {
    rp_troupe *troupe = &crowd->troupe;
    read_palette(crowd->palettes[0], art, NULL, 0x808080); // for the background of paintings
    RP_EACH_DATUM(entry, rp_art_object(art, colours, "set of colours", NULL)) {
        if (!rp_art_has_room(art, entry, troupe->dye_count, RP_TROUPE_DYES, "coloured materials")) {
            break;
        }
        read_palette(crowd->palettes[troupe->dye_count], art, entry, 0xffffff);
        troupe->dyes[troupe->dye_count++] = entry;
    }
}

static void read_sticks(rp_crowd *crowd, rp_art *art, const rp_datum *datum) {
    rp_view_form form =
        rp_view_form_open(art, datum, "set of light sticks",
                          RP_KEYS("hands", "fewest", "most", "length", "colours", "glow"));
    rp_troupe *troupe = &crowd->troupe;
    rp_art_require(art, form.object, "hands");
    RP_EACH_DATUM(entry, rp_view_form_list(form, "hands")) {
        if (!rp_art_has_room(art, entry, troupe->hand_count, 2, "hands")) {
            break;
        }
        troupe->hands[troupe->hand_count++] = entry;
    }
    troupe->stick_length = rp_view_form_number(form, "length", 0.05F, 2, 0.4F);
    crowd->fewest_sticks = rp_view_form_whole(form, "fewest", 0, RP_TROUPE_STICKS, 1);
    crowd->most_sticks =
        rp_view_form_whole(form, "most", crowd->fewest_sticks, RP_TROUPE_STICKS, RP_TROUPE_STICKS);
    crowd->stick_glow = rp_view_form_number(form, "glow", 0, 8, 2);
    read_palette(crowd->palettes[RP_STICK_PALETTE], art, rp_datum_member(form.object, "colours"),
                 0x40e0ff);
}

static void read_excitement(rp_crowd *crowd, rp_art *art, const rp_datum *datum) {
    rp_view_form form = rp_view_form_open(art, datum, "excitement",
                                          RP_KEYS("clip", "calm", "climax", "fade_seconds"));
    crowd->excited_clip = rp_troupe_clip(&crowd->troupe, art, rp_datum_member(form.object, "clip"));
    crowd->calm = rp_view_form_number(form, "calm", 0, 1, 0.1F);
    crowd->climax = rp_view_form_number(form, "climax", 0, 1, 0.6F);
    crowd->fade_seconds = rp_view_form_number(form, "fade_seconds", 0.1F, 600, 4);
}

static rp_crowd_reaction read_reaction(rp_troupe *troupe, rp_art *art, const rp_datum *datum) {
    rp_view_form form =
        rp_view_form_open(art, datum, "reaction",
                          RP_KEYS("on", "cue", "every_seconds", "clip", "seconds", "share",
                                  "spread", "speed", "excitement", "shows_side"));
    rp_art_require(art, form.object, "on");
    bool goes_round = rp_view_form_choice(form, "spread", RP_KEYS("outward", "round"), 0) == 1;
    float speed = rp_view_form_number(form, "speed", 1, 10000, goes_round ? 30 : 80);
    return (rp_crowd_reaction){
        .trigger = rp_view_trigger_read(form),
        .clip = rp_troupe_clip(troupe, art, rp_art_require(art, form.object, "clip")),
        .seconds = rp_view_form_number(form, "seconds", 0.5F, 60, 3),
        .share = rp_view_form_number(form, "share", 0, 1, 1),
        .goes_round = goes_round,
        .speed = goes_round ? glm_rad(speed) : speed,
        .excitement = rp_view_form_number(form, "excitement", 0, 1, 0),
        .shows_side = rp_view_form_flag(form, "shows_side", false)};
}

static void read_lists(rp_crowd *crowd, rp_view_form form) {
    RP_EACH_DATUM(entry, rp_view_form_list(form, "stands")) {
        if (!rp_art_has_room(form.art, entry, crowd->stand_count, RP_CROWD_STANDS, "stands")) {
            break;
        }
        crowd->stands[crowd->stand_count++] = rp_stand_read(form.art, entry);
    }
    RP_EACH_DATUM(entry, rp_view_form_list(form, "reactions")) {
        if (!rp_art_has_room(form.art, entry, crowd->reaction_count, RP_CROWD_REACTIONS,
                             "reactions")) {
            break;
        }
        crowd->reactions[crowd->reaction_count++] = read_reaction(&crowd->troupe, form.art, entry);
    }
}

// Stages can share a crowd by naming its file.
static const rp_datum *find_crowd(rp_view_form stage) {
    const rp_datum *crowd = rp_datum_member(stage.object, "crowd");
    if (rp_datum_kind_of(crowd) != RP_DATUM_TEXT) {
        return crowd;
    }
    const char *path = rp_art_text(stage.art, crowd, "");
    if (rp_art_file(stage.art, path, NULL) == NULL) {
        rp_art_complain(stage.art, crowd, "the art has no such file");
    }
    return rp_art_json(stage.art, path);
}

void rp_crowd_read(rp_crowd *crowd, rp_view_form stage) {
    rp_art *art = stage.art;
    rp_view_form form =
        rp_view_form_open(art, find_crowd(stage), "crowd",
                          RP_KEYS("spectators", "stands", "model", "far_model", "clip", "size",
                                  "size_spread", "colours", "sticks", "excitement", "reactions"));
    rp_art_require(art, form.object, "stands");
    *crowd =
        (rp_crowd){.place = form.object,
                   .spectators = rp_view_form_whole(form, "spectators", 1, RP_CROWD_SPECTATORS, 0),
                   .troupe = {.model = rp_art_require(art, form.object, "model"),
                              .clip_count = 1,
                              .clips = {rp_art_require(art, form.object, "clip")}},
                   .far_model = rp_datum_member(form.object, "far_model"),
                   .size = rp_view_form_number(form, "size", 0.01F, 100, 1),
                   .size_spread = rp_view_form_number(form, "size_spread", 0, 0.5F, 0.1F)};
    read_dyes(crowd, art, rp_datum_member(form.object, "colours"));
    read_sticks(crowd, art, rp_datum_member(form.object, "sticks"));
    read_excitement(crowd, art, rp_datum_member(form.object, "excitement"));
    read_lists(crowd, form);
    for (size_t index = 0; index < crowd->stand_count; index++) {
        crowd->middle =
            rp_moved(crowd->middle, crowd->stands[index].at, 1 / (float)crowd->stand_count);
    }
}
