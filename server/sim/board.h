// The news since the last snapshot. It is filed by actor and by place, so that a client looks only
// at what may concern it, however much happens elsewhere.
#ifndef RP_SIM_BOARD_H
#define RP_SIM_BOARD_H

#include "sim/interest.h"
#include "sim/news_queue.h"

enum { RP_MAX_BULLETINS = 8192 };

// News for those who see its actor, or are near its place.
typedef struct {
    rp_actor_id actor;
    rp_actor_id victim; // who, with those who see it, is told as well; or 0
    uint32_t only_team; // or 0
    uint32_t pilot;     // the actor's player at the time, or 0
    bool is_executed_cue;
    bool is_fleeting;
    bool has_place;
    rp_vec3 place;
    rp_encoded_news encoded;
} rp_bulletin;

typedef struct {
    uint32_t count;
    rp_bulletin *bulletins;
    rp_atlas_page *places;
    uint64_t placed[RP_MAX_BULLETINS / 64]; // the bulletins that have a place

    // Bulletin n mentions its actor as number 2n + 1, and its victim as 2n + 2.
    uint32_t slot_words;
    uint64_t *mentioned;        // slots
    uint16_t *last_mentions;    // by slot
    uint16_t *earlier_mentions; // of the same slot, by mention; or 0

    // What rp_board_select found, in the order in which it was posted.
    uint32_t selected_count;
    uint16_t *selected;
} rp_board;

void rp_board_create(rp_board *board, rp_arena *arena, uint32_t slot_count);
void rp_board_release(rp_board *board);
void rp_board_clear(rp_board *board);

// False if the board is full.
bool rp_board_post(rp_board *board, const rp_bulletin *bulletin);

// For a client whose interest has just been surveyed from that viewpoint.
bool rp_bulletin_concerns(const rp_bulletin *bulletin, const rp_interest *interest,
                          const rp_viewpoint *viewpoint);

// Lists those of which that is true.
void rp_board_select(rp_board *board, const rp_interest *interest, const rp_viewpoint *viewpoint);

static inline const rp_bulletin *rp_board_selected(const rp_board *board, uint32_t index) {
    return &board->bulletins[board->selected[index]];
}

#endif
