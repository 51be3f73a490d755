// Reads a game's files from disk. Errors name each file by its path on disk, as it was given.
#ifndef RP_DISK_READER_H
#define RP_DISK_READER_H

#include "content/files.h"
#include "content/report.h"

#define RP_SCENARIO_FOLDER "scenarios"

// Adds one file, as `path` within the game. False after reporting why it cannot be read.
bool rp_disk_read_file(rp_files *files, const char *path, const char *on_disk, rp_report *report);

// Adds RP_GAME_FILE, and the files under rp_game_folders: .gltf, .glb and .bin in models/, and
// .json, .ini and .csv in the others. False after reporting each that cannot be read. Warns of
// folders whose names are nearly right.
bool rp_disk_read_game(rp_files *files, const char *folder, rp_report *report);

// Adds what frontends may read under RP_ART_FOLDER, if there is one. It has the limits of a game.
bool rp_disk_read_art(rp_files *files, const char *folder, rp_report *report);

#endif
