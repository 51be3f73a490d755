// A game on disk with one structure, `thing`, placed at the origin of a level with a floor. It has
// the materials `stone` and `wood`. In JSON a backtick stands for a double quote.
#ifndef RP_TESTS_STRUCTURES_YARD_H
#define RP_TESTS_STRUCTURES_YARD_H

#include "cli/workspace.h"
#include "destruction/destruction.h"
#include "models/draft.h"

#define STONE_DENSITY 2000.0
#define WOOD_DENSITY 500.0

typedef struct {
    workspace *space;
    draft *model;
    rp_game *game;
} yard;

#define YARD_TEST(name) cmocka_unit_test_setup_teardown(name, yard_set_up, yard_tear_down)

int yard_set_up(void **state);
int yard_tear_down(void **state);

// Loads the game as it is on disk. The result lasts until the next load.
const rp_structure *yard_load(yard *self);

// These write `thing` first, of stone and with these further members. The second asserts that the
// game does not load, and gives the first error with its place.
const rp_structure *yard_build(yard *self, const char *members);
const char *yard_refusal(yard *self, const char *members);

// Writes the model as a .glb with these further members, and begins a new one.
void yard_write_model(yard *self, const char *path, const char *members);

#endif
