// Everything that is drawn over the picture.
#ifndef RP_VIEWER_HUD_HUD_H
#define RP_VIEWER_HUD_HUD_H

#include "hud/canvas.h"
#include "hud/style.h"
#include "input/bindings.h"
#include "input/typing.h"
#include "scene/grade.h"
#include "scene/hit_overlay.h"

enum { RP_FEED_LINES = 5, RP_CHAT_ROWS = 10, RP_HIT_NUMBERS = 64, RP_HUD_MARGIN = 18 };

// Copied, because the player may leave while the line still shows.
typedef struct {
    char name[sizeof(rp_player_info){0}.name];
    rp_colour colour;
} rp_feed_name;

typedef struct {
    rp_feed_name killer;
    rp_feed_name victim;
    size_t assist_count;
    rp_feed_name assists[RP_KILL_ASSISTS];
    rp_id zone;
    bool has_killer;
    bool is_own;
    double seconds;
} rp_feed_line;

typedef struct {
    size_t count;
    rp_feed_line lines[RP_FEED_LINES]; // newest first
    rp_feed_line own_death;
} rp_feed;

typedef struct {
    char text[RP_CANVAS_TEXT_BYTES];
    rp_colour colour;
    double seconds;
} rp_chat_row;

typedef struct {
    size_t count; // of all that there have been; the oldest are written over
    rp_chat_row rows[RP_CHAT_ROWS];
} rp_chat;

typedef struct {
    rp_actor_id victim;
    rp_hit_outcome outcome;
    rp_id zone;
    float amount;
    bool is_own; // the victim is the player's body
    vec3s place;
    double seconds;
} rp_hit_number;

// The hits that the player has dealt or taken.
typedef struct {
    size_t count; // of all that there have been; the oldest are written over
    rp_hit_number numbers[RP_HIT_NUMBERS];
    double marker_until, kill_until, hurt_until;
    vec3s hurt_direction;
} rp_hits;

// Shares of the most health.
typedef struct {
    rp_actor_id body;
    float share;
    float from;
    double drains_at;
} rp_health_trail;

// Why the last press started nothing.
typedef struct {
    rp_title text;
    double until;
} rp_refusal;

typedef struct {
    rp_view_command command;
    const char *deed;
} rp_hint;

typedef struct {
    rp_feed feed;
    rp_chat chat;
    rp_hits hits;
    rp_hud_style style;
    rp_health_trail trail;
    rp_refusal refusal;
    float greyness;                    // of the picture, from being down or dead
    char remark[RP_CANVAS_TEXT_BYTES]; // the server's answer to something that the player tried
    double remark_until;
    const rp_hit_overlay *overlay; // NULL while it is hidden
    const rp_typing *typing;
    const char *control_error; // NULL or "" if there is none
    bool has_had_body;
    bool wants_scores;
    bool is_mouse_free;
    bool hides_crosshair;
    bool is_under_menu; // the middle is then left clear
} rp_hud;

void rp_hud_hear(rp_hud *hud, const rp_scene *scene, const rp_event *event);
void rp_hud_draw(rp_hud *hud, rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                 const rp_bindings *bindings);

// Red corners for being hurt, and grey for being down or dead. Call it once in each frame.
rp_grade rp_hud_grade(rp_hud *hud, const rp_scene *scene);

// In the canvas's units. False if it is not on the screen.
bool rp_hud_place(const rp_canvas *canvas, const rp_camera *camera, vec3s point, vec2s *place);

// Its player's name, or else its pawn's. `actor` may be NULL.
rp_title rp_hud_name_of(const rp_scene *scene, const rp_actor_info *actor);

void rp_feed_hear(rp_feed *feed, const rp_scene *scene, const rp_kill_event *kill);
void rp_feed_draw(const rp_feed *feed, rp_canvas *canvas, const rp_scene *scene);
void rp_chat_hear(rp_chat *chat, const rp_scene *scene, const rp_event *event);

// `typing` may be NULL.
void rp_chat_draw(const rp_chat *chat, rp_canvas *canvas, const rp_scene *scene,
                  const rp_typing *typing);
void rp_nameplates_draw(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera);
void rp_vitals_draw(rp_hud *hud, rp_canvas *canvas, const rp_scene *scene);

// Upwards from `bottom`. Gives their top.
float rp_special_gauges_draw(const rp_hud *hud, rp_canvas *canvas, const rp_scene *scene,
                             float bottom);
void rp_ability_bar_hear(rp_refusal *refusal, const rp_scene *scene, const rp_event *event);
void rp_ability_bar_draw(const rp_hud *hud, rp_canvas *canvas, const rp_scene *scene,
                         const rp_bindings *bindings);

// Tiles keep their size, between the corners. Further rows, of even length, go above.
rp_rectangle rp_ability_bar_tile(const rp_canvas *canvas, size_t index, size_t count);
void rp_playback_bar_draw(rp_canvas *canvas, const rp_client *client, const rp_bindings *bindings);
void rp_mode_panel_draw(rp_canvas *canvas, const rp_scene *scene);
void rp_scoreboard_draw(rp_canvas *canvas, const rp_scene *scene, const rp_bindings *bindings);

// In one line, about the middle of the screen.
void rp_hints_draw(rp_canvas *canvas, float y, const rp_bindings *bindings, const rp_hint *hints,
                   size_t count);
void rp_hits_hear(rp_hits *hits, const rp_scene *scene, const rp_event *event);
void rp_hits_draw(const rp_hits *hits, rp_canvas *canvas, const rp_scene *scene,
                  const rp_camera *camera);
void rp_crosshair_draw(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                       const rp_actor_info *body);
void rp_prompts_draw(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                     const rp_bindings *bindings);
void rp_legend_draw(rp_canvas *canvas, const rp_hit_overlay *overlay, const rp_client *client);
void rp_weapon_list_draw(rp_canvas *canvas, const rp_scene *scene);
float rp_reload_progress(const rp_weapon_info *weapon);

// From the middle of the crosshair to its ticks, within which every shot falls.
float rp_crosshair_gap(const rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera);

// The ability that a button's slot shows; NULL if it has none.
const rp_ability_info *rp_ability_bar_choose(const rp_client *client, rp_id button,
                                             const rp_ability_info *abilities, size_t count);

#endif
