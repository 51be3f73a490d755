// Art from a game's folder on this machine.
#ifndef RP_VIEWER_APP_ART_FOLDER_H
#define RP_VIEWER_APP_ART_FOLDER_H

#include "riposte/client.h"

// Adds the files under its art/ and models/. Prints why it fails.
bool rp_art_folder_read(rp_art *art, const char *folder);

#endif
