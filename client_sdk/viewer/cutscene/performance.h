// Shows one cutscene at whatever time it is given, with or without a client.
#ifndef RP_VIEWER_CUTSCENE_PERFORMANCE_H
#define RP_VIEWER_CUTSCENE_PERFORMANCE_H

#include "cutscene/effect_tracks.h"
#include "cutscene/roles.h"
#include "hud/canvas.h"
#include "movie/projector.h"

enum { RP_BOUND_ROLES = 256 };

// It is ready when zeroed, and must not move.
typedef struct {
    const rp_cutscene *cutscene; // NULL while there is none
    rp_art *art;
    rp_wardrobe *wardrobe;
    const rp_cue_book *book;
    rp_cutscene_time time;   // set its origin and its languages
    rp_cutscene_frame frame; // at that time
    bool follows_cut;        // or a jump
    uint32_t loaded_cut_count;
    rp_role_actor actors[RP_BOUND_ROLES]; // by role
    rp_roles roles;
    rp_effect_tracks effects;
    rp_projector projector;
} rp_performance;

// All of these were read from one art. No role is bound at first.
void rp_performance_begin(rp_performance *performance, const rp_cutscene *cutscene, rp_art *art,
                          rp_wardrobe *wardrobe, const rp_cue_book *book);
void rp_performance_end(rp_performance *performance);

// Ends it and forgets its costumes, before the art, the wardrobe or the book goes.
void rp_performance_release(rp_performance *performance);

// Once a frame, before the calls below. After a jump it runs up to the time unseen, so that cloth
// and particles are as they would have been. False if there is no memory.
bool rp_performance_seek(rp_performance *performance, double seconds);

// RP_NO_ROLE if it is bound to none.
int32_t rp_performance_role_of(const rp_performance *performance, rp_actor_id actor);

// The cutscene's camera with the shake of its effects. `shake` is the player's setting, from 0
// to 1.
rp_lens rp_performance_lens(const rp_performance *performance, float aspect, float shake);

// After a seek: fetches that frame of its movie, if it is pre-rendered.
void rp_performance_project(rp_performance *performance, rp_extent window, bool waits);

// Its bars and its fade, unless a movie has them already.
void rp_performance_mask(const rp_performance *performance, rp_canvas *canvas);

// Adds its roles, material parameters, lights and effects.
void rp_performance_draw(rp_performance *performance, const rp_brush *with);

// They stack upwards from `bottom`. If the font lacks the characters of one, it goes on in English,
// and gives the language that it could not show; otherwise NULL.
const char *rp_performance_draw_subtitles(rp_performance *performance, rp_canvas *canvas,
                                          float bottom);

// Adds its sounds, its lines and the sounds of its effects.
void rp_performance_sound(const rp_performance *performance, rp_chorus *chorus,
                          rp_wave_shelf *shelf, const rp_lens *ears);

#endif
