// The mode that a session plays, and how far its match has come. See docs/modes.md.
#ifndef RIPOSTE_MODES_H
#define RIPOSTE_MODES_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t rp_mode_outcome;
enum {
    RP_OUTCOME_NONE = 0, // yet; or the players are rivals, and rp_client_match names the winner
    RP_OUTCOME_VICTORY = 1,
    RP_OUTCOME_DEFEAT = 2
};

// Its texts last until the game is reloaded or left. In a session without a mode they are "".
typedef struct {
    const char *name;
    const char *title;
    const char *difficulty;
    const char *objective; // the wave's, or else the mode's
    rp_mode_outcome outcome;

    uint32_t wave; // from 1; 0 before the first
    uint32_t wave_count;
    float seconds_until_wave; // 0 once its enemies have begun to come
    uint32_t enemies_left;    // of this wave, with those still to come or in disguise
    rp_id enemy_team;         // or 0

    bool has_lives;       // false: players always respawn
    bool is_out;          // this player will not, in this match
    uint32_t lives_left;  // this player's own, with the one that it is living
    uint32_t spare_lives; // that all players share

    uint32_t losses;     // deaths among the pawns that the mode protects
    uint32_t loss_limit; // so many are a defeat; 0: it protects none
    uint32_t done;       // of `goal`, as a module counts them
    uint32_t goal;       // 0: none
    uint32_t reserved[8];
} rp_mode_info;

// RP_EVENT_MODE tells of each change but those of this player's own lives, which follow its deaths.
RP_API rp_result rp_client_mode(const rp_client *client, rp_mode_info *info);

// The teams that players can be on in this session; none if each plays alone. Returns how many
// there are.
RP_API size_t rp_client_open_teams(const rp_client *client, rp_id *teams, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
