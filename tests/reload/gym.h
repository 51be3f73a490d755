// A small game, all in one file but for its settings, in which every number is easy to work out.
#ifndef RP_TESTS_RELOAD_GYM_H
#define RP_TESTS_RELOAD_GYM_H

#include "reload/editing.h"

table *open_gym(void);

// A draft with one change to the game's definitions.
edition *gym_edit(const table *self, const char *old_text, const char *new_text);
void gym_edit_more(edition *draft, const char *old_text, const char *new_text);

// A draft in which tags, attributes, effects, abilities, buttons and messages have other numbers.
edition *gym_renumbered(const table *self);

#endif
