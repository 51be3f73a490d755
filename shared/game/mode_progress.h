// How far a match has come in its mode, as every client is told.
#ifndef RP_GAME_MODE_PROGRESS_H
#define RP_GAME_MODE_PROGRESS_H

#include <stdint.h>

enum { RP_MAX_MODE_NAME_BYTES = 31 }; // and a difficulty's

// For the players together.
typedef enum { RP_BY_SCORE, RP_VICTORY, RP_DEFEAT, RP_OUTCOME_COUNT } rp_fortune;

// It has names in place of numbers, so it means the same in every edition of the game.
typedef struct {
    uint32_t wave;      // from 1; 0 before the first
    uint32_t wave_tick; // when its bodies begin to come
    uint32_t enemies_left;
    uint32_t spare_lives;
    uint32_t losses;
    uint32_t done;
    uint32_t goal;
    uint32_t outcome;
    char mode[RP_MAX_MODE_NAME_BYTES + 1];
    char difficulty[RP_MAX_MODE_NAME_BYTES + 1];
} rp_mode_progress;

#endif
