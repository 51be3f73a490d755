#include "hud/style.h"

#include "stage/reading.h"

#include <stdio.h>
#include <strings.h>

enum { MOST_ATTRIBUTES = 256, MOST_SEGMENTS = 20 };

static uint32_t next_colour(const rp_hud_style *style) {
    static const uint32_t colours[] = {0xffc94d, 0x4db2ff, 0xb88cff, 0x3fd8cf};
    return colours[style->gauge_count % (sizeof colours / sizeof colours[0])];
}

rp_id rp_maximum_of(const rp_client *client, rp_id attribute) {
    char name[256];
    snprintf(name, sizeof name, "Max%s", rp_client_name(client, attribute));
    return rp_client_find(client, RP_KIND_ATTRIBUTE, name);
}

bool rp_hud_style_hides(const rp_hud_style *style, rp_id id) {
    for (size_t index = 0; index < style->hidden_count; index++) {
        if (style->hidden[index] == id) {
            return true;
        }
    }
    return false;
}

static rp_id find(rp_art *art, const rp_datum *place, const rp_client *client, rp_kind kind,
                  const char *name) {
    rp_id id = name != NULL ? rp_client_find(client, kind, name) : 0;
    if (name != NULL && id == 0) {
        rp_art_complain(art, place, rp_client_error(client));
    }
    return id;
}

static void read_gauges(rp_hud_style *style, rp_view_form file, const rp_client *client) {
    const rp_datum *table =
        rp_art_object(file.art, rp_datum_member(file.object, "gauges"), "table of gauges", NULL);
    RP_EACH_DATUM(entry, table) {
        rp_id attribute = find(file.art, entry, client, RP_KIND_ATTRIBUTE, rp_datum_key(entry));
        rp_view_form form = rp_view_form_open(file.art, entry, "gauge",
                                              RP_KEYS("colour", "most", "segments", "special"));
        rp_gauge_style gauge = {.attribute = attribute,
                                .colour = rp_view_form_colour(form, "colour", next_colour(style)),
                                .most = rp_view_form_number(form, "most", 0, 1e9F, 0),
                                .segments =
                                    rp_view_form_whole(form, "segments", 1, MOST_SEGMENTS, 1),
                                .is_special = rp_view_form_flag(form, "special", false)};
        if (attribute != 0 &&
            rp_art_has_room(file.art, entry, style->gauge_count, RP_HUD_GAUGES, "gauges")) {
            style->gauges[style->gauge_count++] = gauge;
        }
    }
}

static void read_hidden(rp_hud_style *style, rp_view_form file, const rp_client *client,
                        const char *key, rp_kind kind) {
    RP_EACH_DATUM(entry, rp_view_form_list(file, key)) {
        rp_id id = find(file.art, entry, client, kind, rp_art_text(file.art, entry, NULL));
        if (id != 0 &&
            rp_art_has_room(file.art, entry, style->hidden_count, RP_HUD_HIDDEN, "hidden names")) {
            style->hidden[style->hidden_count++] = id;
        }
    }
}

static bool has_gauge(const rp_hud_style *style, rp_id attribute) {
    for (size_t index = 0; index < style->gauge_count; index++) {
        if (style->gauges[index].attribute == attribute) {
            return true;
        }
    }
    return false;
}

static void add_other_gauges(rp_hud_style *style, const rp_client *client) {
    rp_id attributes[MOST_ATTRIBUTES];
    size_t count = rp_client_ids(client, RP_KIND_ATTRIBUTE, attributes, MOST_ATTRIBUTES);
    for (size_t index = 0; index < rp_at_most(count, MOST_ATTRIBUTES); index++) {
        rp_id attribute = attributes[index];
        if (style->gauge_count < RP_HUD_GAUGES && rp_maximum_of(client, attribute) != 0 &&
            strcasecmp(rp_client_name(client, attribute), "Health") != 0 &&
            !has_gauge(style, attribute) && !rp_hud_style_hides(style, attribute)) {
            rp_gauge_style gauge = {attribute, rp_rgb(next_colour(style)), .segments = 1};
            style->gauges[style->gauge_count++] = gauge;
        }
    }
}

void rp_hud_style_read(rp_hud_style *style, rp_art *art, const rp_client *client) {
    *style = (rp_hud_style){0};
    rp_view_form file =
        rp_view_form_open(art, rp_art_json(art, "art/hud.json"), "HUD file",
                          RP_KEYS("gauges", "hide_attributes", "hide_effects", "hide_buttons"));
    read_gauges(style, file, client);
    read_hidden(style, file, client, "hide_attributes", RP_KIND_ATTRIBUTE);
    read_hidden(style, file, client, "hide_effects", RP_KIND_EFFECT);
    read_hidden(style, file, client, "hide_buttons", RP_KIND_BUTTON);
    add_other_gauges(style, client);
}
