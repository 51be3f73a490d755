// A viewer in the test's own process, and a cutscene on disk for it to show.
//
// The cutscene "game/art/cutscenes/play" has 10 frames a second, and cuts "one" and "two" of 20
// frames. Unless a test says otherwise, the camera is at (0, 1, -5) and faces +z, with a lens of
// 50 mm on a film of 30 by 20 mm: at z = 0, a metre is 80 pixels. The role "card" is a red unlit
// square of 0.5 m about (0, 1, 0), before a black wall that fills the view.
#ifndef RP_TESTS_VIEWER_PLAYHOUSE_H
#define RP_TESTS_VIEWER_PLAYHOUSE_H

#include "app/viewer.h"
#include "programs/lab.h"

enum { HOUSE_WIDTH = 240, HOUSE_HEIGHT = 160, HOUSE_BAKED_FRAMES = 70 };

#define HOUSE_FOLDER "game/art/cutscenes/play"

typedef struct {
    test_lab *lab;
    rp_view_options options;
    rp_viewer *view;
    unsigned char pixels[HOUSE_HEIGHT][HOUSE_WIDTH][3]; // bottom row first
} playhouse;

// Of the pixels that are mostly of one primary colour.
typedef struct {
    int count;
    float x, y; // their middle, from the middle of the image, with y up
} house_patch;

enum { RED, GREEN, BLUE };

#define HOUSE_TEST(name)                     \
    static void name##_in(playhouse *house); \
    static void name(void **state) {         \
        name##_in(*state);                   \
    }                                        \
    static void name##_in(playhouse *house)

// As cmocka's group fixtures. They leave `view` for the first call of house_open.
int house_set_up(void **state);
int house_tear_down(void **state);

// `role` is further members of the card's role, and the others are tracks. Each is "" or starts
// with a comma.
void house_write(playhouse *house, const char *role, const char *master, const char *one,
                 const char *two);
void house_write_bytes(const char *path, const void *bytes, size_t size);

// In the place of the viewer that it had, with these arguments.
void house_open(playhouse *house, const char *const *words);

// Writes the cutscene with these tracks in its master, and has the viewer read it.
void house_stage(playhouse *house, const char *role, const char *master);
void house_load(playhouse *house);

void house_draw(playhouse *house, const rp_frame *frame);
void house_show(playhouse *house, double seconds);

// From the middle of the image, with y up.
const unsigned char *house_pixel(const playhouse *house, int x, int y);
house_patch house_find(const playhouse *house, int channel);

// How many in the band between two heights are near white.
int house_count_white(const playhouse *house, int lowest, int highest);

#endif
