// Rules that the server refuses would stop the whole game from loading, so they are tried first.
#ifndef RP_CUTSCENE_RULES_TRIAL_H
#define RP_CUTSCENE_RULES_TRIAL_H

#include "cutscene/cutscene.h"
#include "cutscene/document.h"

// Loads the game with these rules, and reports what it finds wrong in them: for an event or a role,
// where that came from. Mistakes in the game's other files are left to `riposte check`.
void rp_try_rules(const rp_document *rules, const rp_screenplay *screenplay);

#endif
