// What art/hud.json says about a game's gauges and effects.
#ifndef RP_VIEWER_HUD_STYLE_H
#define RP_VIEWER_HUD_STYLE_H

#include "scene/space.h"

enum { RP_HUD_GAUGES = 32, RP_HUD_HIDDEN = 256 };

typedef struct {
    rp_id attribute;
    rp_colour colour;
    float most; // 0: that of "MaxNAME", or else it is a plain count
    uint32_t segments;
    bool is_special; // it stands above the abilities, and glows when it is full
} rp_gauge_style;

typedef struct {
    size_t gauge_count;
    rp_gauge_style gauges[RP_HUD_GAUGES];
    size_t hidden_count;
    rp_id hidden[RP_HUD_HIDDEN]; // attributes, effects and buttons
} rp_hud_style;

// Every other attribute that has a "MaxNAME" gets a gauge after those of the file.
void rp_hud_style_read(rp_hud_style *style, rp_art *art, const rp_client *client);
bool rp_hud_style_hides(const rp_hud_style *style, rp_id id);

// "MaxNAME", or 0.
rp_id rp_maximum_of(const rp_client *client, rp_id attribute);

#endif
