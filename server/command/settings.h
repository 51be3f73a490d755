// Fills in the flags that were not given. "--max-players" is RIPOSTE_MAX_PLAYERS in the
// environment, and "max_players" in the JSON file that "--config" names.
#ifndef RP_COMMAND_SETTINGS_H
#define RP_COMMAND_SETTINGS_H

#include "command/arguments.h"

// `given` has an entry for each flag. False after printing each mistake.
bool rp_settings_fill(const rp_usage *usage, bool *given);

#endif
