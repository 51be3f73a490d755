// Everything that is drawn over the picture.
#ifndef RP_VIEWER_HUD_HUD_H
#define RP_VIEWER_HUD_HUD_H

#include "app/bindings.h"
#include "hud/canvas.h"
#include "scene/camera.h"

enum { RP_FEED_LINES = 5, RP_HUD_MARGIN = 18 };

// Copied, because the player may leave while the line still shows.
typedef struct {
    char name[sizeof(rp_player_info){0}.name];
    rp_colour colour;
} rp_feed_name;

typedef struct {
    rp_feed_name killer;
    rp_feed_name victim;
    bool has_killer;
    bool is_own;
    double seconds;
} rp_feed_line;

typedef struct {
    size_t count;
    rp_feed_line lines[RP_FEED_LINES]; // newest first
    rp_feed_line own_death;
} rp_feed;

// Rates over the last second.
typedef struct {
    double since_seconds;
    rp_link_stats before;
    uint32_t frames;
    double frames_per_second, down_kbps, up_kbps, loss_percent;
} rp_meter;

typedef struct {
    rp_feed feed;
    rp_meter meter;
    const char *control_error; // NULL or "" if there is none
    bool has_had_body;
    bool wants_scores;
    bool is_mouse_free;
} rp_hud;

void rp_hud_draw(rp_hud *hud, rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                 const rp_bindings *bindings);

void rp_feed_hear(rp_feed *feed, const rp_scene *scene, const rp_death_event *death);
void rp_feed_draw(const rp_feed *feed, rp_canvas *canvas, const rp_scene *scene);
void rp_meter_draw(rp_meter *meter, rp_canvas *canvas, const rp_scene *scene, bool has_frame_rate);
void rp_nameplates_draw(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera);
void rp_vitals_draw(rp_canvas *canvas, const rp_client *client, const rp_actor_info *body);
void rp_ability_bar_draw(rp_canvas *canvas, const rp_client *client, const rp_bindings *bindings);
void rp_scoreboard_draw(rp_canvas *canvas, const rp_scene *scene);

// The ability that a button's slot shows; NULL if it has none.
const rp_ability_info *rp_ability_bar_choose(const rp_client *client, rp_id button,
                                             const rp_ability_info *abilities, size_t count);

#endif
