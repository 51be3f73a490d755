// Art from a game's folder on this machine.
#ifndef RP_VIEWER_APP_ART_FOLDER_H
#define RP_VIEWER_APP_ART_FOLDER_H

#include "riposte/client.h"

// Prints why it cannot be read.
bool rp_art_folder_check(const char *folder);

// Adds the file at a path within it, or all those under that path, such as "art".
void rp_art_folder_read(rp_art *art, const char *folder, const char *path);

// It differs whenever one of those files has come, gone or been written.
uint64_t rp_art_folder_stamp(const char *folder, const char *path);

#endif
