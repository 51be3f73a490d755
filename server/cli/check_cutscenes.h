// The part of `riposte check` that reads a game's cutscenes as a frontend would.
#ifndef RP_CLI_CHECK_CUTSCENES_H
#define RP_CLI_CHECK_CUTSCENES_H

#include "content/files.h"
#include "content/report.h"

// Opens each folder under art/cutscenes that has a master, and loads all its cuts. `files` are the
// art, and `rules` the game's other files, for their models.
void rp_check_cutscenes(const char *game_folder, const rp_files *rules, const rp_files *files,
                        rp_report *report);

#endif
