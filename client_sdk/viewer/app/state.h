// All that a running viewer holds. The files of this folder each do one job on it.
#ifndef RP_VIEWER_APP_STATE_H
#define RP_VIEWER_APP_STATE_H

#include "app/attendance.h"
#include "app/bench.h"
#include "app/connection.h"
#include "app/control_watch.h"
#include "app/directing.h"
#include "app/presenter.h"
#include "app/preview.h"
#include "app/window.h"
#include "cues/cues.h"
#include "cutscene/performance.h"
#include "debug/debug.h"
#include "hud/hud.h"
#include "input/controls.h"
#include "render/renderer.h"
#include "scene/figures.h"

typedef enum { RP_VIEWER_RUNNING, RP_VIEWER_ENDED, RP_VIEWER_FAILED } rp_viewer_progress;

typedef struct {
    rp_camera camera;
    rp_camera shown; // that, or what has taken its place in this frame
    rp_picture picture;
    rp_renderer renderer;
    const rp_view_options *options;
    rp_viewer_progress progress;
    int frames;                         // since there was something to see
    double interrupted_at, gives_up_at; // while the connection is being resumed
    rp_window window;
    rp_presenter presenter;
    rp_view_connection connection;
    rp_view_controls controls;
    rp_control_watch control_watch;
    rp_art *art;
    rp_view_stage stage;
    double first_seconds;
    rp_scene scene;
    rp_directing directing;
    rp_performance performance;
    rp_attendance attendance;
    rp_preview preview; // only with --cutscene
    rp_bench bench;
    rp_figures figures;
    rp_ruins ruins;
    rp_audience audience;
    rp_cues cues;
    rp_talk talk;
    rp_wave_shelf recordings;
    rp_hit_overlay overlay;
    rp_hud hud;
    rp_debug debug;
    rp_canvas canvas;
    rp_quality quality;
    bool has_begun;
    bool has_warned_of_language;
    bool has_warned_of_font;
    bool has_lost_connection; // so that leaving now is a failure
    bool has_art;             // all that there will be, for now
} rp_viewer;

#endif
