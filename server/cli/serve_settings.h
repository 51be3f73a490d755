// All that `riposte serve` can be told.
#ifndef RP_CLI_SERVE_SETTINGS_H
#define RP_CLI_SERVE_SETTINGS_H

#include "admin/admin.h"
#include "agones/agones.h"
#include "cli/libraries.h"
#include "host/host.h"

typedef struct {
    rp_arena arena;          // for the caller to release, also after a mistake
    const char *game_folder; // NULL: the sample game
    bool watches;            // that folder
    const char *libraries;   // of modules; or NULL
    rp_modules modules;
    const char *trace_file; // or NULL
    uint32_t trace_seconds;
    rp_host_options host;
    rp_admin_options admin;
    rp_agones_options agones;
} rp_serve_settings;

// From the flags, the environment and a file. False after printing the help or a mistake.
bool rp_serve_settings_read(rp_serve_settings *settings, rp_arguments *arguments);

// Of `riposte replay serve`, whose door has the same flags and defaults.
typedef struct {
    rp_host_options host;
    const char *from;
    const char *speed;
    bool is_paused;
} rp_screening_settings;

// From the flags alone. The file is left in the arguments.
bool rp_screening_settings_read(rp_screening_settings *settings, rp_arguments *arguments);

#endif
