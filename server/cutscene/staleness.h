// What `riposte check` says of the cutscenes among a game's art.
#ifndef RP_CUTSCENE_STALENESS_H
#define RP_CUTSCENE_STALENESS_H

#include "content/report.h"

// Builds each without committing. Warns of all that the build finds, and of what it would change.
void rp_review_cutscene_builds(const char *game_folder, rp_report *report);

#endif
