// A field with structures on a floor 200 m wide, at 60 ticks a second.
#ifndef RP_TESTS_RUBBLE_YARD_H
#define RP_TESTS_RUBBLE_YARD_H

#include "combat/field.h"
#include "physics/physics.h"
#include "sim/breaking/breaking.h"
#include "sim/rubble/rubble.h"

enum { YARD_RATE = 60 };

// The materials `stone`, which breaks, and `steel`, which does not, both have this density. `glass`
// is frail. `rubber` and `ice` are steel with a bounce of 0.6, and without friction.
#define YARD_DENSITY 2000.0F

// `parts` is the list less its brackets. The world holds the structure by its lowest face, wherever
// that is.
void yard_add(test_field *field, const char *name, const char *material, const char *parts);

// `sites` is the level's list less its brackets.
void yard_start(test_field *field, const char *sites);

// Breaks every anchor of a site, and returns its first piece.
rp_piece *yard_loosen(test_field *field, uint32_t site, rp_culprit culprit);
void yard_cut(test_field *field, rp_break change);

uint32_t yard_piece_count(const test_field *field, uint32_t site);
rp_piece *yard_piece(const test_field *field, uint32_t site, uint32_t index);

// Runs until nothing is left to do, which must be within that time. Returns the seconds it took.
float yard_settle(test_field *field, float most_seconds);

#endif
