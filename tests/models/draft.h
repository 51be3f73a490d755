// A glTF file that a test writes in memory. In its JSON a backtick stands for a double quote.
#ifndef RP_TESTS_MODELS_DRAFT_H
#define RP_TESTS_MODELS_DRAFT_H

#include "anim/pose.h"
#include "base/hash.h"
#include "content/text.h"
#include "support/check.h"

typedef struct {
    rp_arena arena;
    rp_files files;
    rp_report report;
    rp_content content;
    rp_text binary;
    rp_text views;
    rp_text accessors;
    uint32_t view_count;
    uint32_t accessor_count;
    uint64_t random;
} draft;

#define DRAFT_TEST(name) cmocka_unit_test_setup_teardown(name, draft_set_up, draft_tear_down)
#define DRAFT_PATH "models/test.glb"
#define DRAFT_PLACE ((rp_place){"user.json", 3, 7})

int draft_set_up(void **state);
int draft_tear_down(void **state);

// Forgets everything but its random numbers.
void draft_reset(draft *file);

float draft_random(draft *file, float low, float high);

// These give the index of what they add. `more` is further members, each after a comma.
uint32_t draft_view(draft *file, const void *bytes, size_t size, const char *more);
uint32_t draft_accessor(draft *file, const char *members);
uint32_t draft_data(draft *file, const void *bytes, size_t size, uint32_t component_type,
                    uint32_t width, const char *more);

#define DRAFT_ARRAY(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})
#define DRAFT_FLOATS(file, width, ...) \
    draft_data(file, DRAFT_ARRAY(float, __VA_ARGS__), 5126, width, "")

void draft_add_text(draft *file, const char *path, const char *text);

// Adds a .glb of the data so far, with these further members in its JSON.
void draft_add_glb(draft *file, const char *path, const char *members);

// Adds it as DRAFT_PATH, and asserts that it loads.
const rp_model *draft_load(draft *file, const char *members);

// Asserts that there is exactly one error, and gives it with its place.
const char *draft_error(draft *file);

// Asserts that it bakes, and gives the world matrices by node. Every node must be a bone.
const rp_matrix *draft_pose(draft *file, const rp_model *model, uint32_t animation, float seconds);

#define assert_at(point, expected_x, expected_y, expected_z) \
    do {                                                     \
        rp_vec3 checked = (point);                           \
        assert_near(checked.x, expected_x, 1e-5);            \
        assert_near(checked.y, expected_y, 1e-5);            \
        assert_near(checked.z, expected_z, 1e-5);            \
    } while (0)

#endif
