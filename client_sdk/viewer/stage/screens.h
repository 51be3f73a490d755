// Screens that hang in the world, and the feeds that they show: the stage's `screens`.
#ifndef RP_VIEWER_STAGE_SCREENS_H
#define RP_VIEWER_STAGE_SCREENS_H

#include "scene/picture.h"
#include "scene/subjects.h"
#include "stage/reading.h"

enum { RP_MOST_FEEDS = 4, RP_MOST_PANELS = 16, RP_NO_FEED = RP_MOST_FEEDS };

// The first two are the player's frame, before and after tone mapping.
typedef enum { RP_FEED_LIGHT, RP_FEED_FRAME, RP_FEED_CAMERA } rp_feed_source;

typedef struct {
    rp_feed_source source;
    size_t rows;
    float rate; // pictures a second

    vec3s eye; // the rest is for a camera
    vec3s target;
    float field_of_view;
    rp_subject_kind follows;
    float framing_metres; // the height that it takes in around its subject
} rp_screen_feed;

typedef struct {
    size_t feed; // RP_NO_FEED shows a test card
    vec3s centre;
    vec3s facing;
    vec3s across, along; // half axes, to the right and up as it is seen
    float led_rows;
    float brightness;
    rp_colour case_colour;
} rp_panel;

typedef struct {
    size_t feed_count;
    size_t panel_count;
    rp_screen_feed feeds[RP_MOST_FEEDS];
    rp_panel panels[RP_MOST_PANELS];
} rp_stage_screens;

void rp_stage_screens_read(rp_stage_screens *screens, rp_view_form stage);

// Adds a block behind each panel, which gives it depth and a shadow.
void rp_stage_screens_add_cases(const rp_stage_screens *screens, rp_picture *picture);

#endif
