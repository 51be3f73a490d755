// Seeded chance. Each bot has dice of its own.
#ifndef RP_BOTS_DICE_H
#define RP_BOTS_DICE_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} rp_dice;

// SplitMix64, whose neighbouring seeds give unrelated sequences.
static inline uint32_t rp_dice_roll(rp_dice *dice) {
    dice->state += 0x9e3779b97f4a7c15U;
    uint64_t mixed = (dice->state ^ dice->state >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)(mixed >> 32);
}

static inline float rp_dice_between(rp_dice *dice, float least, float most) {
    return least + (most - least) * (float)(rp_dice_roll(dice) >> 8) / (1 << 24);
}

#endif
