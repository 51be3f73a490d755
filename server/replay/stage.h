// What a stretch of the track is set in: a game, a level, and the *legend* of the names that its
// numbers stand for. A later version may number the same game's things otherwise.
#ifndef RP_REPLAY_STAGE_H
#define RP_REPLAY_STAGE_H

#include "character/game.h"
#include "replay/spool.h"

typedef enum {
    RP_UNNAMED,
    RP_NAMED_TAG,
    RP_NAMED_ATTRIBUTE,
    RP_NAMED_EFFECT,
    RP_NAMED_ABILITY,
    RP_NAMED_PAWN,
    RP_NAMED_CLIP,
    RP_NAMED_WEAPON,
    RP_NAMED_LINE,
    RP_NAMED_MESSAGE,
    RP_NAMED_KINDS
} rp_named_kind;

typedef struct {
    uint64_t game_hash;
    uint32_t tick_rate;
    uint32_t slot_count;
    uint16_t level;   // or RP_NONE
    const char *mode; // each is NULL or "" without one
    const char *difficulty;
} rp_stage_terms;

// Adds the body of a chunk.
void rp_stage_describe(const rp_stage_terms *terms, const rp_game *game, rp_bytes *body);

typedef struct {
    struct cJSON *description;
    rp_stage_terms terms; // without its level until it has a game
    const char *game_name;
    const char *level_name; // or NULL

    // By the track's number: the game's, or RP_NO_NAME.
    RP_LIST(uint32_t) numbers[RP_NAMED_KINDS];
} rp_legend;

// False if the body is malformed. Either way the legend must be released.
bool rp_legend_read(rp_legend *legend, const rp_bytes *body);

// False if the game lacks the level.
bool rp_legend_apply(rp_legend *legend, const rp_game *game);
void rp_legend_release(rp_legend *legend);

static inline uint32_t rp_legend_number(const rp_legend *legend, rp_named_kind kind,
                                        uint32_t number) {
    return number < legend->numbers[kind].count ? legend->numbers[kind].items[number] : RP_NO_NAME;
}

#endif
