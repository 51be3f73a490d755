// Structures on the combat tests' field. A backtick in any text stands for a double quote.
#ifndef RP_TESTS_BREAKING_QUARRY_H
#define RP_TESTS_BREAKING_QUARRY_H

#include "combat/field.h"
#include "sim/breaking/breaking.h"

enum { TICK_RATE = 60 };

// Starts a world with the material `stone` and the structure `thing`. `sites` is the level's list
// of structures less its brackets; NULL puts one thing at the origin.
rp_ruin *quarry_start(test_field *field, const char *material, const char *structure,
                      const char *sites);

// These queue damage without an element or a culprit. The first hits the part at a place.
void quarry_hit(test_field *field, rp_vec3 place, float amount);
void quarry_blast(test_field *field, rp_vec3 centre, float radius, float amount);

// Fails if there is none.
rp_solid_part quarry_solid_at(const test_field *field, rp_vec3 place);
bool quarry_is_solid_at(const test_field *field, rp_vec3 place);

// Runs until no breaking is left to do, and returns how many ticks that took.
uint32_t quarry_finish(test_field *field);

uint32_t broken_count(const rp_ruin *ruin, uint32_t site);
uint32_t standing_leaves(const rp_ruin *ruin, uint32_t site);

#endif
