// A renderer without a server, for tests that look at pixels. There is one for a whole program, so
// that shaders are compiled once. If STUDIO_PHOTOS names a folder, every photo is saved there.
#ifndef RP_TESTS_RENDER_STUDIO_H
#define RP_TESTS_RENDER_STUDIO_H

#include "app/window.h"
#include "render/renderer.h"
#include "support/check.h"
#include "support/display.h"

enum { STUDIO_WIDTH = 240, STUDIO_HEIGHT = 160 };

typedef struct {
    rp_frame frame;
    rp_renderer renderer;
    rp_picture picture;
    rp_art *art;
    rp_window window;
    rp_view_stage stage;
    rp_ruins ruins;
    int photo_count;
    unsigned char pixels[STUDIO_HEIGHT][STUDIO_WIDTH][3]; // bottom row first
} test_studio;

// As cmocka's group fixtures.
int studio_open(void **state);
int studio_close(void **state);

// The low preset, no files, an empty picture, and a grey floor seen from (0, 2, -6).
test_studio *studio_reset(void **state);

// Backquotes stand for double quotes.
void studio_write(test_studio *studio, const char *path, const char *text);

// Reads this as the stage's file, and fails the test at a problem with any file.
void studio_dress(test_studio *studio, const char *stage);

void studio_look(test_studio *studio, vec3s eye, vec3s target);
void studio_add_block(test_studio *studio, vec3s centre, vec3s size, uint32_t colour);
void studio_add_ball(test_studio *studio, vec3s centre, float radius, uint32_t colour);
void studio_photograph(test_studio *studio);

// From the last photo. The first counts from the top left, and the second must be in view.
rp_colour studio_pixel(const test_studio *studio, int across, int down);
rp_colour studio_colour_at(const test_studio *studio, vec3s point);

float brightness_of(rp_colour colour);

// In degrees: red is 0, green 120 and blue 240.
float hue_of(rp_colour colour);
float hue_distance(float first, float second);

#endif
