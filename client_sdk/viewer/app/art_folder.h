// Art from a game's folder on this machine.
#ifndef RP_VIEWER_APP_ART_FOLDER_H
#define RP_VIEWER_APP_ART_FOLDER_H

#include "riposte/client.h"

// Prints why it cannot be read.
bool rp_art_folder_check(const char *folder);

// Adds the files under its art/.
void rp_art_folder_read(rp_art *art, const char *folder);

#endif
