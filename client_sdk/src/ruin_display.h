// The ruin as it is shown: a second one, which hears the news when the clock behind reaches it.
#ifndef RP_SDK_RUIN_DISPLAY_H
#define RP_SDK_RUIN_DISPLAY_H

#include "src/debris.h"
#include "src/piece_track.h"
#include "src/play.h"

// The keeper of each piece.
typedef struct {
    uint32_t id;
    bool is_placed; // else it came loose long ago, and is hidden until its pose is heard of
    bool will_rest; // on arriving
    rp_resting_pose rest;
    rp_piece_track track;
    uint32_t foreseen_count; // of held news that it has been aimed at
    uint32_t passed_tick;    // these two of the last news that the clock has passed
    rp_vec3 passed_velocity;
} rp_shown_piece;

typedef struct {
    rp_ruin_news news;
    bool is_mending;
    uint32_t aimed_piece; // the id of the one that is already on its way there, or 0
    float kilograms;      // of its piece
} rp_held_ruin_news;

// The sites that have changed are chained, from the latest.
typedef struct {
    uint32_t revision; // 0 until it changes
    uint32_t earlier;
    uint32_t later;
    uint32_t shape; // 0 unless it has its own
} rp_shown_site;

typedef struct rp_ruin_display {
    rp_play *play;
    rp_ruin *ruin;
    double tick;
    RP_LIST(rp_held_ruin_news) held;
    rp_shown_site *sites;
    uint32_t latest_site;
    uint32_t revision;
    uint32_t last_piece_id;
    uint32_t last_shape;
    uint32_t awake_count;
    rp_debris debris;
} rp_ruin_display;

#define RP_NO_SITE UINT32_MAX

// Begins to show the ruin, if that has not been done. NULL in a level without structures.
rp_ruin_display *rp_ruin_display_of(rp_play *play);

// For each of these the display may be NULL. `piece` is that of the news, in the newest ruin.
void rp_ruin_display_destroy(rp_ruin_display *display);
void rp_ruin_display_hold(rp_ruin_display *display, const rp_ruin_news *news,
                          const rp_piece *piece);
void rp_ruin_display_hold_mending(rp_ruin_display *display, uint32_t tick);
// Between parcels: shows all that is held, if that has become too much.
void rp_ruin_display_make_room(rp_ruin_display *display);

void rp_ruin_display_advance(rp_ruin_display *display);

// ruin_events.c. `piece` may be NULL for the first two.
void rp_ruin_post_crack(const rp_ruin_display *display, const rp_break *change);
void rp_ruin_post_crumbling(const rp_ruin_display *display, uint32_t site, uint32_t leaf,
                            const rp_piece *piece);
void rp_ruin_post_piece(const rp_ruin_display *display, rp_ruin_event_kind kind,
                        const rp_piece *piece);

// If the piece's velocity has changed as a blow would change it since the last news.
void rp_ruin_post_impact(const rp_ruin_display *display, const rp_piece *piece,
                         const rp_ruin_news *news);

static inline rp_shown_piece *rp_shown_piece_of(const rp_piece *piece) {
    return piece->keeper;
}

static inline uint32_t rp_shown_piece_id(const rp_piece *piece) {
    return piece != NULL ? rp_shown_piece_of(piece)->id : 0;
}

#endif
