// The files under a folder on disk.
#ifndef RP_DISK_WALK_H
#define RP_DISK_WALK_H

#include "content/report.h"

// Empty when zeroed, and released with free(paths.items).
typedef RP_LIST(const char *) rp_paths;

// "folder/name", or only the name if the folder is ".".
const char *rp_path_join(rp_arena *arena, const char *folder, const char *name);

// "." if the path names none.
const char *rp_folder_of(rp_arena *arena, const char *path);

// What follows the last slash.
const char *rp_last_name(const char *path);

// In the place of any that it has. The extension includes its dot.
const char *rp_with_extension(rp_arena *arena, const char *path, const char *extension);

// For a path that was typed on Windows. A leading "./" goes too.
const char *rp_with_forward_slashes(rp_arena *arena, const char *text);

// `name` itself if it is absolute.
const char *rp_path_from(rp_arena *arena, const char *folder, const char *name);

bool rp_path_is_folder(const char *path);

// Makes a new folder under TMPDIR. NULL with errno set.
char *rp_make_scratch_folder(rp_arena *arena);

// A text that differs whenever the file does. NULL if it is not there.
const char *rp_disk_stamp(rp_arena *arena, const char *path);

// Adds the names in a folder, sorted, without hidden files and editors' backups. False after
// reporting that it cannot be read.
bool rp_disk_list(rp_arena *arena, const char *folder, rp_paths *names, rp_report *report);

// Adds the path within `folder` of everything under it that is not a folder itself, leaving out
// what rp_disk_list does. Links are followed, but into no folder twice.
void rp_disk_walk(rp_arena *arena, const char *folder, rp_paths *paths, rp_report *report);

#endif
