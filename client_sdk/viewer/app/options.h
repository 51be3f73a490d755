// The command line.
#ifndef RP_VIEWER_APP_OPTIONS_H
#define RP_VIEWER_APP_OPTIONS_H

#include "app/post_options.h"
#include "app/tripod.h"
#include "debug/choice.h"
#include "menu/settings.h"
#include "render/image.h"
#include "scene/close_up.h"

typedef struct {
    const char *address;  // NULL only with a token or a cutscene
    const char *cutscene; // a folder to preview, or NULL
    const char *frame;    // at which to stand in it, or NULL
    const char *render;   // a movie or a folder of images to make of it, or NULL
    const char *cut;      // the only one to render, or NULL
    double render_rate;   // 0 for the cutscene's
    const char *token;
    const char *session;
    const char *name;
    rp_extent size;
    rp_post_options post;
    rp_tripod tripod;
    rp_close_up close_up;
    const char *language; // these two may be NULL
    const char *subtitles;
    const char *stage;
    const char *art; // a folder, or NULL
    rp_impairment impairment;
    rp_debug_choice debug;
    int frames_in_second; // 0 for the display's
    int threads;          // 0 to suit the machine
    const char *pawn;
    const char *control;
    const char *screenshot;
    int frames; // 0 for no end
    const char *settings_path;
    rp_settings settings;
    bool wants_help;
    bool wants_version;
    bool is_spectator;
    bool is_traced;
    bool hides_hud;
    bool hides_subtitles;
    bool burns_subtitles;
    bool is_bench;
    bool wants_vsync; // as well as that rate
    bool saves_settings;
    bool has_setting[RP_SETTINGS]; // from a flag
} rp_view_options;

// Whether --render makes a movie at this path, and not a folder.
bool rp_names_movie(const char *path);

void rp_view_print_usage(void);

// Prints why it fails. The options point into `arguments`.
bool rp_view_options_parse(rp_view_options *options, int count, char **arguments);

#endif
