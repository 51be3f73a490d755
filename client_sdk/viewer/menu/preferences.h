// The player's settings, and the file that keeps them.
#ifndef RP_VIEWER_MENU_PREFERENCES_H
#define RP_VIEWER_MENU_PREFERENCES_H

#include "menu/settings.h"

enum { RP_PATH_BYTES = 4096, RP_SETTINGS_FILE_BYTES = 1 << 20 };

typedef struct {
    rp_settings now;          // in force
    rp_settings kept;         // the same, without what flags set for this run alone
    char path[RP_PATH_BYTES]; // "" if nothing is kept
    bool is_broken;           // the file has a mistake, so it is never written over
    bool is_unsaved;
    char trouble[256]; // for the menu: why changes will not last, or ""
} rp_preferences;

// In the user's configuration folder; "" if there is no home.
void rp_preferences_usual_path(char path[RP_PATH_BYTES]);

// `path` may be "", or name no file yet. Mistakes are printed, and what is sound is used.
void rp_preferences_load(rp_preferences *preferences, const char *path);

// These changes are to be kept.
void rp_preferences_set(rp_preferences *preferences, rp_view_setting setting, float value);
void rp_preferences_wish(rp_preferences *preferences, const rp_key_wish *wish);
void rp_preferences_forget_wishes(rp_preferences *preferences);

// Replaces the file in one step, if anything has changed. Prints why it fails.
bool rp_preferences_save(rp_preferences *preferences);

#endif
