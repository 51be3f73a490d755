// The text that `riposte explain` prints.
#ifndef RP_CLI_EXPLANATION_H
#define RP_CLI_EXPLANATION_H

#include "cli/opened_game.h"

// One ability or weapon, which may be abstract. False after saying that there is none of that name.
bool rp_explain_asset(const rp_opened_game *opened, const char *name);

// Every ability, in a few lines each.
void rp_explain_game(const rp_game *game);

#endif
