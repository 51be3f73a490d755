// A cutscene that a test writes in memory, in the folder "film". A backtick stands for a quote.
#ifndef RP_TESTS_CUTSCENE_FILM_H
#define RP_TESTS_CUTSCENE_FILM_H

#include "models/draft.h"
#include "riposte/client.h"

typedef struct {
    draft files;
    rp_context *context;
    rp_art *art;
    const rp_cutscene *cutscene;
    rp_cutscene_time time;
    size_t allocation_count;
    size_t held_bytes;
    size_t refused_from; // the count of allocations, if it is not 0
} film;

#define FILM_TEST(name) cmocka_unit_test_setup_teardown(name, film_set_up, film_tear_down)
#define DEGREES (3.14159265358979 / 180)

// Of puppet.glb. Its hips are 1 m up, with its head 0.6 m above them and its foot on the ground.
// Its tail sticks straight out behind, in two links of 0.3 m.
enum { HIPS, HEAD, LEFT_EYE, RIGHT_EYE, FOOT, TAIL, TAIL_MIDDLE, TAIL_TIP, PUPPET_JOINTS };
enum { SMILE, JAW_OPEN, BLINK };

// It starts with puppet.glb, and with walk.glb: from frame 1001 to 1025 at 24 a second, the hips go
// from z = 0 to 2 and turn 90 degrees left, and the smile grows from 0 to 1.
int film_set_up(void **state);
int film_tear_down(void **state);

// By its path in the game. It takes the place of an earlier one.
void film_write(film *set, const char *path, const char *format, ...) RP_PRINTF(3, 4);

// With cuts c0, c1 and so on of equal length, which each have a camera, and the puppet as the roles
// "hero" and "extra". `more` is further members of the master.
void film_lay_out(film *set, double rate, uint32_t cut_count, uint32_t frames, const char *more);

// People's tracks, on line 2 of one of that cut's files.
void film_add_tracks(film *set, uint32_t cut, const char *tracks);

// Makes a new set of art of the files, and opens the cutscene if it can.
void film_try(film *set);

// The same, asserting that there is no problem.
void film_open(film *set);

// All that are new, one on each line.
const char *film_problems(film *set);

rp_cutscene_frame film_at_seconds(film *set, double seconds);
rp_cutscene_frame film_at(film *set, double frame);

#define assert_vector(vector, expected_x, expected_y, expected_z) \
    do {                                                          \
        rp_vector checked = (vector);                             \
        assert_near(checked.x, expected_x, 2e-4);                 \
        assert_near(checked.y, expected_y, 2e-4);                 \
        assert_near(checked.z, expected_z, 2e-4);                 \
    } while (0)

#endif
