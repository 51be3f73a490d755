// A moment of a track, in the form that a session's feeds are written from. So a replay is sent by
// the code that sends a live match, in whatever protocol that has come to speak.
#ifndef RP_REPLAY_SCENE_H
#define RP_REPLAY_SCENE_H

#include "replay/track.h"
#include "sim/feed.h"

typedef struct {
    rp_actor_id id; // or 0
    uint32_t placement[RP_PLACEMENT_NUMBERS];
    rp_fact_draft facts;
} rp_scene_actor;

typedef struct {
    uint32_t tick;
    rp_news news;
} rp_dated_news;

typedef struct {
    const rp_legend *legend;
    rp_wire wire;
    rp_world world; // has only a tick, a pool, a ruin and the bubbles
    rp_bubbles bubbles;
    rp_press press;
    rp_scene_actor *actors;
    RP_LIST(rp_roster_entry) roster;
    rp_match_state match;
    rp_mode_progress progress; // its mode is "" without one
    rp_show_news show;
    rp_role_news roles[RP_MAX_CUTSCENE_ROLES];
    uint32_t role_count;            // that have been told
    RP_LIST(rp_dated_news) flights; // lately told of projectiles and zones

    // Until this is set, news and letters only change the scene.
    void (*tell)(void *context, const rp_letter *letter);
    void *context;
} rp_scene;

// An empty one. The legend has been applied to the game, and both must outlive it.
rp_scene *rp_scene_create(const rp_game *game, const rp_legend *legend, uint32_t tick);

// Accepts NULL.
void rp_scene_destroy(rp_scene *scene);

// Whatever makes no sense is passed over.
void rp_scene_take(rp_scene *scene, const rp_record *record);

// After a frame: readies the press for its snapshots. False if none is due at that tick.
bool rp_scene_show(rp_scene *scene);

// For a new feed, which is told of the strikes under way.
void rp_scene_begin_feed(rp_scene *scene, rp_feed *feed);

// NULL if that player has no body.
const rp_vec3 *rp_scene_place_of(const rp_scene *scene, uint32_t player);

// scene_roster.c: false if clients would make no sense of the letter.
bool rp_scene_read_letter(rp_scene *scene, const rp_letter *letter);

#endif
