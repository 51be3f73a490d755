#include "stage/screens.h"

#include <string.h>

static const char *const source_names[] = {"light", "frame", "camera", NULL};
static const char *const subject_names[] = {"nobody", "player", "leader", NULL};

static rp_screen_feed read_feed(rp_art *art, const rp_datum *datum) {
    rp_view_form form = rp_view_form_open(
        art, datum, "feed",
        RP_KEYS("shows", "rows", "rate", "at", "target", "field_of_view", "follows", "framing"));
    rp_art_require(art, form.object, "shows");
    return (rp_screen_feed){
        .source = rp_view_form_choice(form, "shows", source_names, RP_FEED_LIGHT),
        .rows = rp_view_form_whole(form, "rows", 16, 720, 270),
        .rate = rp_view_form_number(form, "rate", 1, 60, 30),
        .eye = rp_view_form_vector(form, "at", rp_xyz(0, 10, -20)),
        .target = rp_view_form_vector(form, "target", glms_vec3_zero()),
        .field_of_view = rp_view_form_angle(form, "field_of_view", 1, 120, 45),
        .follows = rp_view_form_choice(form, "follows", subject_names, RP_SUBJECT_NOBODY),
        .framing_metres = rp_view_form_number(form, "framing", 0.5F, 100, 4)};
}

static size_t find_feed(rp_view_form panel, const rp_datum *feeds) {
    const rp_datum *datum = rp_art_require(panel.art, panel.object, "feed");
    const char *name = rp_art_text(panel.art, datum, NULL);
    if (name == NULL) {
        return RP_NO_FEED;
    }
    size_t index = 0;
    RP_EACH_DATUM(feed, feeds) {
        if (strcmp(rp_datum_key(feed), name) == 0) {
            return rp_at_most(index, RP_NO_FEED);
        }
        index++;
    }
    rp_art_complain(panel.art, datum, "\"feeds\" has no feed of this name");
    return RP_NO_FEED;
}

static rp_panel read_panel(rp_art *art, const rp_datum *datum, const rp_datum *feeds) {
    rp_view_form form = rp_view_form_open(art, datum, "panel",
                                          RP_KEYS("feed", "at", "yaw", "pitch", "width", "height",
                                                  "leds", "brightness", "case_colour"));
    float yaw = rp_view_form_angle(form, "yaw", -360, 360, 0);
    float width = rp_view_form_number(form, "width", 0.1F, 200, 8);
    float height = rp_view_form_number(form, "height", 0.05F, 200, width * 9 / 16);
    vec3s facing = rp_heading(yaw, rp_view_form_angle(form, "pitch", -90, 90, 0));
    vec3s right = glms_vec3_negate(rp_right_of(yaw));
    return (rp_panel){.feed = find_feed(form, feeds),
                      .centre = rp_view_form_vector(form, "at", glms_vec3_zero()),
                      .facing = facing,
                      .across = glms_vec3_scale(right, width / 2),
                      .along = glms_vec3_scale(glms_vec3_cross(facing, right), height / 2),
                      .led_rows = (float)rp_view_form_whole(form, "leds", 8, 4096, 144),
                      .brightness = rp_view_form_number(form, "brightness", 0, 1, 1),
                      .case_colour = rp_view_form_colour(form, "case_colour", 0x23262e)};
}

void rp_stage_screens_read(rp_stage_screens *screens, rp_view_form stage) {
    rp_art *art = stage.art;
    rp_view_form form = rp_view_form_member(stage, "screens", RP_KEYS("feeds", "panels"));
    const rp_datum *feeds =
        rp_art_object(art, rp_datum_member(form.object, "feeds"), "feeds", NULL);
    *screens = (rp_stage_screens){0};
    RP_EACH_DATUM(feed, feeds) {
        if (!rp_art_has_room(art, feed, screens->feed_count, RP_MOST_FEEDS, "feeds")) {
            break;
        }
        screens->feeds[screens->feed_count++] = read_feed(art, feed);
    }
    RP_EACH_DATUM(panel, rp_view_form_list(form, "panels")) {
        if (!rp_art_has_room(art, panel, screens->panel_count, RP_MOST_PANELS, "panels")) {
            break;
        }
        screens->panels[screens->panel_count++] = read_panel(art, panel, feeds);
    }
}

static vec3s lengthened(vec3s axis, float metres) {
    return rp_moved(axis, glms_vec3_normalize(axis), metres);
}

void rp_stage_screens_add_cases(const rp_stage_screens *screens, rp_picture *picture) {
    for (size_t index = 0; index < screens->panel_count; index++) {
        const rp_panel *panel = &screens->panels[index];
        float border = 0.07F * fminf(glms_vec3_norm(panel->across), glms_vec3_norm(panel->along));
        rp_drawn_block block = {.centre = rp_moved(panel->centre, panel->facing, -1.02F * border),
                                .axes = {lengthened(panel->across, border),
                                         lengthened(panel->along, border),
                                         glms_vec3_scale(panel->facing, border)},
                                .colour = panel->case_colour};
        rp_picture_add_block(picture, block);
    }
}
